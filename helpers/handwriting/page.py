"""Stage 2: find the page, which is smooth where a desk, a carpet or a cat has grain."""

import numpy as np
from scipy import ndimage
from skimage import filters, measure, transform

from helpers.handwriting.marks import Mark

# Darkness is a share of the paper's brightness.
ROUGHEST_PAPER = 0.12
FAINTEST_INK = 0.04, 0.08  # a stroke may fade to the first, if somewhere it reaches the second
ABOVE_GRAIN = 2.5  # ink is this many times as dark as the grain around it
STEP = 0.8  # beside an edge, one side is under this share as bright as the other
MOSTLY = 0.75  # and that is so along this share of it
PATCH = 2  # in stroke widths; grain is judged over five patches by five


def on_the_page(ink: np.ndarray, pen: float) -> np.ndarray:
    """Return the ink without the paper's grain, and without anything that is off the page."""
    patch = int(min(PATCH * pen, min(ink.shape)))
    whole = ink[: len(ink) // patch * patch, : ink.shape[1] // patch * patch]
    grain = measure.block_reduce(whole, patch, np.median)
    # Past the edges we suppose bare paper, or a digit that fills the picture is its own grain.
    grain = ndimage.median_filter(grain, size=5, mode="constant", cval=np.quantile(ink, 0.25))
    grain = ndimage.maximum_filter(grain, size=3)  # so that the desk takes the page's rim with it
    grain = transform.resize(grain, ink.shape, order=1)
    clear = (ink - ABOVE_GRAIN * grain) * (grain < ROUGHEST_PAPER)
    is_ink = filters.apply_hysteresis_threshold(clear, *FAINTEST_INK)
    return np.where(is_ink, ink - grain, 0)


def is_an_edge(mark: Mark, paper: np.ndarray) -> bool:
    """A page's edge can look like a 1, and a shadow's corner like a 7, but ink has the same paper
    on both sides."""
    moves = int(PATCH * mark.pen) * np.array([[(0, 1)], [(1, 0)], [(0, -1)], [(-1, 0)]])
    rows, columns = (mark.points + moves).clip(0, np.subtract(paper.shape, 1)).transpose(2, 0, 1)
    around = paper[rows, columns]
    return bool(np.mean(around.min(axis=0) < STEP * around.max(axis=0)) > MOSTLY)
