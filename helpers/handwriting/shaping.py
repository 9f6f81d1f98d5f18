"""Stage 7: do to one mark what MNIST's makers did to theirs, after matching their pens."""

import numpy as np
from scipy import ndimage
from skimage import morphology, transform

from helpers import framing

SIDE = 4 * framing.BOX


def shape_like_mnist(mask: np.ndarray) -> dict[str, np.ndarray]:
    """Return a titled uint8 picture of each step. The last is what a network reads."""
    scale = SIDE / max(mask.shape)
    size = np.maximum(1, np.round(np.multiply(mask.shape, scale)))
    radius = framing.PEN * SIDE / 2
    # When shrinking, a trace of ink must count, or a fine line would vanish.
    shape = transform.resize(mask.astype(float), size, order=1) > min(0.5, scale / 2)
    shape = np.pad(shape, int(radius) + 1)
    # Going over the middle of each stroke with MNIST's pen leaves a solid symbol solid.
    thick = shape | (ndimage.distance_transform_edt(~morphology.skeletonize(shape)) <= radius)
    box = framing.fit(thick)
    return {
        "Cropped": 255 * mask.astype(np.uint8),
        "MNIST's thickness": 255 * framing.crop(thick).astype(np.uint8),
        "Fitted to 20x20": box,
        "Centred by mass": framing.centre(box),
    }


def as_mnist(mask: np.ndarray) -> np.ndarray:
    return shape_like_mnist(mask)["Centred by mass"]
