import json
import re

import numpy as np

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
    hold_the_whole_project(lesson)


def hold_the_whole_project(lesson):
    """The solutions, joined up by the very code that the chapter offers."""
    names = dict(vars(lesson))
    solutions = [unindented(exercise.solution) for exercise in catalogue.exercises_of("12")]
    for source in (*solutions, *fenced_python("join")):
        exec(source, names)

    report = names["table_report"](lesson.table)
    assert report["gaps"] == report["copies"] == 0 and report["spread_ratio"] > 1000
    assert abs(len(names["validation_rows"]) - 114) <= 1 and names["test"][1].sum() == 42
    assert round(names["guess_loss"], 2) == 0.66
    assert max(names["linear_loss"], *map(max, names["losses"].values())) < 0.25
    assert names["recall"] > 0.85 and names["precision"] > 0.65

    folder = lesson.Path(lesson.output_dir) / "biopsy_model"
    facts = json.loads((folder / "facts.json").read_text())
    rows = names["seen"][facts["columns"]].to_numpy()
    loaded = lesson.keras.models.load_model(folder / "model.keras")
    assert np.allclose(loaded(rows).numpy().ravel(), names["chances"], atol=1e-5)
