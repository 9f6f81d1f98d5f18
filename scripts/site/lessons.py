"""What the live parts need from a chapter: its functions as source, and the arrays they use."""

import ast
import dis
import inspect
import json
import pickle
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from helpers import widgets
from helpers.widgets.responder import Json
from scripts import chapters
from scripts.site.tools import cached

CALLS = {f"widgets.{name}(" for name in widgets.__all__ if name != "live_curves"}
# Chapter 06's pad reads with a Keras model.
WIDGETS_NEED_KERAS = {"06"}


def lesson_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The code cells that later ones may rely on."""
    return [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and not {"install", "exercise"} & set(chapters.tags(cell))
    ]


def definitions_above(notebook: NotebookNode, cell: NotebookNode) -> list[str]:
    """The imports and functions that an answer typed into this cell could use."""
    earlier = chapters.with_cells(notebook, [])
    earlier.cells = notebook.cells[: notebook.cells.index(cell)]
    return [
        ast.unparse(statement)
        for above in lesson_cells(earlier)
        for statement in ast.parse(above.source).body
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
    ]


def widget_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in lesson_cells(notebook) if any(call in cell.source for call in CALLS)]


def exported_widgets(number: str) -> Path:
    """Run a chapter as far as its last widget. The folder has two files for each, by cell id."""
    notebook = chapters.read(number)
    cells, wanted = lesson_cells(notebook), widget_cells(notebook)
    cells = cells[: cells.index(wanted[-1]) + 1]

    def run(folder: Path) -> None:
        steps = []
        for cell in cells:
            steps.append(cell)
            if cell in wanted:
                call = ast.unparse(ast.parse(cell.source).body[-1])
                arguments = f"{call}, {call!r}, globals(), {str(folder / cell.id)!r}"
                steps.append(new_code_cell(f"from {__name__} import export; export({arguments})"))
        chapters.execute(chapters.with_cells(notebook, steps))

    code = [Path(__file__), *sorted(Path(widgets.__file__).parent.glob("*.py"))]
    inputs = [*code, chapters.ROOT / "requirements.txt", *(cell.source for cell in cells)]
    return cached(f"widgets-{number}", inputs, run)


def export(widget: widgets.base.Widget, call: str, lesson: Json, stem: str) -> None:
    """In the chapter's kernel: save what the page draws first, and a recipe for the responder."""
    call = f"_responder({call.partition('(')[2]}"
    names: Json = {"_responder": type(widget.responder)}
    definitions: list[str] = []
    unread, seen = [call], set()
    while unread:
        for name in sorted(set(_globals_in(compile(unread.pop(), "", "exec"))) & lesson.keys()):
            if name in seen:
                continue
            seen.add(name)
            value = lesson[name]
            if isinstance(value, ModuleType):
                definitions.insert(0, f"import {value.__name__} as {name}")
            elif isinstance(value, FunctionType) and value.__module__ == "__main__":
                definitions.append(inspect.getsource(value))
                unread.append(definitions[-1])
            else:
                names[name] = value
    Path(f"{stem}.pickle").write_bytes(pickle.dumps((names, definitions, call)))
    first = {"script": widget.responder.script, "scene": widget.scene, "answer": widget.answer}
    Path(f"{stem}.json").write_text(json.dumps(first), encoding="utf-8")


def _globals_in(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals_in(step.argval)
