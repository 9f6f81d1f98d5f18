"""Synthetic pictures of handwriting, as grey arrays, for the tests."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from helpers.synthetic import STROKES

FIVE_WITH_LOOSE_BAR = [STROKES[5][0], [(0.46, 0.07), (0.9, 0.03)]]
FOUR_IN_TWO_STROKES = [[(0.25, 0.06), (0.17, 0.56), (0.54, 0.55)], [(0.68, 0.07), (0.63, 0.95)]]


def write(rows, size=(640, 480), height=120, pen=4, pitch=(0.95, 1.5), strokes=STROKES):
    """Return the ink, from 0 to 1, of rows of digits written around the middle of the page."""
    page = Image.new("L", size)
    draw = ImageDraw.Draw(page)
    for y, row in enumerate(rows):
        for x, digit in enumerate(row):
            place = np.array([x - (len(row) - 1) / 2, y - (len(rows) - 1) / 2]) * pitch
            for stroke in strokes[int(digit)]:
                points = (np.array(stroke) - 0.5 + place) * height + np.divide(size, 2)
                draw.line(points.ravel().tolist(), 255, pen, joint="curve")
    return np.array(page, np.float32) / 255


def rule(ink, spacing=40, darkness=0.4, squared=False, width=2):
    """Print lines under the ink."""
    y, x = np.ogrid[: ink.shape[0], : ink.shape[1]]
    lines = ((y + 13) % spacing < width) | (squared & ((x + 7) % spacing < width))
    return 1 - (1 - ink) * (1 - darkness * lines.astype(np.float32))


def turn(ink, degrees):
    return np.array(Image.fromarray(ink).rotate(degrees, Image.Resampling.BILINEAR))


def photograph(ink, paper=200, darkness=0.8, shadow=0.0, noise=3, specks=0, desk=0.0, seed=0):
    """Light and photograph the page; `desk` is the share of each side that shows dark wood."""
    random = np.random.RandomState(seed)
    height, width = ink.shape
    y, x = np.ogrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    ink = ink.copy()
    for top, left, side in random.randint((0, 0, 2), (height, width, 6), (specks, 3)):
        ink[top : top + side, left : left + side] = 1
    page = paper * (1 - darkness * ink)
    if desk:
        off_page = np.maximum(abs(x - 0.5 + 0.06 * (y - 0.5)), abs(y - 0.5 - 0.06 * (x - 0.5)))
        wood = 55 + 60 * ndimage.gaussian_filter(random.randn(height, width), (1, 12))
        page = np.where(off_page > 0.5 - desk, wood, page)
    light = 1 - shadow * (1 + np.tanh((x + 0.5 * y - 0.8) * 30)) / 2
    photo = ndimage.gaussian_filter(page * light, 0.6) + random.normal(0, noise, ink.shape)
    return photo.clip(0, 255).astype(np.uint8)


SHADOWS = ["straight", "corner", "wedge", "band", "page edge", "page corner"]


def shade(kind, seed, size=(320, 240)):
    """Return the light, from 0 to 1, on a page with a hard-edged shadow or the desk showing."""
    random = np.random.RandomState(seed)
    y, x = np.ogrid[: size[1], : size[0]]
    left, top = random.uniform(0.1, 0.9, 2) * size
    angle = random.uniform(0, 2 * np.pi)
    along = (x - left) * np.cos(angle) + (y - top) * np.sin(angle)
    across = (y - top) * np.cos(angle) - (x - left) * np.sin(angle)
    bearing = abs(np.degrees(np.arctan2(across, along)))
    dark = {
        "straight": along > 0,
        "corner": bearing < random.uniform(25, 60),
        "wedge": bearing < random.uniform(2, 20),
        "band": abs(across) < random.uniform(0.01, 0.08) * max(size),
        "page edge": along > along.max() * random.uniform(0.5, 0.95),
        "page corner": bearing > random.uniform(40, 50),
    }[kind]
    edge = random.uniform(0.3, 3)
    return 1 - random.uniform(0.2, 0.85) * ndimage.gaussian_filter(dark.astype(np.float32), edge)
