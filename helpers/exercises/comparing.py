"""Holding an answer's numbers to the right ones, and recognising a known mistake by its numbers."""

import operator
from collections.abc import Mapping, Sequence

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.definition import Answer, Mistake

# A result is one array, or a tuple of several that differ in shape.
Parts = list[np.ndarray]


def compare(
    answer: Answer,
    cases: Sequence[tuple],
    right: Answer,
    mistakes: Mapping[str, Answer],
    errors: Mapping[str, str] | None = None,
) -> None:
    """Hold `answer` to `right` on every case. `mistakes` maps a diagnosis to code that makes it.

    A diagnosis is given only if its code agrees with the answer on every case, since two different
    mistakes can look alike on one.
    """
    results = [_parts(call(answer, *case, errors=errors)) for case in cases]

    def agrees(code: Answer) -> list[bool]:
        return [_same(got, _try(code, case)) for got, case in zip(results, cases, strict=True)]

    if all(passed := agrees(right)):
        return
    for diagnosis, code in mistakes.items():
        if all(agrees(code)):
            raise Mistake(diagnosis)
    first = passed.index(False)
    case, wanted = cases[first], _parts(right(*cases[first]))
    message = _difference(case, results[first], wanted)
    if _right_but_for_uint8(answer, case, wanted):
        message += " The input is uint8, whose arithmetic wraps round outside 0 to 255."
    raise Mistake(message)


def numbers(result: object) -> np.ndarray:
    """The learner's result as an array, whether it came as a number, a list or a tensor."""
    if callable(result):
        raise Mistake("The result is a function that was never called. Add () after its name.")
    try:
        return np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        raise Mistake(f"The result should be numbers, but is {str(result)[:80]!r}.") from None


def random_arrays(*shapes: tuple[int, ...]) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng(0)
    return tuple(rng.normal(size=shape).round(2) for shape in shapes)


def _parts(result: object) -> Parts:
    try:
        return [numbers(result)]
    except Mistake:
        if isinstance(result, tuple | list):
            return [array for part in result for array in _parts(part)]
        raise


def _try(code: Answer, case: tuple) -> Parts:
    try:
        return _parts(code(*case))
    except (ValueError, IndexError, ArithmeticError):  # A mistake need not run on every case.
        return []


def _same(got: Parts, wanted: Parts) -> bool:
    return len(got) == len(wanted) and all(
        a.shape == b.shape and np.allclose(a, b, rtol=1e-4, atol=1e-5, equal_nan=True)
        for a, b in zip(got, wanted, strict=True)
    )


def _difference(case: tuple, got: Parts, wanted: Parts) -> str:
    given = ", ".join(map(_describe, case))
    # Several tables of numbers in one sentence would hide the point.
    given = f"({given})" if len(given) < 120 else "one of my test inputs"
    if len(got) != len(wanted):
        shapes = [", then ".join(map(_shape, parts)) for parts in (wanted, got)]
        return f"For {given} the result should be {shapes[0]}, but yours is {shapes[1]}."
    place = next(i for i in range(len(got)) if not _same([got[i]], [wanted[i]]))
    what = f"array {place + 1} of the {len(got)} that you return" if len(got) > 1 else "the result"
    yours, ours = got[place], wanted[place]
    if yours.shape != ours.shape:
        return f"For {given} {what} should be {_shape(ours)}, but yours is {_shape(yours)}."
    if not np.isfinite(yours).all():
        return (
            f"For {given} {what} holds NaN (not a number) or infinity. Look for a division by "
            "zero, the log of zero, or np.exp of a large number."
        )
    if ours.size > 9:
        spot = tuple(np.argwhere(~np.isclose(yours, ours, rtol=1e-4, atol=1e-5))[0].tolist())
        what, yours, ours = f"item {list(spot)} of {what}", yours[spot], ours[spot]
    return f"For {given} I expected {what} to be {_describe(ours)}, but got {_describe(yours)}."


def _right_but_for_uint8(answer: Answer, case: tuple, wanted: Parts) -> bool:
    wide = [a.astype(int) if getattr(a, "dtype", None) == np.uint8 else a for a in case]
    try:
        return any(map(operator.is_not, wide, case)) and _same(_parts(call(answer, *wide)), wanted)
    except Mistake:
        return False


def _shape(array: np.ndarray) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def _describe(value: object) -> str:
    if callable(value):
        return "a function"
    if not isinstance(value, np.ndarray | np.number):
        return str(value)
    if value.size > 9:
        return _shape(np.asarray(value))
    if value.dtype.kind != "f":
        return str(value.tolist())
    return str(value.round(3).tolist()) if value.ndim else f"{float(value):.7g}"
