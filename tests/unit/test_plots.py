"""Inputs that a learner's data can produce and the chapters' own runs do not."""

import numpy as np
import pytest

from helpers import plots
from helpers.plots import figures


@pytest.fixture
def shown(monkeypatch):
    pictures = []
    monkeypatch.setattr(figures, "display", lambda data, **_: pictures.append(data["text/plain"]))
    return pictures


def test_a_perfect_model_has_no_mistakes_to_draw(shown, capsys):
    plots.mistakes(np.zeros((2, 28, 28)), np.array([0, 1]), np.eye(2))
    assert not shown and "No mistakes" in capsys.readouterr().out


def test_mistakes_come_surest_first_and_names_stay_text(shown):
    probabilities = np.array([[0.4, 0.6], [0.9, 0.1], [0.2, 0.8]])
    plots.mistakes(np.zeros((3, 28, 28)), np.zeros(3, int), probabilities, [r"$\oops$", "<b>"])
    alt = shown[0]
    assert alt.endswith(r"label $\oops$, said <b>, 80%; label $\oops$, said <b>, 60%")


def test_a_title_with_dollar_signs_stays_text(shown):
    plots.images(np.zeros((1, 28, 28)), title=r"From $\oops to $5, " * 9)
    assert shown[0].startswith(r"From $\oops to $5")


@pytest.mark.parametrize("classes", [2, 62, 300])
def test_confusion_takes_any_number_of_classes(classes, shown):
    plots.confusion(np.eye(classes, dtype=int), [str(k) for k in range(classes)], title="All right")
    assert f"{classes} of {classes} lie on the diagonal" in shown[0]
