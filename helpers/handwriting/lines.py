"""Stage 3: remove long lines, such as ruling and underlines, and keep what crosses them."""

import numpy as np
from scipy import ndimage
from skimage import draw, measure, transform

from helpers.handwriting.marks import Mark, find_pieces

SHORTEST_LINE = 25  # in stroke widths
GAP = 4  # in stroke widths: a line carries on across a gap this wide
UNBROKEN = 0.95  # but this share of it is inked, or it is only the tops of some digits
LONG = 0.35  # a line runs for this share of the mark that it is in
MOST_STROKE = 4.5  # of a mark's length; even an 8 takes only about 3 lengths of stroke
CROSSING = 1.35  # ink this many times as dark as a line is not part of it


def remove_lines(ink: np.ndarray, only_from_edges: bool) -> np.ndarray:
    """A digit has straight strokes too, so lines are sought only in marks that sprawl."""
    ink = ink.copy()
    for mark in find_pieces(ink, core=0):
        sprawls = mark.is_wide or mark.stroke_length > MOST_STROKE * mark.length
        is_long = mark.length > SHORTEST_LINE * mark.pen
        if sprawls and is_long and (mark.touches_edge or not only_from_edges):
            ink[mark.box][_lines_in(mark, ink[mark.box])] = 0
    return ink


def _lines_in(mark: Mark, ink: np.ndarray) -> np.ndarray:
    # In a row of digits that touch, a stroke as long as the row is tall is no line.
    shortest = int(max(LONG * mark.length, 0 if mark.touches_edge else mark.height + mark.pen))
    tone = np.zeros_like(ink)
    segments = transform.probabilistic_hough_line(
        mark.mask,
        threshold=shortest // 4,
        line_length=shortest,
        line_gap=int(GAP * mark.pen),
        theta=np.linspace(-np.pi / 2, np.pi / 2, 360, endpoint=False),
        rng=0,
    )
    darkest_near = ndimage.maximum_filter(ink, size=3)
    for (left, top), (right, bottom) in segments:
        line = draw.line(top, left, bottom, right)
        if np.mean(darkest_near[line] > 0) > UNBROKEN:
            tone[line] = np.median(darkest_near[line])
    width = int(mark.pen) + 2 | 1
    on_line = mark.mask & (ink < CROSSING * ndimage.maximum_filter(tone, size=width))
    # Where a stroke goes in at one side of a line and out at the other, mend it.
    on_line &= ~ndimage.grey_closing(mark.mask & ~on_line, size=width + 2)
    left = measure.label(mark.mask & ~on_line)
    is_crumb = np.bincount(left.ravel())[left] < width**2
    return on_line | (mark.mask & is_crumb)
