"""From ink to marks: which pixels are writing, which digit each is part of, and in what order."""

import numpy as np

from helpers.handwriting.ink import FAINTEST_INK, faintest_visible

Mark = np.ndarray  # the (row, column) of each inked pixel of a stroke or a digit


def find_pieces(ink: np.ndarray, paper: np.ndarray) -> list[Mark]:
    """Return each connected piece of ink that is about as dark as the main writing."""
    pieces = _connected(ink > faintest_visible(ink))
    pieces = [piece for piece in pieces if not _is_surroundings(piece, ink, paper)]
    # A long shadow would swallow the writing beside it. A shorter one may be a digit's stroke.
    half = max(map(length, pieces), default=0) / 2
    if all(is_shadow(piece, ink, paper) for piece in pieces if length(piece) > half):
        pieces = [piece for piece in pieces if length(piece) <= half]
    if not pieces:
        return []
    main = ink[tuple(max(pieces, key=lambda piece: _prominence(piece, ink)).T)]
    pen = np.average(main, weights=main**4)
    if pen < FAINTEST_INK:
        return []
    wanted = mask_of(np.concatenate(pieces), ink.shape)
    pieces = _connected(wanted & (ink > 0.33 * pen))
    return [piece for piece in pieces if ink[tuple(piece.T)].max() > 0.5 * pen]


def join_pieces(pieces: list[Mark]) -> list[Mark]:
    """Join the pieces that make one digit, such as a 5 and its bar, closest first."""
    from scipy.spatial import KDTree

    if len(pieces) < 2:
        return pieces
    outlines = [piece[:: len(piece) // 400 + 1] for piece in pieces]
    centres = np.array([piece.mean(0) for piece in pieces])
    _, neighbours = KDTree(centres).query(centres, min(len(pieces), 7))
    lengths = np.array([length(piece) for piece in pieces])
    gaps = []
    for one, others in enumerate(neighbours):
        tree, reach = KDTree(outlines[one]), lengths.max() / 2
        for other in others[1:]:
            gap = tree.query(outlines[other], distance_upper_bound=reach)[0].min()
            gaps += [(gap, one, other)] if gap < reach else []
    # On a sheet of many digits most pieces are whole already, and show how large a digit is.
    large = lengths[lengths > 0.4 * np.average(lengths, weights=lengths)]
    whole = np.median(large) if len(large) >= 6 else np.inf
    owner = np.arange(len(pieces))
    marks = dict(enumerate(pieces))
    boxes = [np.array([piece.min(0), piece.max(0)]) for piece in pieces]
    for gap, one, other in 2 * sorted(gaps):  # twice, since a mark that has grown reaches further
        a, b = owner[one], owner[other]
        if a == b or gap > _widest_gap(boxes[a], boxes[b]):
            continue
        both = np.concatenate([boxes[a], boxes[b]])
        if length(both) < 1.6 * whole or gap < 0.08 * min(length(both), 3 * whole):
            marks[a], boxes[a] = np.concatenate([marks[a], marks.pop(b)]), both
            owner[owner == b] = a
    return list(marks.values())


def drop_strays(marks: list[Mark], ink: np.ndarray, as_one: bool) -> list[Mark]:
    """Keep the marks that are about the size of the most prominent one."""
    if not marks:
        return []
    main = max(marks, key=lambda m: _prominence(m, ink) / (1 if could_be_digit(m) else 9))
    size, height, pen = length(main), extent(main)[0], ink[tuple(main.T)].mean()
    outskirts = 0.2 if _edge_contact(main, ink) else 0.47
    if _off_centre(main, ink) > outskirts and size < min(ink.shape) / 2:
        return []  # a crease or a line, poking into an empty page

    def belongs(mark: Mark) -> bool:
        if _edge_contact(mark, ink) and not as_one:
            is_pale = ink[tuple(mark.T)].mean() < 0.65 * pen  # strays gather at the edges
            return not is_pale and 0.6 < extent(mark)[0] / height < 1.5
        return (0.12 if as_one else 0.35) <= length(mark) / size <= 4

    return list(filter(belongs, marks))


def could_be_digit(mark: Mark) -> bool:
    """Rule out dashes, underlines and solid blots."""
    height, width = extent(mark)
    return height >= 8 and width < 2.5 * height and not _is_solid(mark, 0.48)


def is_shadow(mark: Mark, ink: np.ndarray, paper: np.ndarray) -> bool:
    """Is this part of a hard-edged shadow, narrow or pointed enough to have passed for ink?

    A shadow comes in from elsewhere, has no hollow, and either tapers or goes right across.
    """
    margin = length(mark) // 4 + 5
    corner = (mark.min(0) - margin).clip(0)
    near = tuple(map(slice, corner, mark.max(0) + margin + 1))
    darkness = np.median(ink[tuple(mark.T)])
    if darkness < 0.2 * min(0.5, max(ink.max(), np.ptp(paper[near]))):
        return True  # crumbs, left where something far darker was divided out or dropped
    # Where a shadow widens it was taken for dim paper, so follow the mark's tone beyond the ink.
    contrast = ink[near] * paper[near].clip(0.5)
    page = (paper[near] - contrast) / _fading(paper, mark.mean(0))[near]
    inked = tuple((mark - corner).T)
    alike = abs(page - np.median(page[inked])) < 0.5 * np.median(contrast[inked])
    patch = max(_connected(alike), key=len, default=mark - corner)
    on_edge = patch[_at_edge(patch, page).any(1)]
    if not len(on_edge) or mask_of(patch, page.shape)[inked].mean() < 0.7:
        return False
    # A 1 can go right across too: in a narrow crop, or in a drawing, which is blacker than shade.
    may_be_one = 2 * ink.shape[1] < ink.shape[0] or darkness > 0.9
    ends = 2 if length(on_edge) > 0.8 * length(patch) else 1
    crosses = ends == 2 and not may_be_one
    if _is_solid(patch, 0):
        # A stroke comes in at its mean width, and a wedge at twice that.
        return crosses or len(on_edge) / ends > 1.5 * len(patch) / length(patch)
    # Or it lies around a corner: of the page, or of a shadow that covers most of it.
    rest = np.argwhere(~alike)
    return crosses and _hull_area(rest) < len(rest) + 0.1 * len(mark)


def cut_pairs(marks: list[Mark]) -> list[Mark]:
    """Cut two digits that touch where there is least ink, if others show how wide one should be."""
    usual = np.median([extent(mark) for mark in marks], axis=0)
    digits = []
    for mark in marks:
        height, width = extent(mark)
        if width > max(1.35 * height, 1.35 * usual[0], 1.8 * usual[1]):
            columns = mark[:, 1] - mark[:, 1].min()
            cut = width // 3 + np.bincount(columns)[width // 3 : -width // 3].argmin()
            digits += [mark[columns < cut], mark[columns >= cut]]
        else:
            digits.append(mark)
    return digits


def in_reading_order(marks: list[Mark]) -> list[Mark]:
    """Grow each row from the left, one neighbour at a time, so that rows may slope."""
    centres = np.array([(mark.min(0) + mark.max(0)) / 2 for mark in marks])
    height = np.median([extent(mark)[0] for mark in marks])
    # The page's tilt is the typical direction from a digit to its nearest neighbour on the right.
    down, across = np.moveaxis(centres - centres[:, None], 2, 0)
    distance = np.where(abs(down) < 0.6 * across, np.hypot(across, 2 * down), np.inf)
    pairs = [(i, row.argmin()) for i, row in enumerate(distance) if row.min() < np.inf]
    slopes = [down[pair] / across[pair] for pair in pairs]
    tilt = np.median(slopes) if 2 * len(slopes) >= len(marks) else 0
    y, x = centres[:, 0] - tilt * centres[:, 1], centres[:, 1] + tilt * centres[:, 0]
    rows: list[list[int]] = []
    for i in np.argsort(x).tolist():
        offsets = [abs(y[i] - y[row[-2:]].mean()) for row in rows]
        if offsets and min(offsets) < 0.7 * height:
            rows[np.argmin(offsets)].append(i)
        else:
            rows.append([i])
    return [marks[i] for row in sorted(rows, key=lambda row: y[row].mean()) for i in row]


def extent(mark: Mark) -> np.ndarray:
    """Return the mark's height and width."""
    return np.array([np.ptp(mark[:, 0]), np.ptp(mark[:, 1])]) + 1


def length(mark: Mark) -> int:
    """Return the mark's height or width, whichever is greater."""
    return int(extent(mark).max())


def mask_of(mark: Mark, shape: tuple[int, ...]) -> np.ndarray:
    """Return a picture of this shape that is true where the mark is."""
    mask = np.zeros(shape, bool)
    mask[tuple(mark.T)] = True
    return mask


def _connected(mask: np.ndarray) -> list[Mark]:
    from scipy import ndimage

    labels = ndimage.label(mask, np.ones((3, 3)))[0][mask]
    points = np.argwhere(mask)[labels.argsort(kind="stable")]
    ends = np.bincount(labels, minlength=1).cumsum()
    return [points[ends[i] : ends[i + 1]] for i in np.flatnonzero(np.diff(ends) >= 5)]


def _is_surroundings(piece: Mark, ink: np.ndarray, paper: np.ndarray) -> bool:
    """Is this the desk, the page's edge or a shadow, and not writing?"""

    def change(pixels: np.ndarray, step: int) -> np.ndarray:
        moves = step * np.array([[(0, 1)], [(1, 0)], [(0, -1)], [(-1, 0)]])
        around = (sample + moves).clip(0, np.subtract(ink.shape, 1))
        return abs(pixels[around[..., 0], around[..., 1]] - pixels[tuple(sample.T)]).max(0)

    sample = piece[:: len(piece) // 2000 + 1]
    darkness = ink[tuple(sample.T)].max()
    is_desk_grain = darkness < 0.25 and paper[tuple(sample.T)].mean() < 0.45
    outline = change(ink, 4) > 0.4 * darkness
    is_page_edge = (change(paper, 4) > max(0.4 * darkness, 0.1)).sum() > 0.25 * outline.sum()
    is_soft = change(ink, max(5, max(ink.shape) // 40)).max() < 0.33 * darkness
    contact = _edge_contact(piece, ink) / length(piece)
    hugs_rim = contact > 0.3 and _off_centre(piece, ink) > 0.36
    is_corner = contact > 0.6 and _is_solid(piece, 0.2)
    return is_desk_grain or is_page_edge or is_soft or hugs_rim or is_corner


def _fading(paper: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Return the light's steady fall across the page, as 1 at `centre`. Medians ignore shadows."""
    step = max(paper.shape) // 5  # the paper's estimate is terraced, so compare distant places
    coarse = np.log(paper[::step, ::step] + 0.01)
    down, across = (
        np.median(np.diff(coarse, axis=axis)) / step if coarse.shape[axis] > 1 else 0
        for axis in (0, 1)
    )
    y, x = np.ogrid[: paper.shape[0], : paper.shape[1]]
    return np.exp(down * (y - centre[0]) + across * (x - centre[1]))


def _is_solid(mark: Mark, fatness: float) -> bool:
    """Does the mark fill this share of a square, with no hole or hollow as a digit would have?"""
    if min(extent(mark)) < 3 or len(mark) < fatness * length(mark) ** 2:
        return False
    return len(mark) > 0.88 * _hull_area(mark)


def _hull_area(points: Mark) -> float:
    from scipy.spatial import ConvexHull

    return ConvexHull(points, qhull_options="QJ").volume if len(points) > 3 else 0


def _off_centre(mark: Mark, ink: np.ndarray) -> float:
    """Return how near the mark comes to the middle of the picture (0), from its edge (0.5)."""
    return abs(mark / ink.shape - 0.5).max(1).min()


def _at_edge(mark: Mark, ink: np.ndarray) -> np.ndarray:
    """Return, for each pixel's row and column, whether it is the picture's first or last."""
    return (mark == 0) | (mark + 1 == ink.shape)


def _edge_contact(mark: Mark, ink: np.ndarray) -> int:
    return int(_at_edge(mark, ink).sum())


def _prominence(mark: Mark, ink: np.ndarray) -> float:
    """People photograph what they mean: long, dark, near the middle and clear of the edge."""
    weight = (0.55 - _off_centre(mark, ink)) * (0.15 if _edge_contact(mark, ink) else 1)
    return weight * length(mark) * ink[tuple(mark.T)].mean() ** 2 * len(mark) ** 0.25


def _widest_gap(a: Mark, b: Mark) -> float:
    """How far apart may these two be, and still be parts of one digit?"""
    sizes = np.array([extent(a), extent(b)])
    both = extent(np.concatenate([a, b]))
    (short, narrow), (tall, _) = sizes.min(0), sizes.max(0)
    stacked = sizes[:, 1].sum() - both[1] > 0.6 * narrow
    small, large = sorted(sizes.max(1))
    if short > 0.68 * both[0]:  # side by side, and each as tall as a digit
        return tall * (0.08 * stacked or 0.06 * (both[1] < 0.85 * both[0]))
    if both[1] > 1.4 * both[0] and both[1] > 1.5 * large:
        return 0.1 * small
    if short > 0.6 * tall:  # two halves of a digit, unless they are as tall as two digits
        return large * (0.35 if stacked and both[0] < 1.8 * both[1] else 0.15)
    lesser = sizes[:, 0].argmin()
    is_bar = sizes[lesser, 1] > 1.5 * short
    is_above = (a, b)[lesser][:, 0].max() <= (b, a)[lesser][:, 0].min()
    reach = 0.5 if is_bar and is_above else 0.3 if is_bar or stacked else 0.2
    return min(small, reach * large)
