"""The two ways in which the tests run a chapter: whole with probes, and small with cells twice."""

import importlib.util

from nbformat.v4 import new_code_cell

from scripts import chapters
from tests.support.exercise_probe import with_probes

SMALL = {"train_size": 500, "repeats": 1, "epochs": 2, "output_dir": "results"}
# Scoring 6,000 validation and 10,000 test images would be most of a small run's time.
FEWER_TO_SCORE = """
import helpers.data as _data
_data.VALIDATION_PER_CLASS = 50
_data._load = lambda folder, part, load=_data._load: tuple(
    array[:500] if part == "t10k" else array for array in load(folder, part)
)
"""
HOLD_CLAIMS = "import types, {0}; {0}.hold(types.SimpleNamespace(**globals()))"


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def all_printed(notebook):
    return "".join(map(chapters.printed, notebook.cells))


def with_probes_and_claims(number):
    notebook, claims = with_probes(chapters.read(number)), f"tests.chapters.claims.ch{number}"
    if importlib.util.find_spec(claims):
        notebook.cells.append(new_code_cell(HOLD_CLAIMS.format(claims)))
    return notebook


def with_each_cell_twice(notebook):
    """The notebook, made to fail if running a cell again changes any variable."""
    cells = [new_code_cell("import tests.support.fingerprint as _f")]
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "code" and "parameters" not in chapters.tags(cell):
            verify = f"assert not (_names := _f.changed(_before, globals())), ({cell.id!r}, _names)"
            again = "_before = _f.fingerprint(globals())", cell.source, verify
            cells += map(new_code_cell, again)
    return chapters.with_cells(notebook, cells)


def small(notebook):
    declared = "".join(cell.source for cell in chapters.tagged(notebook, "parameters"))
    return {name: value for name, value in SMALL.items() if f"\n{name} =" in f"\n{declared}"}


def run_small(notebook, folder, **parameters):
    shrunk = chapters.with_cells(notebook, [new_code_cell(FEWER_TO_SCORE), *notebook.cells])
    executed = chapters.execute(shrunk, folder, **small(notebook) | parameters)
    assert all(cell.execution_count for cell in code_cells(executed))
    return executed
