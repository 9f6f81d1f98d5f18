"""Made-up handwriting, drawn from pen paths: a phone photo to read, and pictures to train on."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from helpers.framing import from_strokes

Stroke = list[tuple[float, float]]


def _arc(
    x: float, y: float, across: float, down: float, start: float, end: float, points: int = 24
) -> Stroke:
    """Part of an ellipse around (x, y), in degrees clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, points)).tolist()
    return [(x + across * float(np.cos(a)), y + down * float(np.sin(a))) for a in angles]


# Each digit's pen strokes, as (x, y) points in a unit square with y running down.
# No network is trained on these, so that the photo is new to it.
STROKES: dict[int, list[Stroke]] = {
    0: [_arc(0.5, 0.5, 0.28, 0.45, -80, -450)],
    1: [[(0.56, 0.05), (0.51, 0.5), (0.45, 0.95)]],
    2: [[*_arc(0.48, 0.29, 0.25, 0.24, 195, 395), (0.2, 0.93), (0.5, 0.9), (0.84, 0.92)]],
    3: [_arc(0.46, 0.26, 0.26, 0.21, 205, 460) + _arc(0.46, 0.71, 0.3, 0.24, -95, 155)],
    4: [[(0.3, 0.06), (0.19, 0.58), (0.83, 0.55)], [(0.68, 0.07), (0.62, 0.95)]],
    5: [[(0.33, 0.08), *_arc(0.46, 0.68, 0.29, 0.27, -128, 150)], [(0.33, 0.08), (0.8, 0.05)]],
    6: [_arc(0.7, 0.68, 0.45, 0.63, -95, -180) + _arc(0.5, 0.72, 0.25, 0.23, 180, -170)],
    7: [[(0.19, 0.1), (0.79, 0.07), (0.58, 0.5), (0.43, 0.95)]],
    8: [_arc(0.52, 0.26, 0.22, 0.21, 90, 450) + _arc(0.49, 0.71, 0.26, 0.24, -85, -450)],
    9: [[*_arc(0.48, 0.28, 0.25, 0.22, -15, -375), (0.69, 0.55), (0.61, 0.95)]],
}
SHEET_ROWS = ("30719", "52846")

# Below, a stroke is a word whose pairs of figures are the x and y of its points, from 0 to 9.
# Ways of writing a digit that are rare in MNIST, which was collected in the United States.
STYLES = [
    (1, "156069"), (1, "246069"), (1, "177079"), (1, "06437069"), (1, "325059"),
    (1, "325059 2989"), (1, "235059 2989"),
    (7, "108039 2585"), (7, "108049 3484"), (7, "12108049 3585"),
    (4, "69601696"), (4, "79701484"), (4, "501696 6369"), (4, "401585 6269"),
    (9, "724020122444727077593918"), (9, "714021133454727668492918"),
]  # fmt: skip
# Letters and signs that look like no digit: A E F H K L M N R T U V W X + = #, boxes, a triangle.
SIGNS = [
    "195099 3676", "80202989 2474", "802029 2464", "2029 8089 2484", "2029 802589", "202989",
    "0910569099", "19108980", "2920607264243489", "0090 4049", "101739698780", "105990",
    "0029437990", "1089 8019", "0494 4049", "0393 0696", "3029 7069 0393 0696",
    "0090990900", "0191980801", "0292970702", "094099 0999",
]  # fmt: skip


def write_sheet(path: str | Path) -> str:
    """Save a synthetic photo of two rows of digits, and return them in reading order."""
    random = np.random.RandomState(0)
    _photograph(_write(SHEET_ROWS, random), path, random)
    return "".join(SHEET_ROWS)


def write_cluttered_sheet(path: str | Path) -> None:
    """Save a synthetic photo of 12.50 above 38X6, with an underline, and a pen lying beside."""
    random = np.random.RandomState(1)
    sheet = _write(("12.50", "38X6"), random)
    draw = ImageDraw.Draw(sheet)
    draw.line([150, 560, 1400, 515], 235, width=6)
    draw.line([1430, 720, 1530, 1150], 255, width=36)
    _photograph(sheet, path, random)


def _write(rows: tuple[str, ...], random: np.random.RandomState) -> Image.Image:
    shapes = {str(digit): strokes for digit, strokes in STROKES.items()}
    shapes["."] = [_arc(0.5, 0.92, 0.015, 0.015, 0, 360)]
    shapes["X"] = [[(0.2, 0.1), (0.8, 0.9)], [(0.8, 0.1), (0.2, 0.9)]]
    sheet = Image.new("L", (1600, 1200))
    draw = ImageDraw.Draw(sheet)
    for row, characters in enumerate(rows):
        for column, character in enumerate(characters):
            corner = (170 + 260 * column, 290 + 400 * row - 12 * column) + random.normal(0, 9, 2)
            shape = random.uniform(190, 230) * (np.eye(2) + random.normal(0, 0.04, (2, 2)))
            for stroke in shapes[character]:
                points = np.array(stroke)
                points += 0.012 * np.sin(9 * points[:, ::-1] + random.uniform(0, 7, 2))  # wobble
                draw.line((points @ shape + corner).ravel().tolist(), 235, width=6, joint="curve")
    return sheet


def _photograph(sheet: Image.Image, path: str | Path, random: np.random.RandomState) -> None:
    path, (width, height), draw = Path(path).expanduser(), sheet.size, ImageDraw.Draw(sheet)
    for speck in random.uniform(0, (width, height), (25, 2)).tolist():
        draw.circle(speck, random.uniform(1, 3.5), fill=random.randint(80, 200))
    ink = np.array(sheet.filter(ImageFilter.GaussianBlur(1.3)))[..., None] / 255
    y, x = np.mgrid[:height, :width]
    shadow = 0.19 * (1 + np.tanh((x + 0.6 * y - 1500) / 70))
    light = (1 - 0.15 * y / height - shadow)[..., None]
    photo = ((1 - ink) * (205, 201, 192) + ink * (35, 55, 140)) * light
    photo += random.normal(0, 3, (height, width, 1))
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(photo.clip(0, 255).astype(np.uint8)).save(path)


def other_styles(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return MNIST-style images and labels of digits in styles that MNIST lacks."""
    random = np.random.default_rng(seed)
    labels, shapes = zip(*(STYLES[i % len(STYLES)] for i in range(count)), strict=True)
    images = [_by_hand(_paths(shape), random) for shape in shapes]
    return np.array(images), np.array(labels, "uint8")


def scribbles(count: int, seed: int) -> np.ndarray:
    """Return MNIST-style images of marks that are no digit."""
    random = np.random.default_rng(seed)
    kinds = [_sign, _tangle, _sign, _hook, _touching_digits, _dashes]
    return np.array([_by_hand(kinds[i % len(kinds)](random), random) for i in range(count)])


def _paths(shape: str) -> list[np.ndarray]:
    return [np.array(list(word), int).reshape(-1, 2) / 9 for word in shape.split()]


def _by_hand(paths: list[np.ndarray], random: np.random.Generator) -> np.ndarray:
    """Draw the paths with an unsteady hand, a random slant and width, and a random pen."""
    slant = np.array([[random.uniform(0.7, 1.15), 0], [random.normal(-0.08, 0.12), 1]])
    phase = random.uniform(0, 2 * np.pi, 2)
    strokes = []
    for path in paths:
        path = path + random.normal(0, 0.025, path.shape)
        path = np.insert(path, range(1, len(path)), (path[1:] + path[:-1]) / 2, axis=0)
        strokes.append((path + 0.03 * np.sin(6 * path[:, ::-1] + phase)) @ slant)
    return from_strokes(strokes, pen=random.uniform(0.09, 0.16))


def _sign(random: np.random.Generator) -> list[np.ndarray]:
    return _paths(random.choice(SIGNS))


def _tangle(random: np.random.Generator) -> list[np.ndarray]:
    return [random.random((random.integers(7, 14), 2))]


def _hook(random: np.random.Generator) -> list[np.ndarray]:
    """An open, flattish loop, such as a ring of a spiral binding."""
    start = random.uniform(0, 360)
    end = start + random.uniform(140, 290)
    return [np.array(_arc(0, 0, 0.6, random.uniform(0.2, 0.45), start, end, points=9))]


def _touching_digits(random: np.random.Generator) -> list[np.ndarray]:
    shapes = [shape for label, shape in STYLES if label != 1]
    shapes += ["402215284968756240", "1240727419 1989", "11507244765918", "70202454765918"]
    left, right = random.choice(shapes, 2)
    return _paths(left) + [path + (0.65, 0) for path in _paths(right)]


def _dashes(random: np.random.Generator) -> list[np.ndarray]:
    """Flat streaks, such as wood grain or what is left of a ruled line."""
    streaks = range(random.integers(1, 5))
    return [random.random(2) + random.normal(0, (0.4, 0.04), (2, 2)) for _ in streaks]
