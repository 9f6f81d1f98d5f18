"""From a photo or scan to digits that look like MNIST's, and to what they say.

The stages are light, page, lines, marks, rows, strokes, shaping and reading, with a file for each.
"""

import numpy as np

from helpers.handwriting.reading import Predict, Reading, read_rows
from helpers.handwriting.search import Search, Source, search
from helpers.handwriting.shaping import as_mnist, shape_like_mnist


def read(source: Source, predict: Predict) -> Reading:
    """Read a picture with `predict`, which turns (n, 28, 28) pixels into probabilities."""
    return read_rows(search(source), predict)


def show(reading: Reading, name: str = "The picture") -> None:
    """Display the picture with each answer on it, and what was set aside."""
    from helpers.handwriting.showing import show_reading  # reading alone needs no matplotlib

    show_reading(reading, name)


def find_digits(source: Source) -> np.ndarray:
    """Return the digits in a picture file or 2-D uint8 array: (n, 28, 28), in reading order."""
    return np.array([as_mnist(mark.mask) for row in _written(search(source)).rows for mark in row])


def find_symbol(source: Source) -> np.ndarray:
    """Return all the ink in the picture as one (28, 28) symbol, prepared as a digit would be."""
    return as_mnist(_written(search(source, as_symbol=True)).rows[0][0].mask)


def steps(source: Source) -> dict[str, np.ndarray]:
    """Return a titled uint8 picture of each step: the whole sheet's, then the first digit's."""
    found = _written(search(source))
    kept = np.zeros_like(found.picture)
    for mark in sum(found.rows, []):
        kept[tuple(mark.points.T)] = 255
    return {
        "Upright and grey": found.picture,
        "Lighting evened out": (255 * found.evened / found.evened.max()).astype(np.uint8),
        "Lines and specks dropped": kept,
        **shape_like_mnist(found.rows[0][0].mask),
    }


def _written(found: Search) -> Search:
    if not found.rows:
        raise ValueError(f"{found.name} {found.nothing_found()}")
    return found
