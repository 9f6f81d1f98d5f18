"""From a photo, scan or drawing to digits that look like MNIST's.

SciPy and scikit-image are imported where they are used, so that importing this module is quick.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from helpers.pictures import open_grey

Source = str | Path | np.ndarray
Steps = dict[str, np.ndarray]
Mark = np.ndarray  # the (row, column) of each inked pixel of a stroke or a digit

SEARCH_SIDE = 1024  # ink is looked for at this size at most,
SMALLEST_SIDE = 112  # and this size at least
DETAIL_SIDE = 4000  # pixels kept in reserve, for a closer look at tiny writing
FAINTEST_INK = 0.05  # as a share of the paper's brightness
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
    flat = _flatten_lighting(picture)
    ink = _erase_ruling(flat)
    pieces = _find_pieces(ink)
    if len(pieces) > MOST_MARKS:
        raise ValueError(f"{name} has over {MOST_MARKS:,} marks: crop it to the handwriting.")
    marks = _drop_strays(_join(pieces), ink, as_one)

    scale = max(grey.shape) / max(picture.shape)
    if marks and scale > 1.5 and (size := max(map(_length, marks))) < 40:
        points = np.concatenate(marks)
        corners = [points.min(0) - 2 * size, points.max(0) + 2 * size]
        (top, left), (bottom, right) = (scale * np.maximum(corners, 0)).astype(int)
        closer = grey[top:bottom, left:right]
        if max(closer.shape) < 0.7 * max(grey.shape):
            try:
                return _search(closer, as_one)
            except ValueError:
                marks = []

    marks = [mark for mark in marks if _length(mark) >= 8 and (as_one or _could_be_digit(mark))]
    if not marks:
        raise ValueError(
            f"{name} shows no handwriting: write larger, with a dark pen on plain paper."
        )
    points = np.concatenate(marks)
    kept = np.zeros_like(picture)
    kept[tuple(points.T)] = 255
    sheet = {
        "Upright and grey": picture,
        "Lighting flattened": (255 * flat / flat.max()).astype(np.uint8),
        "Lines and specks dropped": kept,
    }
    return sheet, [points] if as_one else _in_reading_order(marks)


def _measure_pen(picture: np.ndarray) -> tuple[bool, int]:
    """Return whether the ink is dark, and a width in pixels that no stroke exceeds.

    Ink is whatever is thin: darker, or lighter, than the pixels on both sides of it. Halving the
    picture again and again finds pens of any width, and ignores shadows and the page's edge.
    """
    paper = np.median(np.r_[picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    level, evidence = Image.fromarray(picture), []
    while max(level.size) >= 6:
        pixels = np.pad(np.asarray(level, np.float32), 2, constant_values=paper)
        votes = np.zeros(2)
        for view in (pixels, pixels.T):
            before, here, after = view[:-4], view[2:-2], view[4:]
            for side, by in enumerate(
                (np.minimum(before, after) - here, here - np.maximum(before, after))
            ):
                votes[side] += np.square(np.square(by.clip(0))).sum()
        # At the coarsest sizes a page on a desk looks like a dot, so they only break ties.
        evidence.append(votes * (1 if max(level.size) > 20 else 0.02))
        level = level.reduce(2)
    darker, lighter = np.transpose(evidence)
    is_dark = darker.sum() >= lighter.sum()
    lead = (darker - lighter) * (1 if is_dark else -1)
    coarsest = np.flatnonzero(lead >= 0.2 * lead.max())[-1]
    return is_dark, max(6 * 2**coarsest, max(picture.shape) // 25) | 1


def _flatten_lighting(picture: np.ndarray) -> np.ndarray:
    """Return how much each pixel stands out from the paper around it, from 0 to 1."""
    from scipy import ndimage

    is_dark, width = _measure_pen(picture)
    page = ndimage.gaussian_filter(picture if is_dark else 255 - picture, 0.7, output=np.float32)
    # Closing paints over anything dark and narrow, which leaves the bare paper with its shadows.
    paper = ndimage.grey_closing(page, width)
    brightest = max(paper.max(), 1)
    ink = (paper - page) / np.maximum(paper, brightest / 2)
    on_page = paper >= 0.3 * brightest
    if not on_page.any():
        return ink
    low, middle = np.percentile(ink[on_page][::3], [10, 40])
    grain = 4 * (middle - low)
    return (ink - middle - grain).clip(0) * on_page


def _erase_ruling(ink: np.ndarray) -> np.ndarray:
    """Subtract the printed lines of ruled or squared paper, leaving the ink that crosses them."""
    ruling = np.maximum(_lines_across(ink), _lines_across(ink.T).T)
    left = (ink - 1.15 * ruling).clip(0)
    # Erasing is never perfect, so whatever is far fainter than the lines goes with them.
    return left * (left > 0.3 * np.median(ruling[ruling > 0])) if ruling.any() else ink


def _lines_across(ink: np.ndarray) -> np.ndarray:
    """Return the darkness of the printed lines that run left to right, within 35 degrees."""
    from scipy import ndimage

    height, width = ink.shape
    lines = np.zeros_like(ink)
    shortest = min(0.9 * width, 0.4 * max(ink.shape))
    visible = max(0.15 * ink.max(), FAINTEST_INK / 3)
    y, x = np.nonzero(ink > visible)
    if len(y) < shortest or min(ink.shape) < 32:
        return lines
    # A Hough transform: pixels vote for each (slope, band of 4 rows) that they could lie on.
    voters = np.random.RandomState(0).randint(len(y), size=min(len(y), 12 * max(ink.shape)))
    slopes = np.linspace(-0.7, 0.7, width // 12 * 2 + 1)
    bands = (y[voters] - np.outer(slopes, x[voters] - width / 2) + width).astype(int) // 4
    votes = np.array([np.bincount(b, minlength=(height + 2 * width) // 4 + 1) for b in bands])
    best = votes.max(0) * len(y) / len(voters)
    peaks = np.flatnonzero((best == ndimage.maximum_filter1d(best, 3)) & (best > shortest))

    columns, reach = np.arange(width), max(5, max(ink.shape) // 100)
    spread = np.maximum(ink, np.maximum(np.roll(ink, 1, 0), np.roll(ink, -1, 0)))
    found = []
    for band in peaks:
        centre = 4 * band + 2 - width + slopes[votes[:, band].argmax()] * (columns - width / 2)
        rows = (centre.astype(int) + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1)
        strip = spread[rows, columns]
        inside = (centre >= 0) & (centre < height)
        covered = (strip[reach - 3 : reach + 4].max(0) > visible) & inside
        if covered.sum() < shortest / 2:
            continue
        # A running median follows a line that fades or bends, but not a stroke that crosses it.
        window = width // 6 * 2 + 1
        padded = np.pad(strip, ((0, 0), (window, window)), "reflect")
        line = ndimage.median_filter(padded.ravel(), window).reshape(padded.shape)
        line = line[:, window:-window]
        runs = ndimage.uniform_filter1d(covered.astype(float), int(shortest), mode="constant")
        spans = covered.sum() > 0.93 * inside.sum()
        is_thin = np.median((line > line.max() / 2).sum(0)) <= 3 + max(ink.shape) / 30
        if is_thin and (spans or runs.max() > 0.9):
            found.append((rows, line, spans))
    # A digit has straight strokes too, but only a few, and they stop short of the edges.
    spanning = sum(spans for *_, spans in found)
    for rows, line, spans in found:
        if len(found) > 4 or (spans and (spanning > 1 or np.median(line.max(0)) < 0.7 * ink.max())):
            lines[rows, columns] = np.maximum(lines[rows, columns], line)
    return lines


def _find_pieces(ink: np.ndarray) -> list[Mark]:
    """Return each connected piece of ink that is about as dark as the main writing."""
    pieces = _connected(ink > max(0.15 * ink.max(), FAINTEST_INK / 3))
    pieces = [piece for piece in pieces if not _is_surroundings(piece, ink)]
    if not pieces:
        return []
    main = ink[tuple(max(pieces, key=lambda piece: _prominence(piece, ink)).T)]
    pen = np.average(main, weights=main**4)
    if pen < FAINTEST_INK:
        return []
    wanted = np.zeros(ink.shape, bool)
    wanted[tuple(np.concatenate(pieces).T)] = True
    pieces = _connected(wanted & (ink > 0.36 * pen))
    return [piece for piece in pieces if ink[tuple(piece.T)].max() > 0.5 * pen]


def _connected(mask: np.ndarray) -> list[Mark]:
    from scipy import ndimage

    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    labels[np.bincount(labels.ravel())[labels] < 5] = 0
    return [np.transpose(at) for at in ndimage.value_indices(labels, ignore_value=0).values()]


def _is_surroundings(piece: Mark, ink: np.ndarray) -> bool:
    """Is this a strip of desk along the picture's edge, or a soft shadow reaching in from it?"""
    contact = _edge_contact(piece, ink)
    if not contact:
        return False
    reaches_in = (abs(piece / ink.shape - 0.5).max(1) < 0.38).any()
    darkness = ink[tuple(piece.T)]
    step = max(3, max(ink.shape) // 70)
    nearby = [ink[tuple(np.maximum(piece - move, 0).T)] for move in ((step, 0), (0, step))]
    is_soft = abs(darkness - nearby).max() < 0.35 * darkness.max()
    return is_soft or (not reaches_in and contact > 0.3 * _length(piece))


def _edge_contact(mark: Mark, ink: np.ndarray) -> int:
    return int(((mark == 0) | (mark + 1 == ink.shape)).sum())


def _prominence(mark: Mark, ink: np.ndarray) -> float:
    """People photograph what they mean: long, dark, near the middle and clear of the edge."""
    off_centre = abs(mark.mean(0) / ink.shape - 0.5).max()
    weight = (0.55 - off_centre) * (0.15 if _edge_contact(mark, ink) else 1)
    return weight * _length(mark) * ink[tuple(mark.T)].mean() ** 2 * len(mark) ** 0.25


def _join(pieces: list[Mark]) -> list[Mark]:
    """Join the pieces that make one digit, such as a 5 and its bar, closest first."""
    from scipy.spatial import KDTree

    if len(pieces) < 2:
        return pieces
    outlines = [piece[:: len(piece) // 600 + 1] for piece in pieces]
    centres = np.array([piece.mean(0) for piece in pieces])
    _, neighbours = KDTree(centres).query(centres, min(len(pieces), 7))
    gaps = []
    for one, others in enumerate(neighbours):
        tree = KDTree(outlines[one])
        gaps += [(tree.query(outlines[other])[0].min(), one, other) for other in others[1:]]
    owner = np.arange(len(pieces))
    marks = dict(enumerate(pieces))
    for gap, one, other in 2 * sorted(gaps):  # twice, since a mark that has grown reaches further
        a, b = owner[one], owner[other]
        if a != b and gap <= _widest_gap(marks[a], marks[b]):
            marks[a] = np.concatenate([marks[a], marks.pop(b)])
            owner[owner == b] = a
    return list(marks.values())


def _widest_gap(a: Mark, b: Mark) -> float:
    """How far apart may these two be, and still be parts of one digit?"""
    sizes = np.array([_extent(a), _extent(b)])
    both = _extent(np.concatenate([a, b]))
    (short, narrow), (tall, _) = sizes.min(0), sizes.max(0)
    stacked = sizes[:, 1].sum() - both[1] > 0.6 * narrow
    small, large = sorted(sizes.max(1))
    if short > 0.68 * both[0]:  # side by side, and each as tall as a digit
        return 0.08 * tall * stacked
    if both[1] > 1.4 * both[0] and both[1] > 1.5 * large:
        return 0.1 * small
    if short > 0.6 * tall:  # two halves of a digit, unless they are as tall as two digits
        return large * (0.35 if stacked and both[0] < 1.8 * both[1] else 0.15)
    is_bar = sizes[sizes[:, 0].argmin(), 1] > 1.5 * short
    return min(small, large * (0.3 if stacked or is_bar else 0.2))


def _drop_strays(marks: list[Mark], ink: np.ndarray, as_one: bool) -> list[Mark]:
    """Keep the marks that are about the size of the most prominent one."""
    if not marks:
        return []
    size = _length(max(marks, key=lambda m: _prominence(m, ink) / (1 if _could_be_digit(m) else 9)))
    smallest = size * (0.12 if as_one else 0.35)
    return [
        mark
        for mark in marks
        if smallest <= _length(mark) <= size * (1.5 if _edge_contact(mark, ink) else 4)
    ]


def _could_be_digit(mark: Mark) -> bool:
    """Rule out dashes, underlines and solid blots."""
    height, width = _extent(mark)
    return width < 2.5 * height and not (len(mark) > 0.7 * height * width and width > 0.6 * height)


def _in_reading_order(marks: list[Mark]) -> list[Mark]:
    """Grow each row from the left, one neighbour at a time, so that rows may slope."""
    centres = np.array([(mark.min(0) + mark.max(0)) / 2 for mark in marks])
    height = np.median([_extent(mark)[0] for mark in marks])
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


def _prepare(mark: Mark) -> Steps:
    """Do to one digit what MNIST's makers did to theirs, after matching their pens."""
    from scipy import ndimage
    from skimage.morphology import skeletonize

    crop = np.zeros(_extent(mark), np.uint8)
    crop[tuple((mark - mark.min(0)).T)] = 255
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
        "First digit, cropped": crop,
        "MNIST's thickness": thick,
        "Fitted to 20x20": box,
        "Centred by mass": np.pad(box, [(4 + n, 4 - n) for n in shift]),
    }


def _resize(pixels: np.ndarray, longest_side: int) -> np.ndarray:
    scale = longest_side / max(pixels.shape)
    height, width = (max(1, round(n * scale)) for n in pixels.shape)
    method = Image.Resampling.BICUBIC if scale > 1 else Image.Resampling.HAMMING
    return np.array(Image.fromarray(pixels).resize((width, height), method))


def _extent(mark: Mark) -> np.ndarray:
    return np.ptp(mark, axis=0) + 1


def _length(mark: Mark) -> int:
    return int(_extent(mark).max())
