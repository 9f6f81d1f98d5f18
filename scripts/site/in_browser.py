"""What Pyodide runs in place of a kernel. The page calls these functions, with JSON both ways."""

import contextlib
import functools
import io
import json
import linecache
import pickle
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace

from helpers.exercises import catalogue, showing
from helpers.exercises.checker import CORRECT, UNSOLVED, WRONG, Mark, mark
from helpers.exercises.definition import Answer
from helpers.widgets.responder import Json, Responder

MOST_PRINTED = 10_000
CELL = "<your cell>"
# Words in the error of a solution that wants a library, or the images that Keras would train on.
NOT_HERE = ["ModuleNotFoundError", "NameError", "-ubyte.gz cannot be read"]


class Printed(io.StringIO):
    """Keeps only the start, since a loop may print for ever."""

    def write(self, text: str) -> int:
        if (room := MOST_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n(The rest is left out.)")
        return len(text)


def handle(request: str) -> str:
    arguments = json.loads(request)
    jobs: dict = {"exercise": exercise, "widget": widget, "survey": survey}
    return json.dumps(jobs[arguments.pop("job")](**arguments))


def exercise(code: str, above: list[str], colours: Mapping[str, str]) -> Json:
    marks, printed, error = run(code, above)
    return {
        "html": "".join(showing.verdict_html(verdict, colours) for verdict in marks),
        "solved": bool(marks) and all(verdict.heading == CORRECT for verdict in marks),
        "printed": printed,
        "error": error,
    }


def run(code: str, above: list[str]) -> tuple[list[Mark], str, str]:
    """Run a cell after the definitions `above` it. Return its verdicts, its text and its error."""
    marks: list[Mark] = []

    def check(name: str, answer: Answer, **extras: object) -> None:
        marks.append(mark(name, answer, **extras))

    names = {**_defined(tuple(above)), "exercises": SimpleNamespace(check=check)}
    # The checker reads an answer's source, to find gaps and to quote lines.
    linecache.cache[CELL] = len(code), None, code.splitlines(keepends=True), CELL
    printed, error = Printed(), ""
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            exec(compile(code, CELL, "exec"), names)
        except BaseException as raised:  # A cell may even call exit().
            raised.__traceback__ = raised.__traceback__ and raised.__traceback__.tb_next
            error = "".join(traceback.format_exception(raised, limit=-5))
    return marks, printed.getvalue(), error


@functools.cache
def _defined(statements: tuple[str, ...]) -> Json:
    names: Json = {"__name__": "__main__"}
    for statement in statements:
        # Keras is not here, and nor is the data that a function's defaults may name.
        with contextlib.suppress(ImportError, NameError):
            exec(statement, names)
    return names


def widget(recipe: str, question: Json, last: Json) -> Json:
    return responder_from(recipe).reply(question, last)


@functools.cache
def responder_from(recipe: str) -> Responder:
    """Make a widget's responder as its chapter does, from what lessons.py exported."""
    names, definitions, call = pickle.loads(Path(recipe).read_bytes())
    exec("\n\n".join(definitions), names)
    return eval(call, names)


def survey(above: Mapping[str, list[str]]) -> list[str]:
    """The exercises that work here: those whose starter and known answers all get their verdicts.

    An exercise may be left out for want of a library. Any other difference is an error.
    """
    live, faults = [], []
    for name, definitions in above.items():
        task = catalogue.by_name()[name]
        trials = [(code, CORRECT, "") for code in (task.solution, *task.right_answers)]
        trials += [(task.starter, UNSOLVED, "")]
        trials += [(code, WRONG, words) for code, words in task.wrong_answers.items()]
        for code, heading, words in trials:
            marks, _, error = run(task.cell(code), definitions)
            if marks and marks[0].heading == heading and words in marks[0].advice:
                continue
            outcome = f"{error}{marks}"
            if code is task.solution and any(sign in outcome for sign in NOT_HERE):
                break
            if "ModuleNotFoundError" not in outcome:  # Another way to do it may use a library.
                faults.append(f"{code}\nshould get {heading} {words!r}, but got {outcome}")
        else:
            live.append(name)
    if faults:
        raise RuntimeError("\n".join(faults))
    return live
