"""The `first-neural-nets` command: copy the course to a folder and open it in JupyterLab."""

import argparse
import io
import os
import sys
from importlib import metadata
from pathlib import Path

from helpers import COURSE
from helpers.launch.copying import copy_course


def course_folder() -> Path:
    """Where the chapters are: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    packed = package / "notebooks"
    return packed if packed.is_dir() else package.parent / "notebooks"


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
    if arguments.copy_only:
        return
    try:
        from helpers.launch import lab
    except ImportError as error:
        sys.exit(f"Cannot start JupyterLab ({error}): install the course again, without --no-deps.")
    lab.open_lab(folder)
