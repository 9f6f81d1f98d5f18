"""Framing ink as MNIST's makers did, for photos and for drawings. It needs nothing but NumPy."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

SIDE, BOX = 28, 20  # MNIST's pictures, and the square that each digit was fitted into
PEN = 0.13  # MNIST's stroke width, as a share of the digit's size
# Strokes this close, across and down, are one digit: as shares of the larger stroke's size.
REACH = np.array([0.15, 0.3])


def crop(ink: np.ndarray) -> np.ndarray:
    """Cut away the blank rows and columns around the ink."""
    rows, columns = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def fit(ink: np.ndarray) -> np.ndarray:
    """Fit ink from 0 to 1 into a 20x20 uint8 picture, keeping its proportions."""
    ink = crop(ink)
    height, width = (max(1, round(n * BOX / max(ink.shape))) for n in ink.shape)
    small = _averaging(height, ink.shape[0]) @ ink @ _averaging(width, ink.shape[1]).T
    box = np.zeros((BOX, BOX), np.uint8)
    top, left = (BOX - height) // 2, (BOX - width) // 2
    box[top : top + height, left : left + width] = np.round(255 * small)
    return box


def centre(box: np.ndarray) -> np.ndarray:
    """Place a 20x20 picture in 28x28, with its centre of mass as near (14, 14) as it will go."""
    mass = np.array([box.sum(axis=1), box.sum(axis=0)]) @ np.arange(BOX) / max(box.sum(), 1)
    top, left = np.round(SIDE / 2 - mass).clip(0, SIDE - BOX).astype(int)
    picture = np.zeros((SIDE, SIDE), np.uint8)
    picture[top : top + BOX, left : left + BOX] = box
    return picture


def from_strokes(strokes: Sequence[ArrayLike], pen: float = PEN) -> np.ndarray:
    """Draw strokes of (x, y) points, of any size and anywhere, as one MNIST-style picture."""
    paths = [np.asarray(stroke, np.float32) for stroke in strokes]
    points = np.concatenate(paths)
    side = 2 * BOX
    radius = pen * side / 2
    scale = (side - 2 * radius) / (np.ptp(points, axis=0).max() or 1)
    # As complex numbers, a point is one number, and a distance is its absolute value.
    placed = [((path - points.min(axis=0)) * scale + radius) @ (1, 1j) for path in paths]
    starts = np.concatenate(placed)
    moves = np.concatenate([np.diff(path, append=path[-1]) for path in placed])
    middles = np.arange(side) + 0.5
    offsets = (middles + 1j * middles[:, None])[..., None] - starts
    along = (offsets * (moves.conj() / (abs(moves) ** 2 + 1e-9))).real.clip(0, 1)
    distance = abs(offsets - along * moves).min(axis=-1)
    return centre(fit((radius + 0.5 - distance).clip(0, 1)))


def from_drawing(strokes: Sequence[ArrayLike], smallest: float) -> np.ndarray:
    """Return a drawing's digits from left to right, (n, 28, 28), without dots under `smallest`."""
    groups: list[list[np.ndarray]] = []
    for stroke in strokes:
        group, apart = [np.asarray(stroke, float)], []
        for other in groups:
            if _are_close(np.concatenate(group), np.concatenate(other)):
                group += other
            else:
                apart.append(other)
        groups = [*apart, group]
    groups.sort(key=lambda group: np.concatenate(group)[:, 0].min())
    digits = [from_strokes(group) for group in groups if _size(np.concatenate(group)) >= smallest]
    return np.array(digits, np.uint8).reshape(-1, SIDE, SIDE)


def _averaging(new: int, old: int) -> np.ndarray:
    """The (new, old) matrix that gives each new pixel the mean of the old ones that it covers."""
    edges = np.linspace(0, old, new + 1)
    covered = (edges[:, None] - np.arange(old)).clip(0, 1)
    return np.diff(covered, axis=0) * new / old


def _size(points: np.ndarray) -> float:
    return np.ptp(points, axis=0).max()


def _are_close(one: np.ndarray, other: np.ndarray) -> bool:
    gap = np.maximum(one.min(axis=0) - other.max(axis=0), other.min(axis=0) - one.max(axis=0))
    return bool(np.all(gap <= REACH * max(_size(one), _size(other))))
