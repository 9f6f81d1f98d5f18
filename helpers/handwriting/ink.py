"""From a grey picture to its ink: how far each pixel stands out from the paper, from 0 to 1."""

import numpy as np
from PIL import Image

FAINTEST_INK = 0.05  # as a share of the paper's brightness


def even_out_lighting(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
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
    depth = paper - page
    ink = depth / np.maximum(paper, brightest / 2)
    level, grain = _grain(ink)
    # Dividing by dim paper magnifies its grain, so ink must stand out before the division too.
    ink = (ink - level - grain).clip(0) * (depth > sum(_grain(depth)))
    return ink * (ink.max() > grain), paper / max(paper.max(), 1)


def erase_ruling(ink: np.ndarray) -> np.ndarray:
    """Take away the printed lines of ruled or squared paper, leaving the ink that crosses them."""
    ruling = np.maximum(_ruling_across(ink), _ruling_across(ink.T).T)
    if not ruling.any():
        return ink
    left = np.where(ink > 1.5 * ruling, ink, (ink - 1.1 * ruling) / (1 - ruling.clip(0, 0.5)))
    # Erasing is never perfect, so whatever is far fainter than the lines goes with them.
    return left * (left > 0.35 * np.median(ruling[ruling > 0]))


def faintest_visible(ink: np.ndarray) -> float:
    """Return the level below which ink is only the paper's grain."""
    return max(0.15 * ink.max(), FAINTEST_INK / 3)


def _grain(ink: np.ndarray) -> tuple[float, float]:
    """Return the level of bare paper and its spread, from the faintest quarter of the picture."""
    low, quarter = np.percentile(ink.ravel()[::7], [5, 25])
    return quarter, 4 * (quarter - low)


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


def _ruling_across(ink: np.ndarray) -> np.ndarray:
    """Return the darkness of the printed lines that run from left to right."""
    from scipy import ndimage

    side, darkest = max(ink.shape), ink.max()
    stride, reach = side // 200 + 1, 4 + side // 100
    sample = ink[:, ::stride]  # a long line shows just as well in every few columns
    height, width = sample.shape
    visible = faintest_visible(ink)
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
