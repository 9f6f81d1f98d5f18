"""Saved models: each format and preparation, and what a bad folder or picture gets."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell
from PIL import Image, ImageOps

from helpers import apps, files, handwriting, preparing, saved, synthetic
from scripts import chapters

SUPPORT = Path(__file__).parents[1] / "support"
RELEASED = SUPPORT / "released"
HEIC = SUPPORT / "page_on_its_side.heic"
NAMES = [*"0123456789", "not a digit"]
AFTER_A_FAILED_LOAD = """
assert accuracy == 1 and len(scored) == 4
saved_model = "nowhere"
for source in {load!r}, {export!r}:
    try:
        exec(source)
    except (ValueError, AssertionError) as refusal:
        print(refusal)
"""


def about_for(preparation):
    return {"format": 2, "class_names": NAMES, "preparation": preparation}


def always(number):
    return lambda images: np.tile(0.02 + 0.78 * np.eye(11)[number], (len(images), 1))


def chapter_10s_open_photo():
    (cell,) = [cell for cell in chapters.read("10").cells if "def open_photo" in cell.source]
    names = {"Path": Path, "np": np, "Image": Image, "ImageOps": ImageOps}
    exec(cell.source, names)
    return names["open_photo"]


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "sheet.jpg"
    synthetic.write_sheet(path)
    return path


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "model-format-1", tmp_path / "model-1")


@pytest.mark.full
def test_format_1_gives_its_released_answers_and_a_failed_load_leaves_no_model(folder, tmp_path):
    for name in "sandal", "sneaker":  # Without the boots, the folder's numbers are not the model's.
        shutil.copytree(RELEASED / "pictures" / name, tmp_path / "two" / name)
    notebook = chapters.read("11")
    sources = {cell.id: cell.source for cell in notebook.cells}
    notebook.cells.append(new_code_cell(AFTER_A_FAILED_LOAD.format(**sources)))
    places = {"saved_model": "model-1", "test_dataset": "two", "images": str(RELEASED / "pictures")}
    executed = chapters.execute(notebook, tmp_path, **places)

    recorded = pd.read_csv(RELEASED / "answers.csv", index_col="file").sort_index()
    table = pd.read_csv(tmp_path / "outputs/11/predictions.csv").sort_values("file")
    assert list("pictures/" + table["file"]) == list(recorded.index)
    assert list(table["class"]) == list(recorded.idxmax(axis=1))
    assert np.allclose(table["confidence"], recorded.max(axis=1), atol=2e-4)
    refusals = chapters.printed(executed.cells[-1])
    assert "nowhere is not a folder" in refusals and "There is no model" in refusals
    assert [path.name for path in tmp_path.glob("outputs/11/app*")] == ["app"]


@pytest.mark.parametrize(("is_handwriting", "preparation"), [(False, "grey"), (True, "symbol")])
def test_format_1_names_its_preparation(is_handwriting, preparation, folder):
    about = {"format": 1, "class_names": NAMES, "handwriting": is_handwriting}
    (folder / "about.json").write_text(json.dumps(about))
    assert saved.read_about(folder) == about_for(preparation)


@pytest.mark.parametrize("preparation", preparing.PREPARATIONS)
def test_format_2_is_read_as_written(preparation, folder):
    (folder / "about.json").write_text(json.dumps(about_for(preparation)))
    assert saved.read_about(folder) == about_for(preparation)


@pytest.mark.parametrize(
    ("preparation", "as_in_training"),
    [
        ("grey", lambda path: files.read_dataset(path).images[0]),
        ("symbol", lambda path: files.read_dataset(path, handwriting=True).images[0]),
        ("digits", lambda path: np.hstack(list(handwriting.find_digits(path)))),
        ("photo", lambda path: chapter_10s_open_photo()(path, 28)),
    ],
)
def test_each_preparation_is_the_one_used_in_training(preparation, as_in_training, sheet):
    answer = preparing.answer(sheet, about_for(preparation), always(7), size=28)
    assert np.array_equal(answer.seen, as_in_training(sheet))
    if preparation == "digits":
        assert answer[:2] == ("77777 | 77777", handwriting.read(sheet, always(7)).confidence)
    else:
        assert answer[:2] == ("7", pytest.approx(0.8))


def test_awkward_photos_are_opened_as_chapter_10_opens_them(tmp_path):
    clear = np.random.default_rng(0).integers(256, size=(30, 50, 4), dtype=np.uint8)
    Image.fromarray(clear).save(tmp_path / "clear.png")
    Image.fromarray(np.full((9, 9), 128 * 257, np.uint16)).save(tmp_path / "scan.png")
    assert (preparing.open_photo(tmp_path / "scan.png", 40) == 128).all()
    for path in tmp_path / "clear.png", tmp_path / "scan.png", HEIC:
        assert np.array_equal(preparing.open_photo(path, 40), chapter_10s_open_photo()(path, 40))


@pytest.mark.parametrize("preparation", preparing.PREPARATIONS)
def test_a_bad_picture_is_named(preparation, sheet, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(sheet.read_bytes()[:900])
    for name, words in ("cut.jpg", "is damaged"), ("absent.jpg", "cannot be read"):
        with pytest.raises(ValueError, match=f"{name} {words}"):
            preparing.answer(tmp_path / name, about_for(preparation), always(7), size=28)


def test_names_from_another_model_are_refused(sheet):
    with pytest.raises(ValueError, match="names 3 classes, but the model has 11"):
        preparing.answer(sheet, saved.read_about(saved.SHOE_MODEL), always(0), size=28)


def test_a_picture_with_no_digits_gets_no_answer(sheet):
    with pytest.raises(ValueError, match="sheet.jpg shows no digits"):
        preparing.answer(sheet, about_for("digits"), always(10), size=28)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("about.json", None, "has no about.json"),
        ("model.keras", None, "has no model.keras"),
        ("model.keras", "PK", "model.keras is damaged"),
        ("about.json", '{"format": 2', "about.json is damaged"),
        ("about.json", "[]", "about.json is damaged"),
        ("about.json", '{"format": 2, "class_names": ["a"]}', "about.json is damaged"),
        ("about.json", '{"format": 3}', "upgrade the course"),
        ("about.json", json.dumps(about_for("sound")), "upgrade the course"),
        ("about.json", json.dumps(about_for("grey") | {"class_names": "ab"}), "list of names"),
    ],
)
def test_a_bad_folder_gets_a_clear_message(name, content, words, folder):
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    with pytest.raises(ValueError, match=words):
        saved.read_about(folder)


def test_the_folder_above_a_model_points_to_it(folder):
    with pytest.raises(ValueError, match="one of its subfolders: model-1"):
        saved.read_about(folder.parent)


def test_the_rows_of_an_unlabelled_table_are_named_as_they_are(tmp_path):
    rows = np.random.default_rng(0).integers(256, size=(3, 784))
    pd.DataFrame(rows).add_prefix("pixel").to_csv(tmp_path / "test.csv", index=False)
    sources, labels = saved.list_sources(tmp_path / "test.csv")
    assert (list(sources), labels) == (["row 1", "row 2", "row 3"], [])
    answer = preparing.answer(sources["row 2"], about_for("symbol"), always(4), size=28)
    assert answer.name == "4" and np.array_equal(answer.seen.ravel(), rows[1])
    with pytest.raises(ValueError, match="needs colour photos"):
        preparing.answer(sources["row 2"], about_for("photo"), always(4), size=224)


def test_one_picture_is_listed_and_zipped_pictures_are_refused(sheet, tmp_path):
    assert saved.list_sources(sheet) == ({"sheet.jpg": sheet}, [])
    with pytest.raises(ValueError, match="unzip it"):
        saved.list_sources(shutil.make_archive(tmp_path / "shoes", "zip", RELEASED / "pictures"))


def test_an_edited_app_is_never_overwritten(tmp_path):
    app = apps.new_folder(tmp_path / "out")
    (app / "about.json").write_text(json.dumps(about_for("grey")))
    (app / "predict.py").write_text("mine")
    apps.add_programs(app)
    assert (app / "predict.py").read_text() == "mine" and (app / "page.py").exists()
    assert [app.name, apps.new_folder(tmp_path / "out").name] == ["app", "app-1"]
