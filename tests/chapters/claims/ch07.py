"""What chapter 07's prose, hints and explanations say about its errors and its patients."""

import inspect

import numpy as np
import pytest

from helpers.exercises import catalogue
from helpers.exercises.patients import Patient
from scripts.chapters import ROOT


def hold(lesson):
    the_exercises_mend_the_programs_that_the_lesson_shows(lesson)
    the_errors_are_raised_in_the_words_that_troubleshooting_lists(lesson)
    each_patient_has_its_symptom(lesson)


def the_exercises_mend_the_programs_that_the_lesson_shows(lesson):
    patients = [each for each in catalogue.exercises_of("07") if isinstance(each, Patient)]
    assert len(patients) == 9
    for patient in patients:
        shown = inspect.getsource(getattr(lesson, patient.name.replace("mended", "patient")))
        assert patient.faulty.startswith(shown.replace("patient_", "mended_")), patient.name


def the_errors_are_raised_in_the_words_that_troubleshooting_lists(lesson):
    def predict(shape):
        return lambda: lesson.untrained().predict(np.zeros(shape), verbose=0)

    def train(labels, loss="sparse_categorical_crossentropy"):
        return lambda: lesson.train_with(labels, loss)

    labels = lesson.train_labels[:500]
    errors = {
        "mismatch in its core dimension 0": lambda: lesson.guess_digits(lesson.train_inputs),
        "could not be broadcast together": lambda: lesson.table / lesson.table.sum(axis=1),
        "Expected shape (None, 28, 28), but input has incompatible shape": predict((28, 28)),
        "(1, 784)": predict((1, 784)),
        "(1, 28, 28, 3)": predict((1, 28, 28, 3)),
        "(1, 28, 28, 4)": predict((1, 28, 28, 4)),
        "must have the same rank (ndim)": train(labels, "categorical_crossentropy"),
        "must have rank (ndim)": train(np.eye(10)[labels]),
        "label value of 10 which is outside the valid range of [0, 10)": train(labels + 1),
        "Data cardinality is ambiguous": train(labels[:480]),
    }
    page = (ROOT / "docs" / "troubleshooting.md").read_text(encoding="utf-8")
    for words, provoke in errors.items():
        with pytest.raises(Exception) as raised:
            provoke()
        assert words in str(raised.value) and words in page, words


def each_patient_has_its_symptom(lesson):
    a, b, c, d, e, f, g, h, _ = (report["training"] for report in lesson.reports)
    held = dict(zip("abcdefghi", (report["validation"] for report in lesson.reports), strict=True))
    assert lesson.healthy["training"]["silent neurons after"] < 0.2
    assert lesson.by_heart["validation"]["accuracy after"] < 0.8
    assert held["a"]["largest input"] == pytest.approx(1 / 255)
    assert np.isnan(b["mean input"]) and np.isnan(b["loss after"])
    assert (c["classes"], held["c"]["classes"], held["c"]["accuracy after"]) == (8, 2, 0)
    assert d["silent neurons before"] > 0.85
    assert 1.5 < e["loss after"] < e["loss before"] and held["e"]["accuracy after"] < 0.2
    assert f["mean input"] + held["f"]["mean input"] == pytest.approx(1, abs=0.01)
    assert g["loss before"] < 2.8 and g["silent neurons before"] < 0.1
    assert g["silent neurons after"] > 0.75
    assert h["loss before"] > 3.5
    assert min(each["accuracy after"] for each in (a, c, f)) > 0.85
