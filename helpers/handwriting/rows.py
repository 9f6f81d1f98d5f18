"""Stage 5: keep the rows of similar marks, and set the rest aside."""

import numpy as np

from helpers.handwriting.light import centrality
from helpers.handwriting.marks import Mark, alike

Row = list[Mark]

SHORTEST = 3  # in stroke widths; anything shorter is a dot or a blot
FEWEST_PIXELS = 10  # of height, below which no digit can be read
OFF_LINE = 0.5  # in digit heights: how far a digit may stand above or below its neighbour
FARTHEST = 3  # in digit heights: from one digit of a row to the next
MIDDLE = 0.4  # the centrality at which a mark on its own counts as aimed at
MARGIN = 0.1  # and that below which it is in the margin
FILLS = 0.9  # a mark that, with a stroke's margin, spans this share both ways was cropped to
CURVED = 3  # a curved mark is this many times as convincing as a straight one


def keep_rows(marks: list[Mark]) -> list[Row]:
    """Return the rows that are like the most convincing one, in reading order."""
    if not marks:
        return []
    weights = centrality(marks[0].ink.shape)

    def aim(mark: Mark) -> float:
        return weights[tuple(mark.points.T)].mean()

    def is_stray(mark: Mark) -> bool:
        """A pen, a crease or a page's edge looks just like a 1, but for where it lies."""
        fills = np.all(np.add(mark.mask.shape, 2 * mark.pen) / weights.shape > FILLS)
        return not fills and aim(mark) < (MIDDLE if mark.is_straight else MARGIN)

    def conviction(row: Row) -> float:
        return sum(aim(mark) * mark.darkness * (1 if mark.is_straight else CURVED) for mark in row)

    rows = _line_up([mark for mark in marks if is_digit_shaped(mark)], FARTHEST)
    rows.sort(key=conviction, reverse=True)
    aimed_at = [row for row in rows if not all(map(is_stray, row)) or _is_written_out(row)]
    if not aimed_at:
        return []
    main, kept = aimed_at[0], aimed_at[:1]
    for row in rows:
        is_new = not any(len(points_among(row[0], other)) for other in kept)
        is_placed = row in aimed_at or _is_under_or_over(row[0], main)
        if is_new and is_placed and alike(_typical(row), _typical(main)):
            kept.append(row)
    return sorted(_line_up(sum(kept, []), np.inf), key=lambda row: row[0].middle[0])


def is_digit_shaped(mark: Mark) -> bool:
    return mark.height >= max(SHORTEST * mark.pen, FEWEST_PIXELS) and not mark.is_wide


def points_among(mark: Mark, row: Row) -> np.ndarray:
    """The mark's points that are within the row, or where the next digit at either end would be."""
    reach = np.array([_typical(row).pen, height_of(row)])
    starts, ends = np.array([digit.corners for digit in row]).swapaxes(0, 1)
    points = mark.points[:, None]
    return mark.points[((points >= starts - reach) & (points < ends + reach)).all(2).any(1)]


def height_of(row: Row) -> int:
    return _typical(row).height


def _line_up(marks: list[Mark], farthest: float) -> list[Row]:
    """Grow each row from the left, a neighbour at a time, so that it may slope."""
    rows: list[Row] = []
    for mark in sorted(marks, key=lambda mark: mark.middle[1]):
        best, least = None, OFF_LINE
        for row in rows:
            down, across = abs(mark.middle - row[-1].middle) / max(mark.height, row[-1].height)
            if down < least and across < farthest and alike(mark, _typical(row)):
                best, least = row, down
        if best is None:
            rows.append([mark])
        else:
            best.append(mark)
    return rows


def _typical(row: Row) -> Mark:
    return sorted(row, key=lambda mark: mark.height)[len(row) // 2]


def _is_under_or_over(mark: Mark, row: Row) -> bool:
    return row[0].corners[0, 1] < mark.middle[1] < row[-1].corners[1, 1]


def _is_written_out(row: Row) -> bool:
    """Several curved marks in a line are writing, even along the picture's edge."""
    return sum(not mark.is_straight for mark in row) >= 3
