import csv
import json

import numpy as np
import pytest
from nbformat.v4 import new_code_cell
from papermill import PapermillExecutionError

from helpers import data, synthetic
from scripts import chapters
from tests.support.runs import all_printed, run_small

pytestmark = pytest.mark.full

STOP_THE_TRAINING = """
def train(*arguments, **options):
    raise KeyboardInterrupt
try:
    exec({!r})
except KeyboardInterrupt:
    pass
"""


def write_table(path, sideways=False):
    images, labels = data.load_mnist()[0]
    chosen = np.flatnonzero(np.isin(labels, (3, 8)))[:100]
    pixels = images[chosen].swapaxes(1, 2) if sideways else images[chosen]
    np.savetxt(path, np.column_stack([labels[chosen], pixels.reshape(-1, 784)]), "%d", ",")
    return images[chosen]


def test_a_learners_pictures_are_read_and_a_sideways_table_is_turned(tmp_path):
    synthetic.write_sheet(tmp_path / "photos" / "=sheet & co.JPG")
    (tmp_path / "photos" / "broken.png").write_text("not a picture", encoding="utf-8")
    upright = write_table(tmp_path / "train.csv", sideways=True)
    notebook = chapters.read("06")
    notebook.cells.append(new_code_cell("np.save('trained_on.npy', own_images)"))

    parameters = {"images": "photos", "dataset": "train.csv", "dataset_is_sideways": True}
    executed = run_small(notebook, tmp_path, dataset_is_handwriting=True, **parameters)

    assert "Skipped:" in all_printed(executed) and "your own data" in all_printed(executed)
    with open(tmp_path / "results" / "predictions.csv", encoding="utf-8-sig", newline="") as file:
        broken, sheet = sorted(csv.DictReader(file), key=lambda row: row["digits"])
    assert list(sheet) == ["file", "digits", "confidence", "text", "note"]
    assert (sheet["file"], len(sheet["text"])) == ("'=sheet & co.JPG", len("30719 | 52846"))
    assert (broken["file"], broken["digits"], broken["confidence"]) == ("broken.png", "", "")
    assert "broken.png" in broken["note"]
    assert np.array_equal(np.load(tmp_path / "trained_on.npy"), upright)
    about = json.loads((tmp_path / "results/model-1/about.json").read_text(encoding="utf-8"))
    assert about == {"format": 2, "class_names": ["3", "8"], "preparation": "grey"}


@pytest.mark.parametrize("training", ["stopped", "skipped"])
def test_part_2_runs_alone_and_never_saves_an_earlier_model_again(tmp_path, training):
    write_table(tmp_path / "train.csv")
    notebook = chapters.read("06")
    source = {cell.id: cell.source for cell in notebook.cells}
    part_2 = ["shoes", "load", "split", "baseline", "own-train", "own-score", "own-save"]
    again = {
        "stopped": [STOP_THE_TRAINING.format(source["own-train"])],
        "skipped": ["dataset = 'train.csv'", source["load"], source["split"]],
    }[training]
    code = [*map(source.get, part_2), *again, source["own-save"]]
    cells = [*filter(chapters.is_setup, notebook.cells), *map(new_code_cell, code)]

    with pytest.raises(PapermillExecutionError, match="no finished model"):
        run_small(chapters.with_cells(notebook, cells), tmp_path)
    assert [path.name for path in (tmp_path / "results").glob("model-*")] == ["model-1"]
