"""A made-up phone photo of handwriting, drawn from pen paths that no net was trained on."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

Stroke = list[tuple[float, float]]


def _arc(x: float, y: float, across: float, down: float, start: int, end: int) -> Stroke:
    """Part of an ellipse around (x, y), in degrees clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 24)).tolist()
    return [(x + across * float(np.cos(a)), y + down * float(np.sin(a))) for a in angles]


# Each digit's pen strokes, as (x, y) points in a unit square with y running down.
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


def write_sheet(path: str | Path) -> str:
    """Save a synthetic photo of two rows of digits, and return them in reading order."""
    random = np.random.RandomState(0)
    width, height = 1600, 1200
    pen = Image.new("L", (width, height))
    draw = ImageDraw.Draw(pen)
    for row, digits in enumerate(SHEET_ROWS):
        for column, digit in enumerate(digits):
            corner = (170 + 260 * column, 290 + 400 * row - 12 * column) + random.normal(0, 9, 2)
            shape = random.uniform(190, 230) * (np.eye(2) + random.normal(0, 0.04, (2, 2)))
            for stroke in STROKES[int(digit)]:
                points = np.array(stroke)
                points += 0.012 * np.sin(9 * points[:, ::-1] + random.uniform(0, 7, 2))  # wobble
                draw.line((points @ shape + corner).ravel().tolist(), 235, width=6, joint="curve")
    for speck in random.uniform(0, (width, height), (25, 2)).tolist():
        draw.circle(speck, random.uniform(1, 3.5), fill=random.randint(80, 200))
    ink = np.array(pen.filter(ImageFilter.GaussianBlur(1.3)))[..., None] / 255
    y, x = np.mgrid[:height, :width]
    shadow = 0.19 * (1 + np.tanh((x + 0.6 * y - 1500) / 70))
    light = (1 - 0.15 * y / height - shadow)[..., None]
    photo = ((1 - ink) * (205, 201, 192) + ink * (35, 55, 140)) * light
    photo += random.normal(0, 3, (height, width, 1))
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(photo.clip(0, 255).astype(np.uint8)).save(path)
    return "".join(SHEET_ROWS)
