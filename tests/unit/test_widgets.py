"""Python's half of the widgets. The other half is tested in tests/browser."""

import base64
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from IPython.display import DisplayHandle
from PIL import Image

from helpers import widgets
from helpers.stills import WIDGET_VIEW
from helpers.widgets.curves import Curves
from helpers.widgets.pad import example
from helpers.widgets.responder import listed
from tests.support.stand_ins import stand_ins

NAMES = ["learning_rate_slider", "bit_switches", "filter_editor", "drawing_pad"]


@pytest.fixture(scope="module")
def made():
    return stand_ins()


def test_importing_loads_no_framework():
    code = "import sys, helpers.widgets; print({'keras', 'tensorflow', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("name", NAMES)
def test_a_widget_carries_a_small_described_picture(made, name):
    data, metadata = DisplayFormatter().format(made[name])
    assert WIDGET_VIEW in data
    png = base64.b64decode(data["image/png"])
    assert Image.open(io.BytesIO(png)).width > 500 and len(png) < 60_000
    assert metadata["image/png"]["alt"] == data["text/plain"] and "0x" not in data["text/plain"]


@pytest.mark.parametrize(
    ("rate", "verdict"),
    [(0.01, "Crawls"), (0.8, "Converges"), (1.2, "Converges"), (1.33, "Zigzags")]
    + [(rate, "Blows up") for rate in (1.34, 1.5, 1e30)],
)
def test_the_verdict_follows_the_path(made, rate, verdict):
    answer = made["learning_rate_slider"].ask({"rate": rate})
    assert answer["verdict"] == verdict
    json.dumps(answer, allow_nan=False)


def test_numbers_that_json_lacks_become_none():
    assert listed([[np.nan, np.inf], [-np.inf, 1 / 3]]) == [[None, None], [None, 0.333333]]


def test_a_bit_that_is_off_sends_nothing(made):
    first_wires = np.array(made["bit_switches"].ask({"bits": [0, 1, 0, 0]})["wires"][0])
    assert first_wires.any(axis=1).tolist() == [False, True, False, False]
    assert not np.any(made["bit_switches"].ask({"bits": [0, 0, 0, 0]})["wires"][0])


def test_the_feature_map_uses_the_edited_filter(made):
    editor = made["filter_editor"]
    answer = editor.ask({"kernel": [[0, 0, -2], [0, 0, 0], [0, 0, 0]]})
    np.testing.assert_allclose(answer["map"], -2 * editor.responder.image[:-2, 2:], atol=1e-6)


@pytest.mark.parametrize("strokes", [[], [[[140, 140]]], [[[-900, 50], [-800, 4000]]]])
def test_a_blank_pad_or_a_stray_mark_is_no_error(made, strokes):
    assert "error" not in made["drawing_pad"].ask({"strokes": strokes})


def test_a_broken_function_fails_the_cell():
    with pytest.raises(ValueError, match=r"ten probabilities .* returned shape \(1,\)"):
        widgets.drawing_pad(lambda digits: np.zeros(len(digits)))


def test_a_later_error_is_shown_until_it_is_mended(made, monkeypatch):
    pad = made["drawing_pad"]
    with monkeypatch.context() as patch:
        patch.setattr(pad.responder, "predict", lambda digits: digits.reshape(5))
        assert "ValueError: cannot reshape" in pad.ask({"strokes": example(7)})["error"]
    assert "error" not in pad.ask({"strokes": example(7)})


def test_a_repeated_question_is_answered_again(made):
    assert made["drawing_pad"].ask({"strokes": []}) != made["drawing_pad"].ask({"strokes": []})


@pytest.mark.parametrize(
    ("logs", "title"),
    [
        ({"loss": float("nan")}, "training loss nan."),
        (
            {"accuracy": 0.5, "loss": 1, "learning_rate": 0.1},
            "training accuracy 50.0%, loss 1.000.",
        ),
        ({"loss": 1, "val_loss": 2}, "validation loss 2.000."),
    ],
)
def test_curves_draw_whatever_the_logs_hold(logs, title, monkeypatch):
    shown = []
    monkeypatch.setattr(DisplayHandle, "update", lambda _, data, **options: shown.append(data))
    curves = Curves(epochs=3, steps=None)
    curves.record(logs)
    curves.finish()
    assert "image/png" in shown[-2] and f"After epoch 1: {title}" in shown[-2]["text/plain"]
    assert shown[-1]["text/plain"].startswith("Ran 1 of 3 epochs")
