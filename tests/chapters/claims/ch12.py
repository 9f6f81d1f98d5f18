import re

import numpy as np
from sklearn import base, metrics, model_selection

from helpers.exercises import catalogue
from helpers.exercises.definition import unindented
from scripts import chapters


def fenced_python(cell_id):
    (cell,) = [cell for cell in chapters.read("12").cells if cell.id == cell_id]
    return re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)


def hold(lesson):
    assert lesson.class_names == ["malignant", "benign"]
    assert 1 / 3 < lesson.malignant.mean() < 0.4
    assert 0.85 < min(lesson.recalls) < 0.94
    assert len(lesson.pixels) == 1797 and lesson.pixels.max() == 16
    losses = lesson.record["val_loss"]
    assert losses[0] - losses[4] > 0.5 * (losses[0] - min(losses))
    hold_the_normal_numbers(lesson)
    hold_the_whole_project(lesson)


def hold_the_normal_numbers(lesson):
    """What Part 4 says that nine shuffles in ten give the linear model."""
    rows, truth, is_normal = lesson.measurements, lesson.malignant, []
    shuffles = model_selection.StratifiedShuffleSplit(
        n_splits=200, train_size=0.6, test_size=0.2, random_state=0
    )
    for known, unseen in shuffles.split(rows, truth):
        linear = base.clone(lesson.rival).fit(rows[known], truth[known])
        chances, answers = linear.predict_proba(rows[unseen])[:, 1], truth[unseen]
        missed, alarms = np.sum(chances[answers] < 0.1), np.sum(chances[~answers] >= 0.1)
        loss = metrics.log_loss(answers, chances)
        is_normal.append(0.03 < loss < 0.16 and missed <= 3 and alarms <= 12)
    assert np.mean(is_normal) > 0.87


def hold_the_whole_project(lesson):
    """The solutions, joined up by the very code that the chapter offers."""
    names = dict(vars(lesson))
    solutions = [unindented(exercise.solution) for exercise in catalogue.exercises_of("12")]
    for source in (*solutions, *fenced_python("baseline-text"), *fenced_python("join")):
        exec(source, names)

    report = names["table_report"](lesson.table)
    assert report["gaps"] == report["copies"] == 0 and report["spread_ratio"] > 1000
    assert round(report["commonest"], 2) == 0.63
    assert abs(len(names["validation_rows"]) - 114) <= 1 and names["test"][1].sum() == 42
    assert round(names["guess_loss"], 2) == 0.66
    assert max(names["linear_loss"], *map(max, names["losses"].values())) < 0.25
    assert max(map(max, names["losses"].values())) < names["linear_loss"] + 0.1
    assert names["recall"] > 0.85 and names["precision"] > 0.65

    rows = names["lumps"][names["facts"]["columns"]].to_numpy()
    assert np.allclose(names["loaded"](rows).numpy().ravel(), names["chances"], atol=1e-5)
    mistakes_in_wrong_order = np.sum(names["answers"] != names["validation_truth"])
    assert mistakes_in_wrong_order > 2 * (len(names["missed"]) + len(names["alarms"]))
