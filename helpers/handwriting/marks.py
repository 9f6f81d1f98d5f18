"""Stage 4: group the ink into marks, each of which may be a digit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage, sparse, spatial
from skimage import measure

CORE = 0.4  # a stroke is what is at least this dark, beside the darkest ink within NEAR
NEAR = 9  # pixels
SPECK = 6  # pixels
MOST_PIECES = 2000
WIDEST = 1.9  # no digit is this many times as wide as it is tall
SLENDER = 0.1  # a straight stroke is at most this share as broad as it is long
ALIKE = 2  # marks by one pen differ by less than this factor, in darkness and in stroke width
BREAK = 1.5  # in stroke widths: the gap that a pen leaves when it skips
LOOSE = 0.25  # in digit heights: how far off a loose stroke may be, such as the bar of a 5
PART = 0.65  # in digit heights: anything shorter is only part of a digit


@dataclass(frozen=True, eq=False)
class Mark:
    """Some inked pixels, as rows of (row, column), and the ink of the whole picture."""

    points: np.ndarray
    ink: np.ndarray

    @cached_property
    def corners(self) -> np.ndarray:
        """[[top, left], [bottom, right]]"""
        return np.array([self.points.min(axis=0), self.points.max(axis=0) + 1])

    @property
    def box(self) -> tuple[slice, ...]:
        return tuple(map(slice, *self.corners))

    @property
    def middle(self) -> np.ndarray:
        return self.corners.mean(axis=0)

    @property
    def height(self) -> int:
        return self.mask.shape[0]

    @property
    def width(self) -> int:
        return self.mask.shape[1]

    @property
    def length(self) -> int:
        return max(self.mask.shape)

    @property
    def is_wide(self) -> bool:
        return self.width > WIDEST * self.height

    @property
    def touches_edge(self) -> bool:
        return bool(np.any(self.corners == [(0, 0), self.ink.shape]))

    @cached_property
    def is_straight(self) -> bool:
        """Is it hardly broader than one stroke, whichever way it leans?"""
        breadth, length = np.sqrt(12 * np.linalg.eigvalsh(np.cov(self.points.T)).clip(0))
        return breadth < max(ALIKE * self.pen, SLENDER * length)

    @cached_property
    def mask(self) -> np.ndarray:
        mask = np.zeros(self.corners[1] - self.corners[0], bool)
        mask[tuple((self.points - self.corners[0]).T)] = True
        return mask

    @cached_property
    def darkness(self) -> float:
        return float(np.quantile(self.ink[tuple(self.points.T)], 0.8))

    @cached_property
    def stroke_length(self) -> float:
        return max(measure.perimeter(np.pad(self.mask, 1)) / 2, 1)

    @property
    def pen(self) -> float:
        """The stroke width: a stroke's area over its length."""
        return len(self.points) / self.stroke_length


def find_pieces(ink: np.ndarray, core: float = CORE) -> list[Mark]:
    """Return each connected piece of ink."""
    strokes = ink > core * ndimage.maximum_filter(ink, size=NEAR)
    regions = measure.regionprops(measure.label(strokes))
    pieces = [Mark(region.coords, ink) for region in regions if region.area > SPECK]
    return sorted(pieces, key=lambda piece: -len(piece.points))[:MOST_PIECES]


def join_pieces(pieces: list[Mark]) -> list[Mark]:
    """Join the pieces that make one digit."""
    if not pieces:
        return []
    starts, ends = np.array([piece.corners for piece in pieces]).swapaxes(0, 1)
    box_gaps = (starts[:, None] - ends).max(axis=2)
    reach = np.array([max(BREAK * piece.pen, LOOSE * piece.height) for piece in pieces])
    joined = np.maximum(box_gaps, box_gaps.T) < reach[:, None]
    for i, j in np.argwhere(joined):
        joined[i, j] = i != j and _belongs_to(pieces[i], pieces[j])
    count, owners = sparse.csgraph.connected_components(sparse.csr_array(joined), directed=False)
    return [merge([pieces[i] for i in np.flatnonzero(owners == n)]) for n in range(count)]


def merge(marks: list[Mark]) -> Mark:
    return Mark(np.concatenate([mark.points for mark in marks]), marks[0].ink)


def ratio(one: float, other: float) -> float:
    return max(one, other) / min(one, other)


def same_pen(one: Mark, other: Mark) -> bool:
    return ratio(one.darkness, other.darkness) < ALIKE and ratio(one.pen, other.pen) < ALIKE


def alike(one: Mark, other: Mark) -> bool:
    return ratio(one.height, other.height) < ALIKE and same_pen(one, other)


def _belongs_to(body: Mark, piece: Mark) -> bool:
    if piece.height > body.height or not same_pen(body, piece):
        return False
    both = np.ptp(np.concatenate([body.corners, piece.corners]), axis=0)
    is_part = piece.height < PART * both[0]
    if both[1] > (WIDEST if is_part else 1 - LOOSE) * both[0]:
        return False
    gap = spatial.KDTree(body.points).query(piece.points)[0].min()
    # What lies low down is a point, a comma or an underline, unless it all but touches.
    is_high = piece.middle[0] < body.corners[0, 0] + PART * body.height
    is_loose_stroke = is_part and is_high and LOOSE < piece.length / body.height < 1 + LOOSE
    return gap < (LOOSE * body.height if is_loose_stroke else 0) or gap < BREAK * body.pen
