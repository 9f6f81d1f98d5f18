"""The chapters as a class gets them, and their key points as a page to print."""

import json
import re
from pathlib import Path

import mistune

from helpers.classroom.cells import read_cell, sources
from helpers.classroom.pages import write_page
from helpers.launch.copying import CHAPTER_FILES, RECORD, edition, without_outputs, write_record
from helpers.saving import write_whole

KEY_POINTS = "key-points.html"
HIDE_SOLUTIONS = "exercises.showing.hide_solutions()"
NOTICE = (
    "*This is a copy for a class. Its exercises have hints but no solutions: where the text sends "
    "you to a solution, ask your teacher.*"
)
# Chapter 07 ends by going through its patients, and naming each one's fault is an exercise.
_WARD_ROUND = re.compile(r"^\| Patient \|.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)
_HELD_BACK = "*Your teacher has the nine diagnoses.*\n\n"
_KEY_POINTS = re.compile(r"^## Key points\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)


def write_handout(source: Path, folder: Path) -> list[Path]:
    """Write the files that the folder lacks, and return those that it had already."""
    chapters = {path.name: path.read_bytes() for path in sorted(source.glob(CHAPTER_FILES))}
    folder.mkdir(parents=True, exist_ok=True)
    kept = [folder / name for name in [*chapters, KEY_POINTS] if (folder / name).exists()]
    for name, notebook in chapters.items():
        if folder / name not in kept:
            write_whole(folder / name, for_a_class(notebook))
    if folder / KEY_POINTS not in kept:
        sheets = "\n".join(map(key_points, chapters.values()))
        write_page(folder / KEY_POINTS, "First Neural Nets: key points", sheets)
    # Without this, opening the folder with the launcher would add the chapters with solutions.
    if not (folder / RECORD).exists():
        write_record(folder, {name: edition(notebook) for name, notebook in chapters.items()})
    return kept


def for_a_class(notebook: bytes) -> bytes:
    content = json.loads(notebook)
    for position, cell in enumerate(content["cells"]):
        text = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            text = _WARD_ROUND.sub(_HELD_BACK, text) + ("" if position else f"\n\n{NOTICE}")
        elif "exercises" in read_cell(text).imports:
            text += f"\n\n{HIDE_SOLUTIONS}"
        cell["source"] = text.splitlines(keepends=True)
    return without_outputs(json.dumps(content).encode())


def key_points(notebook: bytes) -> str:
    """A chapter's title and key points, as HTML that prints on a sheet of its own."""
    text = "\n\n".join(sources(notebook, "markdown"))
    title, points = text.partition("\n")[0], "".join(_KEY_POINTS.findall(text))
    return f"<section>{mistune.html(f'{title}: key points\n\n{points}')}</section>"
