"""Runs a learner's answer and reports on it. Each chapter's module says what is right."""

import copy
import html
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from IPython.display import display

from helpers.style import GREEN, GREY, ORANGE

Answer = Callable[..., Any]
Judge = Callable[..., None]

JUDGES: dict[str, Judge] = {}


class Mistake(Exception):
    """The answer is wrong, in the way that the message describes."""


class Unsolved(Exception):
    """The gap has not been filled."""


@dataclass(frozen=True)
class Mark:
    heading: str
    advice: str = ""
    traceback: str = ""

    def __str__(self) -> str:
        return f"{self.heading} {self.advice}".strip()


def exercise(judge: Judge) -> Judge:
    """Register a function that raises `Mistake` unless the answer that it is given is right."""
    JUDGES[judge.__name__] = judge
    return judge


def mark(name: str, answer: Answer, **extras: object) -> Mark:
    """Judge an answer, and return what `check` would show."""
    if name not in JUDGES:
        raise ValueError(f"There is no exercise called {name!r}. Leave the check's name as it was.")
    if not callable(answer):
        return Mark("Not yet.", "Give the check your function itself, with no () after its name.")
    try:
        # NaN and overflow get a diagnosis of their own, so NumPy's warnings would only be noise.
        with np.errstate(all="ignore"):
            JUDGES[name](answer, **extras)
    except Unsolved:
        return Mark("Not solved yet.", "Replace the ... and run this cell again, or carry on.")
    except Mistake as mistake:
        cause = mistake.__cause__
        return Mark(
            "Not yet.", str(mistake), "".join(traceback.format_exception(cause)) if cause else ""
        )
    return Mark("Correct.", "Well done.")


def check(name: str, answer: Answer, **extras: object) -> None:
    """Show whether `answer` solves the exercise and, if not, what seems to be wrong."""
    result = mark(name, answer, **extras)
    colour = {"Correct.": GREEN, "Not yet.": ORANGE}.get(result.heading, GREY)
    page = f"<b>{result.heading}</b> {html.escape(result.advice)}"
    if result.traceback:
        details = html.escape(result.traceback)
        page += f"<details><summary>Traceback</summary><pre>{details}</pre></details>"
    page = f'<div style="border-left: 4px solid {colour}; padding: 0.4em 0.8em">{page}</div>'
    display({"text/plain": f"{result}\n{result.traceback}".strip(), "text/html": page}, raw=True)


def call(answer: Answer, *arguments: object, errors: Mapping[str, str] | None = None) -> object:
    """Call the learner's code. `errors` maps words in an error message to their likely cause."""
    given = copy.deepcopy(arguments)
    try:
        result = answer(*given)
    except Exception as error:
        causes = {**(errors or {}), "truth value": "`if` cannot test a whole array: try np.where."}
        cause = next((why for words, why in causes.items() if words in str(error)), "")
        first_line = str(error).strip().partition("\n")[0][:200]
        message = f"{cause} Your code raised {type(error).__name__}: {first_line}"
        raise Mistake(message.strip()) from error
    if result is ...:
        raise Unsolved
    if result is None:
        raise Mistake("Your function returned None. Is the `return` missing?")
    for before, after in zip(arguments, given, strict=True):
        if isinstance(before, np.ndarray | list) and not np.array_equal(before, np.asarray(after)):
            raise Mistake(
                "Your function changed its input, which the caller may still need. Operators such "
                "as -= and /= work in place: make a new array instead."
            )
    return result


def numbers(result: object) -> np.ndarray:
    """The learner's result as an array, whether it came as a number, a list or a tensor."""
    try:
        return np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        raise Mistake(f"The result should be numbers, but is {str(result)[:80]!r}.") from None


def compare(
    answer: Answer,
    cases: Sequence[tuple],
    right: Answer,
    mistakes: Mapping[str, Answer],
    errors: Mapping[str, str] | None = None,
) -> None:
    """Hold `answer` to `right` on every case. `mistakes` maps a diagnosis to code that makes it."""
    results: list[np.ndarray | None] = []

    def cases_explained(diagnosis: str) -> int:
        return sum(
            result is not None and _same(result, numbers(mistakes[diagnosis](*case)))
            for result, case in zip(results, cases, strict=True)
        )

    for case in cases:
        got, wanted = numbers(call(answer, *case, errors=errors)), numbers(right(*case))
        results.append(got)
        if _same(got, wanted):
            continue
        if likely := [why for why, code in mistakes.items() if _same(got, numbers(code(*case)))]:
            # Two different mistakes can look alike on one case, so the others decide.
            results += [_result_or_none(answer, later) for later in cases[len(results) :]]
            raise Mistake(max(likely, key=cases_explained))
        given = ", ".join(map(_describe, case))
        # Several tables of numbers in one sentence would hide the point.
        given = f"({given})" if len(given) < 120 else "one of my test inputs"
        if got.shape != wanted.shape:
            raise Mistake(
                f"For {given} the result should be {_shape(wanted)}, but yours is {_shape(got)}."
            )
        if not np.isfinite(got).all():
            raise Mistake(
                f"For {given} your result holds NaN (not a number) or infinity. Look for a "
                "division by zero, the log of zero, or np.exp of a large number."
            )
        raise Mistake(f"For {given} I expected {_describe(wanted)}, but got {_describe(got)}.")


def random_arrays(*shapes: tuple[int, ...]) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng(0)
    return tuple(rng.normal(size=shape).round(2) for shape in shapes)


def _result_or_none(answer: Answer, case: tuple) -> np.ndarray | None:
    try:
        return numbers(call(answer, *case))
    except Mistake:
        return None


def _same(got: np.ndarray, wanted: np.ndarray) -> bool:
    return got.shape == wanted.shape and np.allclose(
        got, wanted, rtol=1e-4, atol=1e-5, equal_nan=True
    )


def _shape(array: np.ndarray) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def _describe(value: object) -> str:
    if callable(value):
        return "a function"
    if not isinstance(value, np.ndarray):
        return str(value)
    if value.ndim == 0:
        return f"{float(value):.7g}"
    return (
        str(value.round(3).tolist())
        if value.size <= 9
        else f"{_shape(value)} starting {value.ravel()[:4].round(3).tolist()}"
    )
