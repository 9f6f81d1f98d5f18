"""Stage 6: tell writing from things. Writing is even strokes, with bare paper around them."""

import numpy as np
from scipy import ndimage
from skimage import morphology

from helpers.handwriting.marks import Mark
from helpers.handwriting.rows import Row

AROUND = 0.5  # in digit heights: how much of the ground is looked at
BLUR = 2  # pixels: how far a stroke's edge spreads, beyond a quarter of its width
BUSIEST_GROUND = 0.35  # the darkest tenth of the ground, as a share of the ink's darkness
MOST_SWELL = 2.5  # a stroke's wide parts, over its narrow parts
MOST_FADE = 3  # an outline's sharp parts, over its soft parts


def is_writing(row: Row, evened: np.ndarray, known: np.ndarray) -> bool:
    """Judge a row by its median mark. `known` ink, such as ruling, is no part of the ground."""
    measures = [_unevenness(mark, evened, known) for mark in row]
    return bool(np.all(np.median(measures, axis=0) < (BUSIEST_GROUND, MOST_SWELL, MOST_FADE)))


def _unevenness(mark: Mark, evened: np.ndarray, known: np.ndarray) -> tuple[float, float, float]:
    """Return how busy the ground is, how much the strokes swell, and how much their edges fade."""
    reach = int(AROUND * mark.height)
    around = tuple(slice(max(0, start - reach), end + reach) for start, end in mark.corners.T)
    is_ground = ndimage.distance_transform_edt(~known[around]) > BLUR + mark.pen / 4
    ground = np.quantile(evened[around][is_ground], 0.9) if is_ground.any() else 0
    depth = ndimage.distance_transform_edt(np.pad(mark.mask, 1))[1:-1, 1:-1]
    sharpness = ndimage.gaussian_gradient_magnitude(evened[around], sigma=0.7)
    outline = np.argwhere(depth == 1) + mark.corners[0] - [part.start for part in around]
    return (
        ground / mark.darkness,
        _spread(depth[morphology.skeletonize(mark.mask)]),
        _spread(sharpness[tuple(outline.T)]),
    )


def _spread(values: np.ndarray) -> float:
    low, high = np.quantile(values, [0.25, 0.9])
    return high / low if low else np.inf
