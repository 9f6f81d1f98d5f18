"""Run chapters and store their outputs: `make notebooks`, or `make notebooks ONLY="02 05"`."""

import argparse
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from scripts import chapters


def refresh(number: str) -> None:
    source = chapters.read(number)
    executed = chapters.execute(source)
    if chapters.read(number) != source:
        raise SystemExit(f"Chapter {number} was edited while it ran, so it is left as it is.")
    store(source, executed, chapters.CHAPTERS[number])


def store(source: NotebookNode, executed: NotebookNode, path: Path) -> None:
    """Save `source` with the outputs of `executed`, and none of papermill's metadata."""
    for cell, ran in zip(source.cells, executed.cells, strict=True):
        if cell.cell_type == "code":
            cell.execution_count, cell.outputs = ran.execution_count, tidy(ran.outputs)
    # Written beside the old file and then renamed, so that a failure leaves that one whole.
    draft = path.with_suffix(".tmp")
    nbformat.write(source, draft)
    draft.replace(path)


def tidy(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Keep each widget's still picture, and the last state of each progress bar."""
    kept: list[NotebookNode] = []
    for output in outputs:
        output.get("data", {}).pop(chapters.WIDGET_VIEW, None)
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
