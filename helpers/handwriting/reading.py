"""Stage 8: ask a network about each mark, and account for everything that was not read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from helpers.handwriting.marks import ALIKE, LOOSE, Mark, ratio
from helpers.handwriting.rows import SHORTEST, Row, height_of, points_among
from helpers.handwriting.search import Search
from helpers.handwriting.shaping import as_mnist

Predict = Callable[[np.ndarray], np.ndarray]

NOT_A_DIGIT = 10
DOUBT = 0.5  # the confidence is multiplied by this if a mark among the digits was not read
SPACE = 1.6  # a step this many times the row's usual one starts a new number
# In digit heights:
SMALLEST_SIGN = 0.3  # a smaller mark is a point or a speck
LARGEST_COMMA = 0.7


@dataclass(frozen=True)
class Reading:
    """What was read in one picture. The confidence is None if no digit was."""

    digits: str  # the digits alone, in order
    text: str  # with gaps, points and commas, " | " between rows, and "?" for a mark not read
    confidence: float | None
    note: str
    images: np.ndarray  # what the network was shown, (n, 28, 28)
    probabilities: np.ndarray
    picture: np.ndarray
    answers: dict[Mark, str]  # each mark that is in the text, and its character
    set_aside: list[Mark]


def read_rows(found: Search, predict: Predict) -> Reading:
    marks = sum(found.rows, [])
    images = np.array([as_mnist(mark.mask) for mark in marks], np.uint8).reshape(-1, 28, 28)
    probabilities = np.asarray(predict(images)) if marks else np.zeros((0, NOT_A_DIGIT + 1))
    if probabilities.shape not in [(len(marks), NOT_A_DIGIT), (len(marks), NOT_A_DIGIT + 1)]:
        raise ValueError(
            "predict must return 10 probabilities for each image, or 11 with 'not a digit', but "
            f"returned shape {probabilities.shape} for {len(marks)} images."
        )
    best = dict(zip(marks, probabilities.argmax(axis=1), strict=True))
    others = [mark for mark in found.marks if mark not in best]
    answers: dict[Mark, str] = {}
    lines = []
    for row in found.rows:
        # A row in which most marks are refused is a word, or clutter.
        if 2 * sum(best[mark] != NOT_A_DIGIT for mark in row) >= len(row):
            line = {mark: "0123456789?"[best[mark]] for mark in row}
            line |= {mark: sign for mark in _among(others, row) if (sign := _sign(mark, row))}
            lines.append(_spell(line, row))
            answers |= line

    text = " | ".join(lines)
    digits = "".join(filter(str.isdigit, text))
    confidence, note = None, f"The picture {found.nothing_found()}"
    if digits:
        recognised = np.sum(probabilities.argmax(axis=1) != NOT_A_DIGIT)
        in_doubt = "?" in text or len(digits) < recognised or found.has_dropped_a_row
        # A number is right only if every one of its digits is.
        confidence = float(probabilities.max(axis=1).prod()) * (DOUBT if in_doubt else 1)
        note = "A mark among the digits was not read" if in_doubt else ""
    elif marks:
        note = "The network takes most of the marks for something other than a digit"
    if note and marks:
        note += ": perhaps a letter, a sign, digits that touch, or clutter."
    set_aside = [mark for mark in found.marks if mark not in answers]
    return Reading(
        digits, text, confidence, note, images, probabilities, found.picture, answers, set_aside
    )


def _among(marks: list[Mark], row: Row) -> Iterator[Mark]:
    """The marks that reach into the row. Of a large one, like a frame, only the part that does."""
    for mark in marks:
        if len(points := points_among(mark, row)):
            yield mark if mark.height < ALIKE * height_of(row) else Mark(points, mark.ink)


def _sign(mark: Mark, row: Row) -> str:
    """What a mark that is no digit means in this row: a point, a comma, a doubt, or nothing."""
    nearest = min(row, key=lambda digit: abs(digit.middle[1] - mark.middle[1]))
    if ratio(mark.darkness, nearest.darkness) > ALIKE:
        return ""
    size = mark.length / height_of(row)
    is_between = row[0].middle[1] < mark.middle[1] < row[-1].middle[1]
    is_low = mark.middle[0] > nearest.corners[1, 0] - LOOSE * nearest.height
    if is_low and is_between and mark.length >= nearest.pen and size < LARGEST_COMMA:
        is_dot = mark.length < ALIKE * nearest.pen or mark.length < SHORTEST * mark.pen
        return "." if is_dot else "" if mark.is_wide else ","
    is_underline = is_low and mark.is_wide and mark.is_straight
    return "?" if size > SMALLEST_SIGN and not is_underline else ""


def _spell(line: dict[Mark, str], row: Row) -> str:
    marks = sorted(line, key=lambda mark: mark.middle[1])
    steps = np.diff([mark.middle[1] for mark in marks], prepend=marks[0].middle[1])
    # A digit's height stands in for the usual step in a row too short to show it.
    usual = np.median([*np.diff([digit.middle[1] for digit in row]), *[height_of(row)] * 2])
    return "".join(
        " " * bool(step > SPACE * usual) + line[mark]
        for mark, step in zip(marks, steps, strict=True)
    )
