"""Pixels on either usual scale, 0 to 255 or 0 to 1, as bytes."""

from collections.abc import Callable

import numpy as np

PIXELS = 28 * 28
ROUNDING = 0.001


def white_of(values: np.ndarray) -> int:
    return 255 if (values > 1 + ROUNDING).any() else 1


def to_bytes(values: np.ndarray, white: int, place: Callable[[int, int], str]) -> np.ndarray:
    """Scale rows of pixels to 0-255, or name the `place` of the first that is no pixel."""
    if values.dtype == np.uint8:
        return values * np.uint8(255 // white)
    good = (values >= 0) & (values <= white + ROUNDING)
    if white == 255 and values.dtype.kind == "f":
        with np.errstate(invalid="ignore"):  # Infinity is refused already.
            good &= np.abs(values - np.rint(values)) <= ROUNDING
    if not good.all():
        row, column = np.argwhere(~good)[0]
        found = "no number" if np.isnan(values[row, column]) else f"{values[row, column]:g}"
        raise ValueError(
            f"{place(row, column)} holds {found}: make the pixels all whole numbers from 0 to "
            "255, or all fractions from 0 to 1."
        )
    return np.rint(values * (255 / white)).astype(np.uint8)
