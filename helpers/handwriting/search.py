"""The stages in order, from a picture to its rows of marks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from helpers.handwriting import light
from helpers.handwriting.lines import remove_lines
from helpers.handwriting.marks import Mark, alike, find_pieces, join_pieces, merge, same_pen
from helpers.handwriting.page import is_an_edge, on_the_page
from helpers.handwriting.rows import (
    FARTHEST,
    FEWEST_PIXELS,
    MARGIN,
    SHORTEST,
    Row,
    height_of,
    keep_rows,
)
from helpers.handwriting.strokes import is_writing
from helpers.pictures import open_grey

Source = str | Path | np.ndarray

SEARCH_SIDE = 1000  # ink is looked for at this size at most,
SMALLEST_SIDE = 112  # and this size at least
TINY = 20  # writing under this many pixels tall has lost its detail, so it is searched again,
DETAIL_SIDE = 4100  # cut from a copy of this size


@dataclass(frozen=True)
class Search:
    name: str
    picture: np.ndarray
    evened: np.ndarray
    marks: list[Mark]
    rows: list[Row]
    has_dropped_a_row: bool = False

    def nothing_found(self) -> str:
        """Say why there are no digits, in words that are true of this picture."""
        if any(mark.is_wide and mark.height > 2 * SHORTEST * mark.pen for mark in self.marks):
            return (
                "has marks, but none shaped like a single digit. If its digits touch, write them "
                "with gaps between; words and letters are not read."
            )
        return "shows no handwriting that could be found: use a dark pen, mid-page, or crop closer."


def search(source: Source, as_symbol: bool = False) -> Search:
    """With `as_symbol`, the one row holds one mark, made of all the writing."""
    name = "The picture" if isinstance(source, np.ndarray) else str(source)
    grey = _opened(source, 2 * SEARCH_SIDE)
    if grey.ndim != 2 or grey.dtype != np.uint8 or not grey.size:
        raise ValueError(f"{name} is {grey.dtype} of shape {grey.shape}: pass a 2-D uint8 array.")
    found = _run_stages(name, grey, as_symbol)
    if max(grey.shape) > SEARCH_SIDE and (box := _around_tiny_writing(found)) is not None:
        grey = _opened(source, DETAIL_SIDE)
        (top, left), (bottom, right) = (box * grey.shape).astype(int)
        closer = _run_stages(name, grey[top : bottom + 1, left : right + 1], as_symbol)
        return closer if closer.rows else found
    return found


def _opened(source: Source, longest_side: int) -> np.ndarray:
    return source if isinstance(source, np.ndarray) else open_grey(source, longest_side)


def _run_stages(name: str, grey: np.ndarray, as_symbol: bool) -> Search:
    picture = _at_working_size(grey)
    dark_on_light = light.with_dark_ink(picture)
    pen = light.measure_pen(dark_on_light)
    evened, paper = light.even_out(dark_on_light, light.WINDOW * pen)
    with_lines = on_the_page(evened, pen)
    ink = remove_lines(with_lines, only_from_edges=as_symbol)
    marks = join_pieces(find_pieces(ink))
    written = [mark for mark in marks if not is_an_edge(mark, paper)]
    if as_symbol:  # which may be solid, or a drawing
        return Search(name, picture, evened, marks, _as_one(written))
    likely = keep_rows(written)
    known = with_lines > ink
    for mark in sum(likely, []):
        known[mark.box] |= mark.mask
    rows = [row for row in likely if is_writing(row, evened, known)]
    return Search(name, picture, evened, marks, rows, has_dropped_a_row=rows != likely)


def _around_tiny_writing(found: Search) -> np.ndarray | None:
    """The corners of what needs a closer look, as shares of the picture's height and width."""
    tiny = [mark for mark in found.marks if mark.height < TINY]
    if not tiny or any(height_of(row) >= TINY for row in found.rows):
        return None
    main, weights = _boldest(tiny), light.centrality(found.picture.shape)
    central = [mark for mark in found.marks if weights[tuple(mark.points[0])] > MARGIN]
    similar = [mark for mark in central if alike(mark, main)]
    corners = merge([main, *similar, *sum(found.rows, [])]).corners
    margin = 2 * TINY + np.ptp(corners, axis=0) / 4
    return ((corners + [-margin, margin]) / found.picture.shape).clip(0, 1)


def _boldest(marks: list[Mark]) -> Mark:
    weights = light.centrality(marks[0].ink.shape)
    return max(marks, key=lambda mark: weights[tuple(mark.points.T)].sum() * mark.darkness**2)


def _at_working_size(grey: np.ndarray) -> np.ndarray:
    scale = np.clip(max(grey.shape), SMALLEST_SIDE, SEARCH_SIDE) / max(grey.shape)
    height, width = (max(FEWEST_PIXELS, round(n * scale)) for n in grey.shape)
    return np.array(Image.fromarray(grey).resize((width, height), Image.Resampling.BICUBIC))


def _as_one(marks: list[Mark]) -> list[Row]:
    """Merge the boldest mark with the others by the same pen, but for specks and edges."""
    if not marks:
        return []
    main = _boldest(marks)
    parts = [
        mark
        for mark in marks
        if mark is not main and same_pen(mark, main) and not mark.touches_edge
        and np.abs(mark.middle - main.middle).max() < main.length + FARTHEST * mark.length
    ]  # fmt: skip
    symbol = merge([main, *parts])
    return [[symbol]] if symbol.length >= FEWEST_PIXELS else []
