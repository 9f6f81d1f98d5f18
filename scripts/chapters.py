"""Finding the chapters and running them, for the other scripts and for the tests."""

import copy
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
import papermill
from nbformat import NotebookNode

from helpers.launch import copying

ROOT = Path(__file__).resolve().parent.parent
CHAPTER_FILES = f"notebooks/{copying.CHAPTER_FILES}"
CHAPTERS = {path.name[:2]: path for path in sorted(ROOT.glob(CHAPTER_FILES))}
STRICT = "FIRST_NETS_STRICT"
CELL_TIMEOUT = 3600


def read(number: str) -> NotebookNode:
    return nbformat.read(CHAPTERS[number], as_version=4)


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def is_setup(cell: NotebookNode) -> bool:
    return bool({"parameters", "setup"} & set(tags(cell)))


def tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if tag in tags(cell)]


def index_of(notebook: NotebookNode, code: str) -> int:
    """The position of the first code cell that contains `code`."""
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code" and code in cell.source:
            return index
    raise ValueError(f"No code cell contains {code!r}.")


def cells_until(notebook: NotebookNode, code: str) -> list[NotebookNode]:
    """The cells up to and including the first that runs `code`."""
    return notebook.cells[: index_of(notebook, code) + 1]


def with_cells(notebook: NotebookNode, cells: Iterable[NotebookNode]) -> NotebookNode:
    """A notebook for the same kernel, holding copies of `cells`."""
    return nbformat.v4.new_notebook(cells=copy.deepcopy(list(cells)), metadata=notebook.metadata)


@contextmanager
def strict_mode() -> Iterator[None]:
    """Make the processes started inside this block strict. papermill has no option for that."""
    before = os.environ.get(STRICT)
    os.environ[STRICT] = "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(STRICT, None)
        else:
            os.environ[STRICT] = before


def execute(
    notebook: NotebookNode, folder: Path | None = None, **parameters: object
) -> NotebookNode:
    """Run a notebook through papermill in strict mode, in `folder` or else in an empty one."""
    with strict_mode(), tempfile.TemporaryDirectory() as scratch:
        return papermill.execute_notebook(
            copy.deepcopy(notebook),
            None,
            parameters,
            cwd=folder or scratch,
            progress_bar=False,
            execution_timeout=CELL_TIMEOUT,
            start_timeout=300,
            # Each kernel would otherwise warn that its loopback connection is not encrypted.
            extra_arguments=["--log-level=ERROR"],
        )


def printed(cell: NotebookNode) -> str:
    """All the text that a cell put out."""
    return "".join(
        output.get("text", "") or output.get("data", {}).get("text/plain", "")
        for output in cell.get("outputs", [])
    )
