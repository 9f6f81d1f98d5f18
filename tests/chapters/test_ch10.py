"""Chapter 10 on a learner's awkward folder, after an interruption, and offline."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import safetensors.numpy
from nbformat.v4 import new_code_cell
from papermill import PapermillExecutionError
from PIL import ExifTags, Image

from scripts import chapters
from tests.support.runs import all_printed

pytestmark = pytest.mark.full

HEIC = Path(__file__).parents[1] / "support" / "page_on_its_side.heic"
COLOURS = {"$blue$": (20, 40, 220), "green": (20, 200, 40), "röd": (220, 30, 20)}
INTERRUPTER = "keras.callbacks.LambdaCallback(on_epoch_begin=lambda *_: signal.raise_signal(2))"
OPENED_WELL = """
opened = {name: image for part in (photos, test) for name, image in zip(part.names, part.images)}
assert len(opened) == 15 + 4 + 4 and "green/cut.jpg" not in opened
sideways = opened["röd/sideways.JPG"]
assert sideways[5, -5].max() < 30 < sideways[-5, 5].max()
assert opened["green/clear.png"][0, 0].tolist() == [255, 255, 255]
assert opened["$blue$/phone.heic"].std() > 0
"""
NOTHING_TO_SAVE = """
import signal
from unittest import mock
with mock.patch.object(widgets, "live_curves", lambda: {interrupter}), suppress(KeyboardInterrupt):
    exec({head!r})
for before in "", "finished['frozen'] = head; " + {load!r}:
    exec(before)
    try:
        exec({save!r})
    except AssertionError as refusal:
        print(refusal)
"""


def setup_and(*ids):
    notebook = chapters.read("10")
    cells = [cell for cell in notebook.cells if chapters.is_setup(cell) or cell.id in ids]
    return chapters.with_cells(notebook, cells)


def write_classes(folder, names, count):
    for name in names:
        (folder / name).mkdir(parents=True)
        for number in range(count):
            picture = Image.new("RGB", (40 + 90 * number, 200), COLOURS[name])
            picture.save(folder / name / f"{folder.name}{number}.jpg")


def add_awkward_files(folder):
    picture, exif = Image.new("RGB", (4000, 3000), COLOURS["röd"]), Image.Exif()
    picture.paste("black", (0, 0, 500, 500))
    exif[ExifTags.Base.Orientation] = 6
    picture.save(folder / "röd" / "sideways.JPG", exif=exif)
    clear = Image.new("RGBA", (60, 60))
    clear.paste(COLOURS["green"], (10, 10, 50, 50))
    clear.save(folder / "green" / "clear.png")
    Image.new("L", (1, 1), 90).save(folder / "green" / "grey.png")
    shutil.copy(HEIC, folder / "$blue$" / "phone.heic")
    (folder / "green" / "cut.jpg").write_bytes((folder / "röd" / "sideways.JPG").read_bytes()[:900])
    (folder / "green" / ".DS_Store").write_bytes(b"\0")


def test_an_awkward_folder_is_learned_and_only_a_finished_model_is_saved(tmp_path):
    write_classes(tmp_path / "mine", COLOURS, count=5)
    add_awkward_files(tmp_path / "mine")
    write_classes(tmp_path / "later", ["green", "röd"], count=2)
    steps = "load", "look", "weights", "backbone", "features", "head", "choose", "test", "save"
    notebook = setup_and(*steps)
    sources = {cell.id: cell.source for cell in notebook.cells}
    stopped = NOTHING_TO_SAVE.format(interrupter=INTERRUPTER, **sources)
    notebook.cells += map(new_code_cell, [OPENED_WELL, stopped])
    executed = chapters.execute(notebook, tmp_path, dataset="mine", test_dataset="later")

    assert "cut.jpg, which cannot be read" in all_printed(executed)
    assert chapters.printed(executed.cells[-1]).count("There is no finished model") == 2
    table = pd.read_csv(tmp_path / "outputs/10/predictions.csv")
    assert list(table) == ["file", "class", "confidence"]
    assert list(table["file"]) == [f"{c}/later{n}.jpg" for c in ("green", "röd") for n in (0, 1)]
    assert list(table["class"]) == ["green", "green", "röd", "röd"]
    (about,) = (tmp_path / "outputs/10").glob("*/about.json")
    assert json.loads(about.read_text())["class_names"] == list(COLOURS)


def test_offline_it_says_what_to_do_and_a_local_file_does_it(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    safetensors.numpy.save_file({"conv1.weight": np.zeros((2, 5))}, tmp_path / "copy.safetensors")
    notebook = setup_and("weights")
    (cell,) = [cell for cell in notebook.cells if cell.id == "weights"]
    notebook.cells.append(new_code_cell("assert weights['conv1.weight'].shape == (2, 5)"))
    notebook.cells.append(new_code_cell(f"weights_file = ''\n{cell.source}"))
    with pytest.raises(PapermillExecutionError) as failure:
        chapters.execute(notebook, tmp_path, weights_file="copy.safetensors")
    assert failure.value.source.startswith("weights_file = ''")
    assert "/model.safetensors on another computer" in failure.value.evalue
    assert "set weights_file" in failure.value.evalue
