import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from helpers.handwriting import find_digits, find_symbol, steps
from helpers.synthetic import write_sheet
from tests.support.paper import (
    FIVE_WITH_LOOSE_BAR,
    FOUR_IN_TWO_STROKES,
    SHADOWS,
    photograph,
    rule,
    shade,
    turn,
    write,
)

ROWS = ["30719", "52846"]
SHEET = write(ROWS, height=90)
BLANK = np.zeros_like(SHEET)


def drawing(digit, side=280, height=200, pen=18):
    return np.uint8(255 * write([str(digit)], (side, side), height, pen))


def features(digits):
    blurred = ndimage.gaussian_filter(digits.astype(float), (0, 1, 1)).reshape(len(digits), -1)
    return blurred / np.linalg.norm(blurred, axis=1, keepdims=True)


@cache
def templates():
    return features(np.concatenate([find_digits(drawing(digit)) for digit in range(10)]))


def read(source):
    """Name each digit after the clean drawing that it is most like."""
    return "".join(map(str, (features(find_digits(source)) @ templates().T).argmax(1)))


def test_the_synthetic_sheet(tmp_path):
    digits = write_sheet(tmp_path / "sheet.jpg")
    assert sorted(digits) == list("0123456789")
    assert read(tmp_path / "sheet.jpg") == digits


@pytest.mark.parametrize("pen", [2, 10, 24])
def test_any_pen_comes_out_like_mnist(pen):
    digits = find_digits(drawing(3, pen=pen))
    assert digits.shape == (1, 28, 28) and digits.dtype == np.uint8
    assert digits[0].any(1).sum() == 20
    assert np.allclose(ndimage.center_of_mass(digits[0]), 14, atol=0.7)
    assert 75 < digits.sum() / 255 < 125


SHEETS = {
    "shadow and specks": lambda: photograph(SHEET, shadow=0.55, specks=15),
    "pencil": lambda: photograph(SHEET, darkness=0.25, shadow=0.3),
    "dark paper": lambda: photograph(SHEET, paper=80),
    "white on black": lambda: 255 - photograph(SHEET),
    "ruled": lambda: photograph(turn(rule(SHEET, darkness=0.5), 4)),
    "pencil on squares": lambda: photograph(rule(0.5 * SHEET, darkness=0.3, squared=True)),
    "on a desk": lambda: photograph(SHEET, desk=0.1, shadow=0.3),
    "sloping up": lambda: photograph(turn(SHEET, 10)),
    "sloping down": lambda: photograph(turn(SHEET, -10)),
    "close together": lambda: photograph(write(ROWS, height=90, pitch=(0.8, 1.2))),
}


@pytest.mark.parametrize("kind", SHEETS)
def test_sheets_are_read_in_order(kind):
    assert read(SHEETS[kind]()) == "".join(ROWS)


def test_a_column_is_read_downwards():
    assert read(photograph(write(["1", "4", "1"], height=90))) == "141"


@pytest.mark.parametrize("digit", range(10))
def test_faint_small_scans(digit):
    ink = np.array(Image.fromarray(drawing(digit)).resize((32, 32), Image.Resampling.BOX)) / 255
    assert read(photograph(ink, paper=235, darkness=0.2, noise=2)) == str(digit)


@pytest.mark.parametrize("digit", range(10))
def test_a_digit_that_fills_the_frame(digit):
    ink = Image.fromarray(drawing(digit))
    assert read(255 - np.array(ink.crop(ink.getbbox()))) == str(digit)


def test_a_tiny_digit_in_48_megapixels(tmp_path):
    photo = Image.new("L", (8000, 6000), 190)
    photo.paste(30, (2000, 3500), Image.fromarray(drawing(5, 100, height=70, pen=5)))
    photo.save(tmp_path / "a.jpg")
    assert read(tmp_path / "a.jpg") == "5"


@pytest.mark.parametrize("digits", ["4", "5", "5445"])
def test_digits_in_two_strokes(digits):
    strokes = {4: FOUR_IN_TWO_STROKES, 5: FIVE_WITH_LOOSE_BAR}
    assert len(find_digits(photograph(write([digits], strokes=strokes)))) == len(digits)


@pytest.mark.parametrize("colour", ["red", "gold", "skyblue", "black", "white"])
def test_coloured_pen_on_paper_and_on_nothing(tmp_path, colour):
    for paper in [(0, 0, 0, 0), "white" if colour != "white" else "darkgreen"]:
        picture = Image.new("RGBA", (280, 280), paper)
        picture.paste(colour, mask=Image.fromarray(drawing(2)))
        picture.save(tmp_path / "a.png")
        assert read(tmp_path / "a.png") == "2"


BLANKS = {
    "white": lambda: np.full((280, 280), 255, np.uint8),
    "black": lambda: np.zeros((280, 280), np.uint8),
    "one pixel": lambda: np.zeros((1, 1), np.uint8),
    "one row": lambda: np.arange(5000).astype(np.uint8)[None],
    "noisy": lambda: photograph(BLANK, noise=12),
    "small and noisy": lambda: photograph(BLANK[:32, :32], noise=6),
    "shadow": lambda: photograph(BLANK, shadow=0.5),
    "specks": lambda: photograph(BLANK, specks=20),
    "ruled": lambda: photograph(rule(BLANK), shadow=0.3),
    "squared": lambda: photograph(turn(rule(BLANK, squared=True), 5)[40:-40, 40:-40]),
    "on a desk": lambda: photograph(BLANK, desk=0.2, shadow=0.3),
}


@pytest.mark.parametrize("kind", BLANKS)
def test_blanks_are_refused(kind):
    with pytest.raises(ValueError, match="no handwriting"):
        find_digits(BLANKS[kind]())


@pytest.mark.parametrize("kind", SHADOWS)
@pytest.mark.parametrize("seed", [1, 12, 25, 30, 49, 70, 110])
def test_hard_shadows_on_a_blank_page_are_refused(kind, seed):
    light = shade(kind, seed, [(320, 240), (240, 320), (200, 200)][seed % 4])
    with pytest.raises(ValueError, match="no handwriting"):
        find_digits(photograph(0 * light, paper=200 * light, seed=seed))


@pytest.mark.parametrize(
    ("kind", "seed"), [("corner", 1013), ("page corner", 1013), ("band", 2045)]
)
def test_hard_shadows_in_uneven_light_are_refused(kind, seed):
    light = shade(kind, seed, (240, 320)) * np.linspace(1, 0.8, 240)
    with pytest.raises(ValueError, match="no handwriting"):
        find_digits(photograph(0 * light, paper=140 * light, noise=4, seed=seed))


@pytest.mark.parametrize(("digit", "seed"), [("7", 527), ("1", 551), ("7", 587)])
def test_a_digit_beside_a_band_of_shadow(digit, seed):
    assert read(photograph(write([digit], (320, 240), 90), 200 * shade("band", seed))) == digit


def test_a_one_at_the_edge_is_no_shadow():
    one = write(["1"], (200, 200), height=160, pen=8)
    assert read(photograph(one[40:])) == "1"
    assert read(photograph(one[30:170, 75:125])) == "1"
    assert read(drawing(1, height=340)) == "1"
    assert read(photograph(write(["212"], (400, 200), 160, 8)[28:172])) == "212"


def test_a_refusal_names_the_file(tmp_path):
    Image.new("RGBA", (50, 50)).save(tmp_path / "empty.png")
    with pytest.raises(ValueError, match=r"empty\.png shows no handwriting"):
        find_symbol(tmp_path / "empty.png")


@pytest.mark.parametrize("array", [np.zeros((9, 9)), np.zeros((9, 9, 3), np.uint8)])
def test_other_arrays_are_refused(array):
    with pytest.raises(ValueError, match="2-D uint8"):
        find_digits(array)


def test_a_symbol_keeps_all_its_parts():
    picture = Image.new("L", (200, 200), 255)
    for top in (70, 120):
        ImageDraw.Draw(picture).line([40, top, 160, top], 0, 6)
    symbol = find_symbol(np.array(picture))
    assert symbol.shape == (28, 28) and ndimage.label(symbol > 127)[1] == 2


def test_a_solid_symbol_stays_solid():
    picture = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(picture).circle((100, 100), 50, 0)
    assert find_symbol(np.array(picture))[9:19, 9:19].min() > 200


def test_steps_end_with_the_first_digit():
    photo = photograph(SHEET)
    pictures = list(steps(photo).values())
    assert all(picture.ndim == 2 and picture.dtype == np.uint8 for picture in pictures)
    assert pictures[-2].shape == (20, 20)
    assert np.array_equal(pictures[-1], find_digits(photo)[0])


def test_importing_is_light():
    heavy = "{'scipy', 'skimage', 'pillow_heif'}"
    code = f"import sys, helpers.handwriting; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])


def test_two_digits_that_touch_are_cut_apart():
    pair = write(["00"], height=90, pitch=(0.56, 1))
    wide_pair = np.array(Image.fromarray(pair).resize((900, 480)))[:, 130:770]
    assert len(find_digits(photograph(wide_pair + write(["352", "", ""], height=90)))) == 5
