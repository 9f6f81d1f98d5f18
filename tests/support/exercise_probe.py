"""Tries an exercise's starter, solution and wrong answers, among its chapter's variables."""

import itertools
import linecache
from types import SimpleNamespace

from nbformat.v4 import new_code_cell

from helpers import exercises
from helpers.exercises import catalogue
from helpers.exercises.checker import CORRECT, UNSOLVED, WRONG
from scripts import cells, chapters

_numbers = itertools.count()


def with_probes(notebook):
    """The notebook, with a cell after each exercise that calls `probe`."""
    probed = []
    for cell in notebook.cells:
        probed.append(cell)
        if "exercise" in chapters.tags(cell):
            call = f"_probe.probe(globals(), {cells.exercise_of(cell).name!r})"
            probed.append(new_code_cell(f"import tests.support.exercise_probe as _probe; {call}"))
    return chapters.with_cells(notebook, probed)


def verdict(namespace, exercise, code):
    """The mark that this code gets when it is typed into the exercise's cell."""
    marks, source, name = [], exercise.cell(code), f"<answer {next(_numbers)}>"
    recorder = SimpleNamespace(check=lambda *a, **k: marks.append(exercises.mark(*a, **k)))
    linecache.cache[name] = len(source), None, source.splitlines(True), name  # as IPython does
    # A copy of the names, so that the rest of the chapter still runs with this one unsolved.
    exec(compile(source, name, "exec"), {**namespace, "exercises": recorder})
    return marks[0]


def probe(namespace, name):
    exercise = catalogue.by_name()[name]
    trials = [(exercise.starter, UNSOLVED, "")]
    trials += [(code, CORRECT, "") for code in (exercise.solution, *exercise.right_answers)]
    trials += [(code, WRONG, words) for code, words in exercise.wrong_answers.items()]
    faults = []
    for code, heading, words in trials:
        mark = verdict(namespace, exercise, code)
        if mark.heading != heading or words not in mark.advice:
            faults.append(f"{code}\nshould get {heading} {words!r}, but got: {mark}")
    assert not faults, "\n".join(faults)
