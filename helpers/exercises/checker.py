"""Runs a learner's answer and gives a verdict. It needs nothing but NumPy."""

import ast
import copy
import inspect
import textwrap
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from helpers.exercises import catalogue
from helpers.exercises.definition import Answer, Mistake, Unsolved

CORRECT, WRONG, UNSOLVED = "Correct.", "Not yet.", "Not solved yet."
_FILL_THE_GAP = "Replace each ... and run this cell again, or carry on."
_ONE_NUMBER_ONLY = (
    "Something that takes one number, such as math.sqrt or float, was given a whole array. "
    "NumPy's own functions, such as np.sqrt, work on every item."
)
# Words in an error message, and their likely cause in any exercise.
_COMMON_ERRORS = {
    "truth value": "`if`, `max` and `min` cannot test a whole array: try np.where or np.maximum.",
    "converted to Python scalar": _ONE_NUMBER_ONLY,
    "converted to a Python scalar": _ONE_NUMBER_ONLY,
    "is not defined": "Check the spelling, and that you have run the cells above this one.",
}


@dataclass(frozen=True)
class Mark:
    name: str
    heading: str
    advice: str = ""
    traceback: str = ""

    def __str__(self) -> str:
        return f"{self.heading} {self.name}: {self.advice}"


def mark(name: str, answer: Answer, **extras: object) -> Mark:
    """Judge an answer, and return the verdict that `check` would show."""
    exercise = catalogue.by_name().get(name)
    if exercise is None or extras.keys() != set(exercise.extras):
        advice = (
            "This edition of the course has no such check. If you changed this line, put it back. "
            "If you upgraded the course, open the new copy of this chapter, beside yours."
        )
        return Mark(name, UNSOLVED, advice)
    if not callable(answer):
        return Mark(name, WRONG, "Give the check your function itself, with no () after its name.")
    try:
        # NaN and overflow get a diagnosis of their own, so NumPy's warnings would only be noise.
        with np.errstate(all="ignore"):
            exercise.check(answer, **extras)
    except Unsolved as unsolved:
        return Mark(name, UNSOLVED, str(unsolved) or _FILL_THE_GAP)
    except Mistake as mistake:
        return Mark(name, WRONG, str(mistake), _learners_traceback(mistake.__cause__))
    return Mark(name, CORRECT, "Well done.")


def call(answer: Answer, *arguments: object, errors: Mapping[str, str] | None = None) -> Any:
    """Call the learner's code. `errors` maps words in an error message to their likely cause."""
    if _has_gap(answer):
        raise Unsolved
    given = copy.deepcopy(arguments)
    try:
        result = answer(*given)
    except (Mistake, Unsolved):
        raise
    except Exception as error:
        if "ellipsis" in str(error).lower() and "valid indices" not in str(error):
            raise Unsolved from None
        causes = [*(errors or {}).items(), *_COMMON_ERRORS.items()]
        cause = next((why for words, why in causes if words in str(error)), "")
        first_line = str(error).strip().partition("\n")[0][:200]
        message = f"{cause} Your code raised {type(error).__name__}: {first_line}"
        raise Mistake(message.strip()) from error
    if _holds_gap(result):
        raise Unsolved
    if result is None:
        raise Mistake(
            "Your function returned None. Is the `return` missing? `print` only shows a value, so "
            "`return print(x)` returns None too: write `return x`."
        )
    if not _unchanged(arguments, given):
        raise Mistake(
            "Your function changed its input, which the caller may still need. Operators such "
            "as -= and /= work in place: make a new array instead."
        )
    return result


def _has_gap(answer: Answer) -> bool:
    """Is there a `...` in the function, other than as an index such as images[..., 0]?"""
    try:
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(answer)))))
    except (OSError, TypeError, SyntaxError):  # No source to read: running it will tell.
        return False
    indices = {part for n in nodes if isinstance(n, ast.Subscript) for part in ast.walk(n.slice)}
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in indices for n in nodes)


def _holds_gap(result: object) -> bool:
    if isinstance(result, dict):
        result = list(result.values())
    if isinstance(result, list | tuple):
        return any(map(_holds_gap, result))
    return result is ...


def _unchanged(before: object, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if isinstance(before, np.ndarray):
        return before.shape == after.shape and before.tobytes() == after.tobytes()
    return True


def _learners_traceback(error: BaseException | None) -> str:
    """The error, with the lines of the learner's own code and none of a library's."""
    if error is None:
        return ""
    course = str(Path(__file__).parent.parent)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(course) and "-packages" not in frame.filename
    ]
    lines = [f"In {frame.name}, line {frame.lineno}:\n    {frame.line}\n" for frame in frames]
    return "".join([*lines[-5:], *traceback.format_exception_only(error)])
