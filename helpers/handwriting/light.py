"""Stage 1: even out the light, which leaves how far each pixel stands out from the paper."""

import numpy as np
from scipy import ndimage
from skimage import filters, transform

THUMBNAIL = 160  # pixels across, which is enough to tell chalk from ink
WIDEST_PEN = 1 / 5  # as a share of the picture's longer side
DIMMEST = 1 / 3  # of the brightest paper; dividing by less would magnify the noise
WINDOW = 3  # in stroke widths: anything wider is paper, a shadow or an object


def with_dark_ink(grey: np.ndarray) -> np.ndarray:
    """Return the picture from 0 to 1, inverted if it shows light strokes on a dark ground."""
    step = max(1, max(grey.shape) // THUMBNAIL)
    small = grey[::step, ::step].copy()
    # A picture cropped to a 1 is mostly ink, so its ground is taken to carry on at either side.
    side = max(small.shape) // 2 | 1
    wider = np.pad(small, [(0, 0), (side, side)], constant_values=np.median(small[:, [0, -1]]))
    ground = filters.rank.median(wider, np.ones((side, side), bool))[:, side:-side]
    weights = centrality(small.shape)
    is_dim = np.average(ground, weights=weights) < 128
    is_chalk = is_dim and np.sum(weights * (small - ground.astype(float)) ** 3) > 0
    return filters.gaussian((255 - grey if is_chalk else grey) / np.float32(255), sigma=0.7)


def measure_pen(picture: np.ndarray) -> float:
    """Return the stroke width: the window that paints out the most ink for its size."""
    half = transform.downscale_local_mean(picture[1:, 1:], 2)[:-1, :-1]
    weights = centrality(half.shape) ** 2
    widths = np.unique(np.geomspace(3, WIDEST_PEN * max(half.shape), 7).astype(int) | 1)
    found = [np.sum(weights * even_out(half, width)[0] ** 3) / width for width in widths]
    return 2 * widths[np.argmax(found)]


def even_out(picture: np.ndarray, window: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the ink, from 0 (as bright as the paper around it) to 1 (black), and the paper."""
    # Closing paints over whatever is dark and narrow, which leaves the bare paper and its shadows.
    paper = ndimage.grey_closing(picture, size=int(window) | 1)
    return (paper - picture) / np.maximum(paper, DIMMEST * paper.max() + 1 / 255), paper


def centrality(shape: tuple[int, ...]) -> np.ndarray:
    """People aim at what they mean: 1 in the middle of the picture, and nearly 0 at its edges."""
    return np.outer(np.hanning(shape[0] + 2)[1:-1], np.hanning(shape[1] + 2)[1:-1])
