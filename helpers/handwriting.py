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

SEARCH_SIDE = 900  # ink is looked for at this size at most,
SMALLEST_SIDE = 112  # and this size at least
DETAIL_SIDE = 4100  # pixels kept in reserve, for a closer look at tiny writing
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
    flat, paper = _flatten_lighting(picture)
    ink = _erase_ruling(flat)
    pieces = _find_pieces(ink, paper)
    if len(pieces) > MOST_MARKS:
        raise ValueError(f"{name} has over {MOST_MARKS:,} marks: crop it to the handwriting.")
    marks = _drop_strays(_join(pieces), ink, as_one)

    # Tiny writing has lost its detail by now, so start again from just that part of the picture.
    scale = max(grey.shape) / max(picture.shape)
    if marks and scale > 1.5 and (size := max(map(_length, marks))) < 40:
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
        if _length(mark) * min(scale, 1) >= 7 and (as_one or _could_be_digit(mark))
    ]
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
    return sheet, [points] if as_one else _in_reading_order(_separate(marks))


def _rim_tone(picture: np.ndarray) -> float:
    """Guess what lies beyond the picture. Corners count most: a digit seldom reaches them."""
    rim = np.r_[picture[0], picture[-1], picture[:, 0], picture[:, -1]]
    corners = picture[[0, 0, -1, -1], [0, -1, 0, -1]]
    return float(np.median(np.r_[rim, corners.repeat(len(rim) // 4)]))


def _measure_pen(picture: np.ndarray) -> tuple[bool, int]:
    """Return whether the ink is dark, and a width in pixels that no stroke exceeds.

    Ink is whatever is thin: darker, or lighter, than the pixels on both sides of it. Halving the
    picture again and again finds pens of any width, and ignores shadows and the page's edge.
    """
    paper = _rim_tone(picture)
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
        evidence.append(votes / max(level.size) ** 0.5 * (1 if max(level.size) > 12 else 0.02))
        level = level.reduce(2)
    darker, lighter = np.transpose(evidence)
    # The holes of a fat 6 are thin too; bright paper settles a close vote.
    is_bright = max(paper, np.median(picture[::4, ::4])) > picture.mean() + 5
    is_dark = darker.sum() * (4 if is_bright else 1) >= lighter.sum()
    lead = (darker - lighter).clip(0) if is_dark else lighter - darker
    coarsest = np.flatnonzero(lead >= 0.2 * lead.max())[-1]
    return is_dark, max(7 * 2**coarsest, max(picture.shape) // 25) | 1


def _flatten_lighting(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how much each pixel stands out from the paper, and the paper's brightness: 0 to 1."""
    from scipy import ndimage

    is_dark, width = _measure_pen(picture)
    page = ndimage.gaussian_filter(picture if is_dark else 255 - picture, 0.7, output=np.float32)
    # Closing paints over anything dark and narrow, which leaves the bare paper with its shadows.
    rim, tone = width // 2 + 1, _rim_tone(page)
    padded = np.pad(page, rim, "edge")
    padded[padded < 0.45 * tone] = tone  # shadows carry on past the edge; strokes do not
    padded[rim:-rim, rim:-rim] = page
    paper = ndimage.grey_closing(padded, width)[rim:-rim, rim:-rim]
    brightest = max(paper.max(), 100)
    ink = (paper - page) / np.maximum(paper, brightest / 2)
    # The faintest quarter of the picture is surely bare, and shows how grainy the paper is.
    low, quarter = np.percentile(ink.ravel()[::7], [5, 25])
    grain = 4 * (quarter - low)
    ink = (ink - quarter - grain).clip(0)
    return ink * (ink.max() > grain), paper / max(paper.max(), 1)


def _erase_ruling(ink: np.ndarray) -> np.ndarray:
    """Take away the printed lines of ruled or squared paper, leaving the ink that crosses them."""
    ruling = np.maximum(_ruling_across(ink), _ruling_across(ink.T).T)
    if not ruling.any():
        return ink
    left = np.where(ink > 1.5 * ruling, ink, (ink - 1.1 * ruling) / (1 - ruling.clip(0, 0.5)))
    # Erasing is never perfect, so whatever is far fainter than the lines goes with them.
    return left * (left > 0.35 * np.median(ruling[ruling > 0]))


def _ruling_across(ink: np.ndarray) -> np.ndarray:
    """Return the darkness of the printed lines that run from left to right."""
    from scipy import ndimage

    side, darkest = max(ink.shape), ink.max()
    stride, reach = side // 200 + 1, 4 + side // 100
    sample = ink[:, ::stride]  # a long line shows just as well in every few columns
    height, width = sample.shape
    visible = _visible(ink)
    shortest = min(0.9 * width, 0.4 * side / stride)
    spread = ndimage.maximum_filter1d(sample, 3, axis=0)
    columns, ruling, found, traits = np.arange(width), np.zeros_like(sample), [], []
    for slope, path in _likely_lines(sample > visible, stride, shortest / 2):
        rows = (path + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1)
        strip, inside = spread[rows, columns], (path >= 0) & (path < height)
        darkness = strip[reach - 4 : reach + 5].max(0) * inside
        covered = darkness > visible
        run = int(np.clip(inside.sum(), shortest / 3, shortest)) or 1
        if np.convolve(covered, np.ones(run), "valid").max() < 0.9 * run:
            continue
        tone = np.sort(darkness[covered])[covered.sum() // 3]
        if np.median((strip[:, covered] > tone / 2).sum(0)) > 5 + side / 80:
            continue  # too thick for print
        # A running median follows a line that fades or bends, but not a stroke that crosses it.
        window = width // 6 | 1
        padded = np.pad(strip, ((0, 0), (window, window)), "reflect")
        line = ndimage.median_filter(padded.ravel(), window).reshape(padded.shape)
        line = line[:, window:-window].clip(0, 1.2 * tone)
        found.append((rows, line))
        traits.append((slope, covered[inside].mean(), covered.mean() > 0.93, tone / darkest))
    # A digit has straight strokes too. Printed lines come in families of much the same length,
    # or else run from edge to edge, and are paler than the pen or have others for company.
    slopes, lengths, endless, tones = np.reshape(traits, (-1, 4)).T
    for i, (rows, line) in enumerate(found):
        family = lengths[abs(slopes - slopes[i]) < 0.1]
        belongs = len(family) >= 4 and lengths[i] > 0.8 * np.median(family)
        if belongs or (endless[i] and (tones[i] < 0.7 or len(found) > 5)):
            ruling[rows, columns] = np.maximum(ruling[rows, columns], line)
    return ruling.repeat(stride, axis=1)[:, : ink.shape[1]]


def _likely_lines(mask: np.ndarray, stride: int, least: float) -> list[tuple[float, np.ndarray]]:
    """A Hough transform: return the slope, and row in each column, of lines through many pixels."""
    height, width = mask.shape
    y, x = np.nonzero(mask)
    skip = len(y) // 8000 + 1
    across = (np.arange(width) - width / 2) * stride
    margin = width * stride  # room for lines that enter from above or below
    y, x = y[::skip] + margin, across[x[::skip]]
    slopes = np.linspace(-0.6, 0.6, margin // 16 * 2 + 3)
    bands = (height + 2 * margin) // 4 + 1
    votes = np.array([np.bincount(((y - s * x) / 4).astype(int), minlength=bands) for s in slopes])
    best, slope = votes.max(0) * skip, slopes[votes.argmax(0)]
    peaks = (best > least) & (best >= np.roll(best, 1)) & (best > np.roll(best, -1))
    return [
        (slope[band], (4 * band + 2 + slope[band] * across).astype(int) - margin)
        for band in np.flatnonzero(peaks)
    ]


def _visible(ink: np.ndarray) -> float:
    return max(0.15 * ink.max(), FAINTEST_INK / 3)


def _find_pieces(ink: np.ndarray, paper: np.ndarray) -> list[Mark]:
    """Return each connected piece of ink that is about as dark as the main writing."""
    pieces = _connected(ink > _visible(ink))
    pieces = [piece for piece in pieces if not _is_surroundings(piece, ink, paper)]
    if not pieces:
        return []
    main = ink[tuple(max(pieces, key=lambda piece: _prominence(piece, ink)).T)]
    pen = np.average(main, weights=main**4)
    if pen < FAINTEST_INK:
        return []
    wanted = np.zeros(ink.shape, bool)
    wanted[tuple(np.concatenate(pieces).T)] = True
    pieces = _connected(wanted & (ink > 0.33 * pen))
    return [piece for piece in pieces if ink[tuple(piece.T)].max() > 0.5 * pen]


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
    contact = _edge_contact(piece, ink) / _length(piece)
    hugs_rim = contact > 0.3 and _off_centre(piece, ink) > 0.36
    is_corner = contact > 0.6 and _is_solid(piece, 0.2)
    return is_desk_grain or is_page_edge or is_soft or hugs_rim or is_corner


def _is_solid(mark: Mark, fatness: float) -> bool:
    """Does the mark fill this share of a square, with no hole or hollow as a digit would have?"""
    from scipy.spatial import ConvexHull

    if min(_extent(mark)) < 3 or len(mark) < fatness * _length(mark) ** 2:
        return False
    return len(mark) > 0.88 * ConvexHull(mark, qhull_options="QJ").volume


def _off_centre(mark: Mark, ink: np.ndarray) -> float:
    """Return how near the mark comes to the middle of the picture (0), from its edge (0.5)."""
    return abs(mark / ink.shape - 0.5).max(1).min()


def _edge_contact(mark: Mark, ink: np.ndarray) -> int:
    return int(((mark == 0) | (mark + 1 == ink.shape)).sum())


def _prominence(mark: Mark, ink: np.ndarray) -> float:
    """People photograph what they mean: long, dark, near the middle and clear of the edge."""
    weight = (0.55 - _off_centre(mark, ink)) * (0.15 if _edge_contact(mark, ink) else 1)
    return weight * _length(mark) * ink[tuple(mark.T)].mean() ** 2 * len(mark) ** 0.25


def _join(pieces: list[Mark]) -> list[Mark]:
    """Join the pieces that make one digit, such as a 5 and its bar, closest first."""
    from scipy.spatial import KDTree

    if len(pieces) < 2:
        return pieces
    outlines = [piece[:: len(piece) // 400 + 1] for piece in pieces]
    centres = np.array([piece.mean(0) for piece in pieces])
    _, neighbours = KDTree(centres).query(centres, min(len(pieces), 7))
    lengths = np.array([_length(piece) for piece in pieces])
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
        if _length(both) < 1.6 * whole or gap < 0.08 * min(_length(both), 3 * whole):
            marks[a], boxes[a] = np.concatenate([marks[a], marks.pop(b)]), both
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


def _drop_strays(marks: list[Mark], ink: np.ndarray, as_one: bool) -> list[Mark]:
    """Keep the marks that are about the size of the most prominent one."""
    if not marks:
        return []
    main = max(marks, key=lambda m: _prominence(m, ink) / (1 if _could_be_digit(m) else 9))
    size, height, pen = _length(main), _extent(main)[0], ink[tuple(main.T)].mean()
    outskirts = 0.2 if _edge_contact(main, ink) else 0.47
    if _off_centre(main, ink) > outskirts and size < min(ink.shape) / 2:
        return []  # a crease or a line, poking into an empty page

    def belongs(mark: Mark) -> bool:
        if _edge_contact(mark, ink) and not as_one:
            is_pale = ink[tuple(mark.T)].mean() < 0.65 * pen  # strays gather at the edges
            return not is_pale and 0.6 < _extent(mark)[0] / height < 1.5
        return (0.12 if as_one else 0.35) <= _length(mark) / size <= 4

    return list(filter(belongs, marks))


def _separate(marks: list[Mark]) -> list[Mark]:
    """Cut two digits that touch where there is least ink, if others show how wide one should be."""
    usual = np.median([_extent(mark) for mark in marks], axis=0)
    digits = []
    for mark in marks:
        height, width = _extent(mark)
        if width > max(1.35 * height, 1.35 * usual[0], 1.8 * usual[1]):
            columns = mark[:, 1] - mark[:, 1].min()
            cut = width // 3 + np.bincount(columns)[width // 3 : -width // 3].argmin()
            digits += [mark[columns < cut], mark[columns >= cut]]
        else:
            digits.append(mark)
    return digits


def _could_be_digit(mark: Mark) -> bool:
    """Rule out dashes, underlines and solid blots."""
    height, width = _extent(mark)
    return height >= 8 and width < 2.5 * height and not _is_solid(mark, 0.48)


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
    shortcut = 1.1 if pixels.size > SEARCH_SIDE**2 else None  # average whole blocks first
    return np.array(Image.fromarray(pixels).resize((width, height), method, reducing_gap=shortcut))


def _extent(mark: Mark) -> np.ndarray:
    return np.array([np.ptp(mark[:, 0]), np.ptp(mark[:, 1])]) + 1


def _length(mark: Mark) -> int:
    return int(_extent(mark).max())
