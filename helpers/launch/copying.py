"""Giving a learner a copy of the course, without ever overwriting their work."""

import contextlib
import hashlib
import itertools
import json
import shutil
import subprocess
from pathlib import Path

from helpers import COURSE
from helpers.saving import write_whole

CHAPTER_FILES = "[0-9][0-9]_*.ipynb"
# Records which edition of each chapter a folder was last given, so that a learner's own edits
# are not mistaken for an upgrade.
RECORD = f".{COURSE}.json"


def copy_course(source: Path, folder: Path) -> None:
    """Copy the chapters that the folder lacks, and any work that was done in `source` itself."""
    if not folder.exists():  # Photos, saved models and notebooks of their own.
        skipped = shutil.ignore_patterns(CHAPTER_FILES, ".*", folder.name)
        shutil.copytree(source, folder, ignore=skipped, copy_function=shutil.copyfile)
        folder.chmod(folder.stat().st_mode | 0o700)  # An installed course may be read-only.
    given: dict[str, str] = {}
    with contextlib.suppress(FileNotFoundError, ValueError, TypeError):
        given = dict(json.loads((folder / RECORD).read_bytes()))
    for chapter in sorted(source.glob(CHAPTER_FILES)):
        theirs, key = folder / chapter.name, f"{source.name}/{chapter.name}"
        ours, edited = _versions(chapter)
        if edited and given.get(key) != edition(edited):
            copy = _place(edited, theirs, "edited")
            print(f"Copied your edits from {key} to {copy.name}. Carry on in the copy.")
            given[key] = edition(edited)
        if not edition(ours):
            print(f"Left out {chapter}, which is damaged: fetch the course again.")
        elif theirs.exists() and given.get(chapter.name) == edition(ours):
            if edition(theirs.read_bytes()) != edition(ours):
                print(f"Kept your {chapter.name}. For a fresh copy, rename it and run this again.")
        elif (copy := _place(without_outputs(ours), theirs, "new")) != theirs:
            print(f"Kept your {chapter.name}. The course's version is beside it: {copy.name}")
        given[chapter.name] = edition(ours)
    write_record(folder, given)


def write_record(folder: Path, given: dict[str, str]) -> None:
    write_whole(folder / RECORD, json.dumps(given, indent=1).encode("ascii"))


def edition(notebook: bytes) -> str:
    """A fingerprint of the cells' sources, which running them leaves alone; '' if unreadable."""
    try:
        sources = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    except (ValueError, KeyError, TypeError):
        return ""
    return hashlib.sha256(json.dumps(sources).encode("ascii")).hexdigest()


def without_outputs(notebook: bytes) -> bytes:
    """The notebook as if never run, so that it gives away no "predict, then run"."""
    content = json.loads(notebook)
    for cell in content["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return f"{json.dumps(content, indent=1, ensure_ascii=False)}\n".encode()


def _versions(chapter: Path) -> tuple[bytes, bytes | None]:
    """The course's version of a chapter and, if it was edited in a checkout, the learner's."""
    on_disk = chapter.read_bytes()
    ours = _from_git("HEAD", chapter) or on_disk
    # A `git stash pop` that conflicts spoils the file, but keeps the learner's whole at stage 3.
    theirs = on_disk if edition(on_disk) else _from_git(":3", chapter)
    return ours, theirs if edition(theirs) not in ("", edition(ours)) else None


def _from_git(revision: str, path: Path) -> bytes:
    if not (path.parent.parent / ".git").exists() or not shutil.which("git"):
        return b""
    command = ["git", "show", f"{revision}:./{path.name}"]
    return subprocess.run(command, cwd=path.parent, capture_output=True).stdout


def _place(notebook: bytes, path: Path, suffix: str) -> Path:
    """The file with this notebook's cells, written under the first free name if there is none."""
    copy, numbers = path, itertools.count(1)
    while copy.exists() and edition(copy.read_bytes()) != edition(notebook):
        copy = path.with_stem(f"{path.stem}_{suffix}{next(numbers)}")
    if not copy.exists():
        write_whole(copy, notebook)
    return copy
