"""Finding the chapters and running them, for the other scripts and for the tests."""

import copy
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

import nbformat
import papermill
from nbformat import NotebookNode

ROOT = Path(__file__).parent.parent
CHAPTERS = {path.name[:2]: path for path in sorted((ROOT / "notebooks").glob("0*.ipynb"))}
CELL_TIMEOUT = 3600


def read(number: str) -> NotebookNode:
    return nbformat.read(CHAPTERS[number], as_version=4)


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if tag in tags(cell)]


def with_cells(notebook: NotebookNode, cells: Iterable[NotebookNode]) -> NotebookNode:
    """A notebook for the same kernel, holding copies of `cells`."""
    return nbformat.v4.new_notebook(cells=copy.deepcopy(list(cells)), metadata=notebook.metadata)


def execute(
    notebook: NotebookNode, folder: Path | None = None, **parameters: object
) -> NotebookNode:
    """Run a notebook through papermill in strict mode, in `folder` or else in an empty one."""
    os.environ["FIRST_NETS_STRICT"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        return papermill.execute_notebook(
            copy.deepcopy(notebook),
            None,
            parameters,
            cwd=folder or scratch,
            progress_bar=False,
            execution_timeout=CELL_TIMEOUT,
            start_timeout=300,
        )


def printed(cell: NotebookNode) -> str:
    """All the text that a cell put out."""
    return "".join(
        output.get("text", "") or output.get("data", {}).get("text/plain", "")
        for output in cell.get("outputs", [])
    )
