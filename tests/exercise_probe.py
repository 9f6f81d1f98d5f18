"""Tries an exercise's starter, solution and wrong answers, from inside its notebook's kernel."""

import re
from types import SimpleNamespace

from nbformat.v4 import new_code_cell

from helpers import exercises
from scripts import chapters
from tests.wrong_answers import WRONG_ANSWERS


def exercise_name(cell):
    return re.search(r'exercises\.check\("(\w+)"', cell.source)[1]


def solution(notebook, cell):
    """The code folded under the exercise, ending with a check."""
    below = notebook.cells[notebook.cells.index(cell) + 1].source
    code = re.search(r"<summary>Solution</summary>\s+```python\n(.*?)```", below, re.DOTALL)[1]
    return code if "exercises.check" in code else f"{code}\n{cell.source.splitlines()[-1]}"


def with_probes(notebook):
    """The notebook, with a cell after each exercise that calls `probe`."""
    cells = [new_code_cell(chapters.IMPORT_FROM_CHECKOUT)]
    for cell in notebook.cells:
        cells.append(cell)
        if "exercise" in chapters.tags(cell):
            arguments = exercise_name(cell), cell.source, solution(notebook, cell)
            call = f"import tests.exercise_probe as _probe; _probe.probe(globals(), *{arguments!r})"
            cells.append(new_code_cell(call))
    return chapters.with_cells(notebook, cells)


def probe(namespace, name, starter, solved):
    def mark(code):
        marks = []
        recorder = SimpleNamespace(check=lambda *a, **k: marks.append(exercises.mark(*a, **k)))
        # A copy of the names, so that the rest of the chapter still runs with this one unsolved.
        exec(code, {**namespace, "exercises": recorder})
        return str(marks[0])

    assert mark(starter).startswith("Not solved yet."), name
    assert (said := mark(solved)).startswith("Correct."), (name, said)
    for right, wrong, diagnosis in WRONG_ANSWERS[name]:
        assert right in solved, (name, right)
        said = mark(solved.replace(right, wrong))
        assert said.startswith("Not yet.") and diagnosis in said, (name, wrong, said)
