"""From a photo, scan or drawing to digits that look like MNIST's.

`ink` tells the ink from the paper, and `marks` groups it into digits. Here and in those two, SciPy
and scikit-image are imported where they are used, so that a chapter starts quickly.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from helpers.handwriting.ink import erase_ruling, even_out_lighting
from helpers.handwriting.marks import (
    Mark,
    could_be_digit,
    cut_pairs,
    drop_strays,
    extent,
    find_pieces,
    in_reading_order,
    is_shadow,
    join_pieces,
    length,
    mask_of,
)
from helpers.pictures import open_grey

Source = str | Path | np.ndarray
Steps = dict[str, np.ndarray]

SEARCH_SIDE = 900  # ink is looked for at this size at most,
SMALLEST_SIDE = 112  # and this size at least
DETAIL_SIDE = 4100  # pixels kept in reserve, for a closer look at tiny writing
STROKE_WIDTH = 0.13  # MNIST's, as a share of the digit's height
MOST_MARKS = 2000


def find_digits(source: Source) -> np.ndarray:
    """Return the digits in a picture file or 2-D uint8 array: (n, 28, 28), in reading order."""
    _, digits = _search(source)
    return np.stack([_prepare(digit)["Centred by mass"] for digit in digits])


def find_symbol(source: Source) -> np.ndarray:
    """Return all the ink in the picture as one (28, 28) symbol, prepared as a digit would be."""
    _, (symbol,) = _search(source, as_one=True)
    return _prepare(symbol)["Centred by mass"]


def steps(source: Source) -> Steps:
    """Return a titled uint8 picture of each step: the whole sheet's, then the first digit's."""
    sheet, digits = _search(source)
    return sheet | _prepare(digits[0])


def _search(source: Source, as_one: bool = False) -> tuple[Steps, list[Mark]]:
    name = "The picture" if isinstance(source, np.ndarray) else source
    grey = source if isinstance(source, np.ndarray) else open_grey(source, DETAIL_SIDE)
    if grey.ndim != 2 or grey.dtype != np.uint8 or not grey.size:
        raise ValueError(f"{name} is {grey.dtype} of shape {grey.shape}: pass a 2-D uint8 array.")
    picture = _resize(grey, np.clip(max(grey.shape), SMALLEST_SIDE, SEARCH_SIDE))
    flat, paper = even_out_lighting(picture)
    ink = erase_ruling(flat)
    pieces = find_pieces(ink, paper)
    if len(pieces) > MOST_MARKS:
        raise ValueError(f"{name} has over {MOST_MARKS:,} marks: crop it to the handwriting.")
    marks = drop_strays(join_pieces(pieces), ink, as_one)

    # Tiny writing has lost its detail by now, so start again from just that part of the picture.
    scale = max(grey.shape) / max(picture.shape)
    if marks and scale > 1.5 and (size := max(map(length, marks))) < 40:
        points = np.concatenate(marks)
        corners = [points.min(0) - 2 * size, points.max(0) + 2 * size]
        (top, left), (bottom, right) = (scale * np.maximum(corners, 0)).astype(int)
        closer = grey[top:bottom, left:right]
        if max(closer.shape) < 0.7 * max(grey.shape):
            try:
                return _search(closer, as_one)
            except ValueError:  # only dust; refuse below, under the file's name
                marks = []

    marks = [
        mark
        for mark in marks
        if length(mark) * min(scale, 1) >= 7 and (as_one or could_be_digit(mark))
    ]
    # Among other writing, a mark that looks like a shadow is more likely a 1 at the edge.
    if all(is_shadow(mark, flat, paper) for mark in marks):
        raise ValueError(
            f"{name} shows no handwriting: write larger, with a dark pen on plain paper."
        )
    points = np.concatenate(marks)
    sheet = {
        "Upright and grey": picture,
        "Lighting evened out": (255 * flat / flat.max()).astype(np.uint8),
        "Lines and specks dropped": 255 * mask_of(points, ink.shape).astype(np.uint8),
    }
    return sheet, [points] if as_one else in_reading_order(cut_pairs(marks))


def _prepare(mark: Mark) -> Steps:
    """Do to one digit what MNIST's makers did to theirs, after matching their pens."""
    from scipy import ndimage
    from skimage.morphology import skeletonize

    crop = 255 * mask_of(mark - mark.min(0), tuple(extent(mark))).astype(np.uint8)
    side = 80
    # When shrinking, any trace of ink counts, or a fine line would vanish.
    shape = np.pad(_resize(crop, side) > min(127, 60 * side / max(crop.shape)), 8)
    skeleton = skeletonize(shape)
    wanted = STROKE_WIDTH * side
    # A stroke's width is its area over its length. Thinning is gentle, to spare solid symbols.
    grow = max((wanted - shape.sum() / (1.15 * max(skeleton.sum(), 1))) / 2, -2)
    distance = ndimage.distance_transform_edt
    stroke = distance(~shape) <= grow if grow >= 0 else distance(shape) > -grow
    stroke |= distance(~skeleton) <= 0.4 * wanted
    thick = 255 * stroke[ndimage.find_objects(stroke.astype(int))[0]].astype(np.uint8)
    fitted = _resize(thick, 20)
    box = np.pad(fitted, [((20 - n) // 2, (21 - n) // 2) for n in fitted.shape])
    shift = np.round(9.9 - np.array(ndimage.center_of_mass(box))).clip(-4, 4).astype(int)
    return {
        "Cropped": crop,
        "MNIST's thickness": thick,
        "Fitted to 20x20": box,
        "Centred by mass": np.pad(box, [(4 + n, 4 - n) for n in shift]),
    }


def _resize(pixels: np.ndarray, longest_side: int) -> np.ndarray:
    scale = longest_side / max(pixels.shape)
    height, width = (max(1, round(n * scale)) for n in pixels.shape)
    method = Image.Resampling.BICUBIC if scale > 1 else Image.Resampling.HAMMING
    shortcut = 1.1 if pixels.size > SEARCH_SIDE**2 else None  # average whole blocks first
    return np.array(Image.fromarray(pixels).resize((width, height), method, reducing_gap=shortcut))
