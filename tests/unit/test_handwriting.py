"""Scenes are written with 100 of MNIST's images, and read by matching against those same images.

The templates never pass through the code under test, so a digit that comes out upside down, off
centre or in pieces is misread. Mistakes of a trained network are no part of these rates.
"""

import itertools
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from helpers import data, framing, handwriting, synthetic
from helpers.handwriting import find_digits, find_symbol, steps
from tests.support import paper


def features(images):
    blurred = ndimage.gaussian_filter(images.astype(float), (0, 1, 1)).reshape(len(images), -1)
    return blurred / np.linalg.norm(blurred, axis=1, keepdims=True)


@cache
def pool():
    return tuple(part[:100] for part in data.load_mnist()[1])


def predict(digits):
    images, labels = pool()
    return np.eye(11)[labels[(features(digits) @ features(images).T).argmax(axis=1)]]


def scenes(kinds, layouts):
    for seed, (clutter, layout) in enumerate(itertools.product(kinds, layouts)):
        yield paper.scene(*pool(), clutter, layout, seed)


def drawing(strokes, pen=8, side=280, height=200):
    picture = Image.new("L", (side, side), 255)
    for stroke in strokes:
        points = (np.array(stroke) - 0.5) * height + side / 2
        ImageDraw.Draw(picture).line(points.ravel().tolist(), 0, pen, joint="curve")
    return np.array(picture)


@pytest.fixture(scope="module")
def clean():
    return paper.scene(*pool(), "clean", "ddddd", seed=0)


def test_most_cluttered_scenes_are_read_exactly():
    layouts = ["dd.ddd", "dd,ddd", "dd ddd", "dd | dd"]
    results = [
        (handwriting.read(scene.photo, predict).text, scene.text)
        for scene in scenes(paper.CLUTTER, layouts)
    ]
    wrong = [pair for pair in results if pair[0] != pair[1]]
    assert len(wrong) <= 0.2 * len(results), wrong


def test_nearly_all_blank_scenes_give_no_digits():
    readings = [handwriting.read(scene.photo, predict) for scene in scenes(paper.CLUTTER, ["", ""])]
    blank = [reading.digits == "" and reading.confidence is None for reading in readings]
    assert np.mean(blank) >= 0.9


def test_few_objects_give_digits():
    readings = [handwriting.read(paper.thing(seed), predict) for seed in range(40)]
    assert np.mean([reading.digits != "" for reading in readings]) <= 0.15


def test_most_tiny_writing_in_a_large_photo_is_read():
    cases = itertools.product(["clean", "shadow", "wood", "chalk"], ["d", "dd.dd", "dd | ddd"])
    photos = (paper.from_afar(*pool(), *case, seed) for seed, case in enumerate(cases))
    assert (
        np.mean([handwriting.read(far.photo, predict).text == far.text for far in photos]) >= 0.75
    )


def test_a_tiny_digit_in_a_48_megapixel_file_is_found(tmp_path):
    photo = Image.new("L", (8000, 6000), 255)
    photo.paste(Image.fromarray(drawing(synthetic.STROKES[3], 5, 100, 70)), (2000, 3500))
    photo.save(tmp_path / "far.jpg")
    near = find_symbol(drawing(synthetic.STROKES[3]))
    for found in (find_digits(tmp_path / "far.jpg"), find_symbol(tmp_path / "far.jpg")[None]):
        assert len(found) == 1 and features(found) @ features(near[None]).T > 0.9


def test_a_row_that_is_not_taken_for_writing_lowers_the_confidence(monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setitem(handwriting.search.__globals__, "is_writing", lambda *_: next(verdicts))
    reading = handwriting.read(paper.scene(*pool(), "clean", "dd | dd", seed=0).photo, predict)
    assert (len(reading.digits), reading.confidence, len(reading.set_aside)) == (2, 0.5, 2)


def has_loop(ink):
    return (ndimage.binary_fill_holes(ink) != ink).any()


def test_nearly_all_sixes_keep_their_loop_in_a_scene():
    images, labels = data.load_mnist()[1]
    sixes = [six for six in images[labels == 6][:300] if has_loop(six > 200)]
    assert np.mean([has_loop(np.array(paper._traced(six, 60))) for six in sixes]) >= 0.99


@pytest.mark.parametrize("side", [28, 140])
@pytest.mark.parametrize("is_dark", [True, False])
def test_nearly_all_close_ups_are_read(side, is_dark):
    right = []
    for image, label in zip(*(part[:40] for part in pool()), strict=True):
        picture = np.array(Image.fromarray(image).resize((side, side)))
        reading = handwriting.read(255 - picture if is_dark else picture, predict)
        right.append(reading.digits == str(label))
    assert np.mean(right) >= 0.95


@pytest.mark.parametrize("wanted", [[1], [0, 2, 3, 4, 5, 6, 7, 8, 9]])
def test_most_digits_cropped_to_their_ink_are_read(wanted):
    images, labels = pool()
    right = []
    for index in np.flatnonzero(np.isin(labels, wanted))[:40]:
        ink = framing.crop(np.array(Image.fromarray(images[index]).resize((140, 140))) > 100)
        reading = handwriting.read(np.where(ink, 30, 220).astype(np.uint8), predict)
        right.append(reading.digits == str(labels[index]))
    assert np.mean(right) >= 0.85


@pytest.mark.parametrize("pen", [2, 10, 24])
def test_any_pen_comes_out_like_mnist(pen):
    digits = find_digits(drawing(synthetic.STROKES[3], pen))
    assert digits.shape == (1, 28, 28) and digits.dtype == np.uint8
    assert digits[0].any(axis=1).sum() == 20
    assert np.allclose(ndimage.center_of_mass(digits[0]), 14, atol=0.5)
    assert 75 < digits.sum() / 255 < 135


def test_a_loose_bar_is_part_of_its_five():
    photo = drawing([synthetic.STROKES[5][0], [(0.46, 0.07), (0.9, 0.03)]], pen=4)
    reading = handwriting.read(photo, predict)
    assert len(reading.digits) == 1 and not reading.set_aside


def test_the_synthetic_sheet_has_two_rows_of_five(tmp_path):
    assert sorted(synthetic.write_sheet(tmp_path / "sheet.jpg")) == list("0123456789")
    reading = handwriting.read(tmp_path / "sheet.jpg", predict)
    assert [len(row) for row in reading.text.split(" | ")] == [5, 5]


def test_a_blot_among_the_digits_lowers_the_confidence(clean):
    before = handwriting.read(clean.photo, predict)
    assert (before.digits, before.confidence, before.note) == (clean.text, 1, "")
    picture = Image.fromarray(clean.photo.copy())  # Pillow would draw on the shared array
    last = list(before.answers)[-1]
    tone = int(clean.photo[last.box].min())
    ImageDraw.Draw(picture).circle((last.corners[1, 1] + 30, last.middle[0]), 12, fill=tone)
    after = handwriting.read(np.array(picture), predict)
    assert (after.digits, after.text, after.confidence) == (clean.text, f"{clean.text}?", 0.5)
    assert "was not read" in after.note


def test_a_mark_that_the_network_refuses_is_a_question_mark(clean):
    reading = handwriting.read(clean.photo, lambda _: 0.8 * np.eye(11)[[1, 2, 10, 4, 5]])
    assert (reading.digits, reading.text) == ("1245", "12?45")
    assert reading.confidence == pytest.approx(0.8**5 / 2)
    assert "letter" in reading.note


def test_marks_that_are_all_refused_are_set_aside(clean):
    reading = handwriting.read(clean.photo, lambda digits: np.eye(11)[[10] * len(digits)])
    assert (reading.text, reading.confidence, len(reading.set_aside)) == ("", None, 5)
    assert "most of the marks" in reading.note


def test_a_network_with_other_classes_is_refused(clean):
    with pytest.raises(ValueError, match=r"10 probabilities .* shape \(5, 3\)"):
        handwriting.read(clean.photo, lambda digits: np.ones((len(digits), 3)))


def test_digits_that_touch_get_a_true_message():
    loops = [np.array(synthetic.STROKES[0][0]) + (shift, 0) for shift in (-0.8, -0.27, 0.27, 0.8)]
    with pytest.raises(ValueError, match="If its digits touch"):
        find_digits(drawing(loops, pen=4, side=500, height=100))


def test_the_picture_shows_each_answer_and_what_was_set_aside(monkeypatch):
    monkeypatch.setattr("helpers.plots.figures.display", lambda data, **_: shown.append(data))
    shown, scene = [], paper.scene(*pool(), "frame", "dd.d", seed=0)
    handwriting.show(handwriting.read(scene.photo, predict), "$a$.jpg")
    assert shown[0]["text/plain"] == f"$a$.jpg: {scene.text}. The picture. Marks set aside: 1."


@pytest.mark.parametrize("shape", [(280, 280), (1, 1), (1, 5000), (5000, 2)])
@pytest.mark.parametrize("tone", [0, 255])
@pytest.mark.parametrize("find", [find_digits, find_symbol, steps])
def test_a_plain_picture_is_refused(shape, tone, find):
    with pytest.raises(ValueError, match="no handwriting"):
        find(np.full(shape, tone, np.uint8))


def test_a_refusal_names_the_file(tmp_path):
    Image.new("RGBA", (50, 50)).save(tmp_path / "empty.png")
    with pytest.raises(ValueError, match=r"empty\.png shows no handwriting"):
        find_symbol(tmp_path / "empty.png")


@pytest.mark.parametrize("array", [np.zeros((9, 9)), np.zeros((9, 9, 3), np.uint8)])
def test_other_arrays_are_refused(array):
    with pytest.raises(ValueError, match="2-D uint8"):
        find_digits(array)


def test_a_symbol_keeps_all_its_parts():
    symbol = find_symbol(drawing([[(0, 0.3), (1, 0.3)], [(0, 0.7), (1, 0.7)]], pen=4))
    assert symbol.shape == (28, 28) and ndimage.label(symbol > 127)[1] == 2


def test_a_solid_symbol_stays_solid():
    picture = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(picture).circle((100, 100), 50, 0)
    assert find_symbol(np.array(picture))[9:19, 9:19].min() > 200


def test_steps_end_with_the_first_digit(clean):
    pictures = list(steps(clean.photo).values())
    assert all(picture.ndim == 2 and picture.dtype == np.uint8 for picture in pictures)
    assert pictures[-2].shape == (20, 20)
    assert predict(pictures[-1][None]).argmax() == int(clean.text[0])


def test_training_pictures_differ_by_seed_and_repeat_with_it():
    images, labels = synthetic.other_styles(32, seed=0)
    assert images.shape == (32, 28, 28) and set(labels) == {1, 4, 7, 9}
    assert np.array_equal(images, synthetic.other_styles(32, seed=0)[0])
    one, other = synthetic.scribbles(60, seed=0), synthetic.scribbles(60, seed=1)
    assert one.any(axis=(1, 2)).all() and (one != other).any(axis=(1, 2)).all()
