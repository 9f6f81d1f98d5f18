import subprocess
import sys

import numpy as np
import pytest
from scipy import ndimage

from helpers import data, widgets
from helpers.framing import centre, fit, from_drawing, from_strokes
from helpers.synthetic import STROKES
from scripts.chapters import ROOT

CORNERS = [(0, 0), (1, 0), (0, 1), (1, 1)]


@pytest.fixture(scope="module")
def predict():
    """A vote among the nearest of MNIST's own images, which owes nothing to the code under test."""
    images, labels = (part[:5000] for part in data.load_mnist()[0])
    known = images.reshape(-1, 784).astype(np.float32)
    known /= np.linalg.norm(known, axis=1, keepdims=True)

    def vote(digits):
        nearest = np.argsort(digits.reshape(-1, 784) @ known.T)[:, -5:]
        return np.eye(10)[labels[nearest]].mean(axis=1)

    return vote


@pytest.fixture(scope="module")
def pad(predict):
    return widgets.drawing_pad(predict)


def drawn(digit, height, corner=(0, 0), left=0):
    """The digit's strokes in whole pixels, touching a corner of the 280-pixel pad."""
    points = np.concatenate(STROKES[digit])
    scale = height / np.ptp(points[:, 1])
    start = np.multiply(corner, 280 - scale * np.ptp(points, axis=0)) + (left, 0)
    return [np.round((s - points.min(0)) * scale + start).tolist() for s in STROKES[digit]]


@pytest.mark.parametrize("height", [30, 100, 280])
@pytest.mark.parametrize("corner", CORNERS)
def test_digits_of_any_size_are_read_in_any_corner(pad, height, corner):
    read = [pad.ask({"strokes": drawn(digit, height, corner)})["reading"] for digit in range(10)]
    assert read == list("0123456789")


def test_digits_side_by_side_are_read_from_the_left(pad):
    strokes = drawn(5, 90, left=190) + drawn(4, 90) + drawn(1, 90, left=120)
    assert pad.ask({"strokes": strokes})["reading"] == "415"


def test_a_loose_bar_belongs_to_its_digit_and_a_far_dot_to_none():
    five = [np.multiply(STROKES[5][0], 100), [(46, 2), (90, -2)]]
    assert len(from_drawing([*five, [(250, 250)]], smallest=16)) == 1


def test_an_l_keeps_its_way_up_and_its_proportions():
    image = from_strokes([[(500, 100), (500, 300), (600, 300)]]) > 127
    rows, columns = np.nonzero(image)
    assert (np.ptp(rows) + 1, np.ptp(columns) + 1) in [(20, 11), (20, 12)]
    assert image[rows.max() - 1].sum() > 10 and image[rows.min() + 1].sum() <= 3
    assert image[:, columns.min() + 1].sum() >= 19


@pytest.mark.parametrize("digit", range(10))
def test_a_drawing_has_the_ink_and_the_balance_of_mnist(digit):
    images, labels = data.load_mnist()[1]
    low, high = np.percentile(images[labels == digit].sum(axis=(1, 2)), [5, 95])
    image = from_strokes(STROKES[digit])
    assert image.dtype == np.uint8 and low < image.sum() < high
    assert np.allclose(ndimage.center_of_mass(image), 14, atol=0.5)


def test_framing_leaves_nearly_all_of_mnist_as_it_is():
    images = data.load_mnist()[1][0][:300]
    assert np.mean([np.array_equal(centre(fit(image / 255)), image) for image in images]) > 0.95


@pytest.mark.parametrize("strokes", [[], [[[140, 140]]], [[[9, 9], [9, 9]]]])
def test_a_blank_pad_or_a_dot_has_no_digits(pad, strokes):
    answer = pad.ask({"strokes": strokes})
    assert answer["digits"] == [] and "error" not in answer


def test_an_eleventh_class_is_a_question_mark():
    pad = widgets.drawing_pad(lambda digits: np.eye(11)[[10] * len(digits)])
    assert pad.ask({"strokes": drawn(2, 100)})["reading"] == "?"


def test_a_drawing_needs_only_numpy():
    others = "{'PIL', 'scipy', 'skimage', 'matplotlib'}"
    code = (
        "import sys, helpers.framing as f; f.from_drawing([[(0, 0), (0, 50)]], 16); "
        f"assert not {others} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)
