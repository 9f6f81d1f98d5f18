"""Synthetic phone photos of handwriting, written with MNIST's test digits, for the tests."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage.morphology import skeletonize

SIZE, LARGE = (800, 600), (4000, 3000)
CLUTTER = [
    "clean", "pen", "finger", "shadow", "ruled", "squared", "spiral", "underline", "frame",
    "wood", "gravel", "pale desk", "specks", "chalk",
]  # fmt: skip
LAYOUTS = ["ddddd", "ddddd", "dd.ddd", "dd,ddd", "dd ddd", "ddd | ddd", "d"]


@dataclass
class Scene:
    photo: np.ndarray
    text: str
    originals: np.ndarray  # the MNIST images that were traced


def scene(images, labels, clutter, layout, seed):
    """Photograph `layout`, with a random one of `images` for each d. An empty one is a blank."""
    random = np.random.default_rng(seed)
    chosen = random.choice(len(labels), layout.count("d"))
    height, pen = random.uniform(45, 75), random.uniform(2.5, 5)
    ink, (left, right, bottom) = write(images[chosen], layout, height, pen, random)
    ink *= random.uniform(0.35, 0.9)
    if clutter == "underline":
        y = bottom + random.uniform(0, 0.25) * height
        ink = np.maximum(ink, ink.max() * _line([left - 20, y, right + 20, y + 3], round(pen)))
    printed = _printed(clutter, random)
    page = ndimage.rotate(
        (1 - ink) * (1 - printed), random.uniform(-6, 6), reshape=False, order=1, mode="nearest"
    )
    if clutter == "chalk":
        page = 1.2 - page
    text = layout.replace("d", "{}").format(*labels[chosen])
    return Scene(photograph(_surround(page, clutter, random), random), text, images[chosen])


def from_afar(images, labels, clutter, layout, seed):
    """A 12-megapixel photo in which the digits are only 25 to 50 pixels tall."""
    random = np.random.default_rng(seed)
    chosen = random.choice(len(labels), layout.count("d"))
    height, top, left = random.integers((25, 900, 1100), (50, 1500, 2100))
    ink, _ = write(images[chosen], layout, height, height / 12, random)
    photo = np.array(Image.fromarray(scene(images, labels, clutter, "", seed).photo).resize(LARGE))
    part = photo[top : top + SIZE[1], left : left + SIZE[0]]
    part[:] = part * (1 - ink) + ink * (220 if clutter == "chalk" else part / 4)
    return Scene(photo, layout.replace("d", "{}").format(*labels[chosen]), images[chosen])


def thing(seed):
    """A photo of no writing: a mottled object lying on a table, and its shadow."""
    random = np.random.default_rng(seed)
    y, x = np.ogrid[-160:160, -120:120]
    grain = ndimage.gaussian_filter(random.normal(size=(320, 240)), random.uniform(3, 12))
    grain /= grain.std()
    body = np.hypot(x / random.uniform(15, 60), y / random.uniform(50, 110)) < 1 + 0.1 * grain
    shadow = ndimage.gaussian_filter(np.roll(body, 8, (0, 1)).astype(float), 6)
    tones = (random.uniform(0.3, 0.8) + 0.2 * grain).clip(0, 1)
    return photograph(np.where(body, tones, 1 - 0.3 * shadow), random)


def write(images, layout, height, pen, random):
    """Trace MNIST's digits with a pen. Return the ink, and the last row's left, right and foot."""
    paths = Image.new("L", SIZE)
    draw, digits, rows = ImageDraw.Draw(paths), iter(images), layout.split(" | ")
    for number, row in enumerate(rows):
        x = left = SIZE[0] / 2 - 0.45 * height * len(row) + random.uniform(-40, 40)
        foot = SIZE[1] / 2 + height * (1.7 * number - 0.85 * len(rows) + 1.35)
        for character in row:
            if character == "d":
                path = _traced(next(digits), height * random.uniform(0.9, 1.1))
                paths.paste(255, (int(x), int(foot - path.height + random.normal(0, 2))), path)
                x += path.width
            elif character == ".":
                draw.circle((x, foot - 2), 1, fill=255)
            elif character == ",":
                draw.line([x + 2, foot - 0.08 * height, x - 4, foot + 0.22 * height], 255)
            else:
                x += 1.2 * height
            x += pen + height * random.uniform(0.2, 0.4)
    if not paths.getbbox():
        return np.zeros(SIZE[::-1], np.float32), (left, x, foot)
    distance = ndimage.distance_transform_edt(np.array(paths) == 0)
    return (pen / 2 + 0.5 - distance).clip(0, 1).astype(np.float32), (left, x, foot)


def photograph(page, random):
    """Light the page unevenly, and add the blur and the noise of a camera."""
    y, x = np.ogrid[0 : 1 : page.shape[0] * 1j, 0 : 1 : page.shape[1] * 1j]
    light = random.uniform(150, 235) * (
        1 - random.uniform(0, 0.3) * x - random.uniform(0, 0.15) * y
    )
    photo = ndimage.gaussian_filter(page * light, random.uniform(0.5, 1))
    return (
        (photo + random.normal(0, random.uniform(1, 4), page.shape)).clip(0, 255).astype(np.uint8)
    )


def _traced(image, height):
    large = Image.fromarray(image).resize((round(1.5 * height),) * 2, Image.Resampling.BICUBIC)
    ink, core = np.array(large) > 100, np.array(large) > 200
    # The eye of a small loop is grey, not blank. Taken for ink, it would turn a 6 into a C.
    eyes, _ = ndimage.label(ndimage.binary_fill_holes(core) & ~core)
    path = Image.fromarray(skeletonize(ink & np.isin(eyes, [0, *eyes[~ink]])))
    return path.crop(path.getbbox())


def _drawn(method, *arguments, **options):
    picture = Image.new("L", SIZE)
    getattr(ImageDraw.Draw(picture), method)(*arguments, **options)
    return np.array(picture, np.float32) / 255


def _line(points, width):
    return _drawn("line", points, fill=255, width=width)


def _printed(clutter, random):
    y, x = np.ogrid[: SIZE[1], : SIZE[0]]
    spacing, tone = random.integers(30, 60), random.uniform(0.12, 0.3)
    if clutter == "squared":
        return tone * ((y % spacing < 2) | (x % spacing < 2))
    if clutter in ("ruled", "spiral"):
        return tone * ((y % spacing < 2) | (abs(x - 110.5) < 1))
    return 0


def _surround(page, clutter, random):
    y, x = np.ogrid[: SIZE[1], : SIZE[0]]
    side = random.choice([-1, 1])
    quad = np.array([(90, 70), (710, 70), (730, 530), (70, 530)]) + random.uniform(-30, 30, (4, 2))
    outline = quad.ravel().tolist()
    if clutter in ("pen", "finger"):
        tip = [400 + side * random.uniform(100, 300), random.uniform(440, 480)]
        ends = [*tip, tip[0] + side * random.uniform(0, 300), 700]
        if clutter == "pen" and random.random() < 0.6:
            ends = [400 + side * random.uniform(290, 350), 130, 400 + side * 320, 470]
        width, tone = (random.integers(12, 26), 0.85) if clutter == "pen" else (55, 0.4)
        return page * (1 - tone * _line(ends, int(width)))
    if clutter == "shadow":
        tip = random.uniform(0.2, 0.8, 2) * SIZE
        bearing = np.angle((x - tip[0] + 1j * (y - tip[1])) * np.exp(1j * random.uniform(0, 7)))
        shade = (abs(bearing) < random.uniform(0.2, 1.6)).astype(np.float32)
        return page * (
            1 - random.uniform(0.2, 0.6) * ndimage.gaussian_filter(shade, random.uniform(0.5, 4))
        )
    if clutter == "spiral":
        wide, tall = random.uniform(35, 65), random.uniform(22, 36)
        for top in range(10, SIZE[1], int(tall) + 16):
            page = page * (
                1 - 0.8 * _drawn("arc", [15, top, 15 + wide, top + tall], 130, 410, 255, 4)
            )
    if clutter == "frame":
        return page * (
            1 - 0.5 * _drawn("polygon", outline, outline=255, width=int(random.integers(4, 16)))
        )
    if clutter == "specks":
        for left, top, size in random.integers((0, 0, 1), (*SIZE, 4), (25, 3)):
            page[top : top + size, left : left + size] *= 0.4
    if clutter in ("wood", "gravel", "pale desk"):
        blur, level, spread = {
            "wood": ((2, 30), 0.35, 0.08),
            "gravel": (3, 0.4, 0.15),
            "pale desk": (1, 0.9, 0.01),
        }[clutter]
        grain = ndimage.gaussian_filter(random.normal(size=page.shape), blur)
        desk = (level + spread * grain / grain.std()) * (
            1 - 0.4 * _line([*(quad[1:] + 2).ravel()], 6)
        )
        return np.where(_drawn("polygon", outline, fill=255), page, desk)
    return page
