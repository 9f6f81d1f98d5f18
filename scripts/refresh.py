"""Run chapters and store their outputs: `make notebooks`, or `make notebooks ONLY="02 05"`."""

import argparse
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.saving import write_whole
from helpers.stills import prefer_stills
from scripts import cells, chapters


def refresh(number: str) -> None:
    before, source = chapters.read(number), chapters.read(number)
    cells.fill_in(source)
    executed = chapters.execute(source)
    if chapters.read(number) != before:
        raise SystemExit(f"Chapter {number} was edited while it ran, so it is left as it is.")
    store(source, executed, chapters.CHAPTERS[number])


def store(source: NotebookNode, executed: NotebookNode, path: Path) -> None:
    """Save `source` with the outputs of `executed`, and none of papermill's metadata."""
    for cell, ran in zip(source.cells, executed.cells, strict=True):
        if cell.cell_type == "code":
            cell.execution_count, cell.outputs = ran.execution_count, tidy(ran.outputs)
            describe_pictures(cell)
    write_whole(path, f"{nbformat.writes(source)}\n".encode())


def describe_pictures(cell: NotebookNode) -> None:
    """Give a figure that the cell drew with matplotlib the alt text in the cell's metadata."""
    for output in cell.outputs:
        if "image/png" in output.get("data", {}) and "alt" in cell.metadata:
            output.metadata.setdefault("image/png", {}).setdefault("alt", cell.metadata.alt)


def tidy(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Keep each widget's still picture, and the last state of each progress bar."""
    kept: list[NotebookNode] = []
    prefer_stills(outputs)
    for output in outputs:
        if output.output_type == "stream" and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        else:
            kept.append(output)
    for output in kept:
        if output.output_type == "stream":
            lines = [line.rpartition("\r")[2] for line in re.split("\r?\n", output.text)]
            output.text = re.sub("\x1b\\[[0-9;]*m|\b", "", "\n".join(lines))
    return kept


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", help="chapters to run, such as 02; all by default")
    numbers = [name[:2].zfill(2) for name in parser.parse_args().numbers] or list(chapters.CHAPTERS)
    if unknown := set(numbers) - set(chapters.CHAPTERS):
        parser.error(f"there is no chapter {min(unknown)}")
    for number in numbers:
        print("Running", chapters.CHAPTERS[number].name, flush=True)
        refresh(number)


if __name__ == "__main__":
    main()
