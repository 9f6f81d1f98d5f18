"""The `first-neural-nets` command: copy the course to a folder and open it in JupyterLab."""

import argparse
import contextlib
import hashlib
import io
import itertools
import json
import os
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from helpers import COURSE
from helpers.saving import write_whole

FIRST_CHAPTER = "00_start_here.ipynb"
# Records which edition of each chapter a folder was last given, so that a learner's own edits
# are not mistaken for an upgrade.
RECORD = f".{COURSE}.json"


def course_folder() -> Path:
    """Where the chapters are: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    packed = package / "notebooks"
    return packed if packed.is_dir() else package.parent / "notebooks"


def edition(notebook: Path) -> str:
    """A fingerprint of the cells' sources, which running them leaves alone; '' if unreadable."""
    try:
        sources = ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    except (OSError, ValueError, KeyError, TypeError):
        return ""
    return hashlib.sha256(json.dumps(sources).encode("ascii")).hexdigest()


def place(chapter: Path, folder: Path) -> Path:
    """The folder's copy of this edition, written under the first free name if there is none."""
    copy, numbers = folder / chapter.name, itertools.count(1)
    while copy.exists() and edition(copy) != edition(chapter):
        copy = folder / f"{chapter.stem}_new{next(numbers)}.ipynb"
    if not copy.exists():
        write_whole(copy, chapter.read_bytes())
    return copy


def copy_course(source: Path, folder: Path) -> None:
    """Copy the chapters that the folder lacks, without ever overwriting a notebook."""
    folder.mkdir(parents=True, exist_ok=True)
    given: dict[str, str] = {}
    with contextlib.suppress(FileNotFoundError, ValueError, TypeError):
        given = dict(json.loads((folder / RECORD).read_bytes()))
    for chapter in sorted(source.glob("*.ipynb")):
        theirs, latest = folder / chapter.name, edition(chapter)
        if theirs.exists() and given.get(chapter.name) == latest:
            if edition(theirs) != latest:
                print(f"Kept your {chapter.name}. For a fresh copy, rename it and run this again.")
        elif (copy := place(chapter, folder)) != theirs:
            print(f"Kept your {chapter.name}. The course's version is beside it: {copy.name}")
        given[chapter.name] = latest
    write_whole(folder / RECORD, json.dumps(given, indent=1).encode("ascii"))


def open_lab(folder: Path) -> None:
    """Run JupyterLab in this folder, at the first chapter, until the learner stops it."""
    # A "python3" kernel that the user registered for another project must not win over ours.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # Nobody activates the environment, yet JupyterLab's terminal must find papermill.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    try:
        from jupyterlab.labapp import LabApp
    except ImportError as error:
        sys.exit(f"Cannot start JupyterLab ({error}): install the course again, without --no-deps.")
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER}",
            "--allow-root",  # In a container, root is often the only user.
        ]
    )


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog=COURSE,
        description="Copy the course to a folder and open it in JupyterLab. "
        "Notebooks that are already there are never overwritten.",
    )
    parser.add_argument(
        "folder", nargs="?", default=COURSE, metavar="FOLDER", help="default: ./%(default)s"
    )
    parser.add_argument("--copy-only", action="store_true", help="stop after copying")
    parser.add_argument(
        "--version", action="version", version=f"{COURSE} {metadata.version(COURSE)}"
    )
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every folder's name.

    source = course_folder()
    folder = Path(os.path.realpath(os.path.expanduser(arguments.folder)))
    try:
        if folder != source:
            copy_course(source, folder)
    except OSError as error:
        sys.exit(f"Cannot write to {folder} ({error.strerror}): choose another folder.")
    print(f"The course is in {folder}", flush=True)
    if not arguments.copy_only:
        open_lab(folder)


if __name__ == "__main__":
    main()
