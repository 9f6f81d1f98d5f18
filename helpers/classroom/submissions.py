"""Finding the notebooks in a folder or a zip, and which chapter each one is."""

import functools
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from helpers.classroom.cells import Cell, read_cell, sources
from helpers.exercises import catalogue
from helpers.launch import course_folder

LARGEST_FILE = 100_000_000
DEEPEST_ZIP = 3  # a student's zip, in a platform's, in the teacher's
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass
class Submission:
    name: str  # its path within what the teacher gave
    chapter: str = ""
    cells: list[Cell] = field(default_factory=list)  # none, if it cannot be marked
    note: str = ""


def find_submissions(path: Path) -> list[Submission]:
    """One for each file, by name. Zips are read where they are: nothing is unpacked."""
    if path.is_dir():
        files = {file.relative_to(path).as_posix(): file for file in path.rglob("*")}
        found = [
            submission
            for name, file in files.items()
            if file.is_file() and not _is_litter(name)
            for submission in _open(name, _opener(file))
        ]
    elif zipfile.is_zipfile(path):
        found = list(_unzip("", path, depth=1))
    else:
        found = list(_open(path.name, _opener(path)))
    return sorted(found, key=lambda submission: submission.name.casefold())


def _opener(path: Path) -> Callable[[], IO[bytes]]:
    return lambda: path.open("rb")


def _is_litter(name: str) -> bool:
    """Is it a checkpoint, or something else that a system left beside the student's files?"""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    hidden = any(part.startswith(".") and part != ".." for part in parts)
    return hidden or bool({"__MACOSX", "Thumbs.db", "desktop.ini"} & set(parts))


def _open(name: str, opener: Callable[[], IO[bytes]], depth: int = 0) -> Iterator[Submission]:
    try:
        with opener() as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            yield Submission(name, note=f"Not read: it is over {LARGEST_FILE // 10**6} MB.")
        elif name.lower().endswith(".zip") and depth < DEEPEST_ZIP:
            yield from _unzip(f"{name}/", io.BytesIO(content), depth + 1)
        else:
            yield recognise(name, content)
    except _UNREADABLE:
        yield Submission(name, note="Not read: it is damaged, or locked.")


def _unzip(prefix: str, file: Path | IO[bytes], depth: int) -> Iterator[Submission]:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if not member.is_dir() and not _is_litter(member.filename):
                opener = functools.partial(archive.open, member)
                yield from _open(prefix + member.filename, opener, depth)


def recognise(name: str, content: bytes) -> Submission:
    """Go by the cells' text alone, since Colab changes ids and students change file names."""
    try:
        code, prose = sources(content, "code"), sources(content, "markdown")
    except (ValueError, KeyError, TypeError, RecursionError):
        return Submission(name, note="Not a notebook.")
    cells = [_read_once(source) for source in code]
    checked = {exercise for cell in cells for exercise in cell.checks}
    present = checked.union(*(cell.defines for cell in cells))
    names = {n: {e.name for e in catalogue.exercises_of(n)} for n in catalogue.FILES}
    titled = {n for n in names for text in prose if text.startswith(f"# {n} · ")}
    chapter = max(names, key=lambda n: (len(names[n] & present), n in titled))
    missing = names[chapter] - present
    unknown = ", ".join(sorted(checked - catalogue.by_name().keys()))
    if not (
        chapter in titled or names[chapter] & checked or 2 * len(missing) < len(names[chapter])
    ):
        note = "Another edition, or another course" if unknown else "Not a chapter of this course"
        return Submission(name, note=f"{note}: it has none of the chapters' checks.")
    # An exercise keeps its name only while it asks the same thing, so with none missing the
    # marks are right whatever the edition.
    strangers = f"It checks {unknown}, which this edition does not have." if unknown else ""
    if missing and (unknown or (chapter in titled and _is_rewritten(prose, chapter))):
        lacks = f"Another edition: it lacks {', '.join(sorted(missing))}."
        return Submission(name, chapter, note=f"{lacks} {strangers}".strip())
    return Submission(name, chapter, cells, strangers if cells else "It has no code cells.")


# Most cells are the lesson's, and the same in every submission.
_read_once = functools.cache(read_cell)


def _is_rewritten(prose: list[str], chapter: str) -> bool:
    """Is most of this text not in the chapter, and most of the chapter's not in this?"""
    path = min(course_folder().glob(f"{chapter}_*.ipynb"))
    ours = sources(path.read_bytes(), "markdown")
    return 2 * len(set(prose) & set(ours)) < min(len(prose), len(ours))
