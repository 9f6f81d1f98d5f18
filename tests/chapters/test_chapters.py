"""Running the chapters: small through papermill, at full size through nbval, and broken."""

import csv
import os
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell
from papermill import PapermillExecutionError

from helpers import data, synthetic
from scripts import bench, chapters
from tests.support.exercise_probe import with_probes
from tests.support.fingerprint import changed, fingerprint

QUICK_CHAPTERS = ("00", "01", "02")
# So that the longest run starts while there is other work for the second core.
LAST_FIRST = sorted(chapters.CHAPTERS, reverse=True)
SMALL = {"train_size": 500, "repeats": 1, "epochs": 2, "output_dir": "results"}
# Scoring 6,000 validation and 10,000 test images would be most of a small run's time.
FEWER_TO_SCORE = """
import helpers.data as _data
_data.VALIDATION_PER_CLASS = 50
_data._load = lambda folder, part, load=_data._load: tuple(
    array[:500] if part == "t10k" else array for array in load(folder, part)
)
"""


def small(notebook):
    declared = "".join(cell.source for cell in chapters.tagged(notebook, "parameters"))
    return {name: value for name, value in SMALL.items() if f"{name} =" in declared}


def run_small(notebook, folder, **parameters):
    shrunk = chapters.with_cells(notebook, [new_code_cell(FEWER_TO_SCORE), *notebook.cells])
    executed = chapters.execute(shrunk, folder, **small(notebook), **parameters)
    assert all(cell.execution_count for cell in code_cells(executed))
    return executed


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def all_printed(notebook):
    return "".join(map(chapters.printed, notebook.cells))


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(number, marks=[] if number in QUICK_CHAPTERS else [pytest.mark.full])
        for number in LAST_FIRST
    ],
)
def test_claims_and_exercises_hold_at_full_size(number, tmp_path):
    notebook = with_probes(chapters.read(number))
    # After a time-out nbval skips the remaining cells without failing.
    notebook.cells.append(new_code_cell("open('finished', 'w').close()"))
    nbformat.write(notebook, tmp_path / "chapter.ipynb")
    nbval = ["--nbval-lax", "--nbval-current-env", f"--nbval-cell-timeout={chapters.CELL_TIMEOUT}"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-x", "-q", *nbval, "chapter.ipynb"],
        cwd=tmp_path,
        env={**os.environ, chapters.STRICT: "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert (tmp_path / "finished").exists()


@pytest.mark.parametrize("number", LAST_FIRST)
def test_runs_alone_quietly_and_writes_only_under_output_dir(number, tmp_path):
    notebook = chapters.read(number)
    executed = run_small(notebook, tmp_path)
    outputs = [output for cell in code_cells(executed) for output in cell.outputs]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert {path.name for path in tmp_path.iterdir()} <= {"results"}
    assert ("not comparable" in all_printed(executed)) == bool(small(notebook))


@pytest.mark.full
@pytest.mark.parametrize("number", LAST_FIRST[:-1])
def test_running_each_cell_twice_changes_nothing(number, tmp_path):
    notebook = chapters.read(number)
    cells = [
        new_code_cell(f"{chapters.IMPORT_FROM_CHECKOUT}; import tests.support.fingerprint as _f")
    ]
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "code" and "parameters" not in chapters.tags(cell):
            verify = f"assert not (_names := _f.changed(_before, globals())), ({cell.id!r}, _names)"
            again = "_before = _f.fingerprint(globals())", cell.source, verify
            cells += map(new_code_cell, again)
    run_small(chapters.with_cells(notebook, cells), tmp_path)


@pytest.mark.full
@pytest.mark.parametrize(
    ("number", "right", "broken", "check", "parameters"),
    [
        ("02", " * (inputs > 0)", "", "Largest gap from nudging", {"train_size": 500}),
        (
            "03",
            "layers.Rescaling(scale)",
            "layers.Identity()",
            "scaling beats raw pixels",
            {"repeats": 1},
        ),
    ],
)
def test_a_broken_chapter_fails_in_strict_mode(number, right, broken, check, parameters):
    notebook = chapters.read(number)
    (cell,) = [cell for cell in code_cells(notebook) if right in cell.source]
    cell.source = cell.source.replace(right, broken)
    with pytest.raises(PapermillExecutionError) as failure:
        chapters.execute(notebook, **parameters)
    assert failure.value.ename == "UnexpectedResult"
    assert check in failure.value.evalue


@pytest.mark.full
def test_an_interrupted_run_can_be_repeated_and_scores_its_own_checkpoint(tmp_path):
    notebook = chapters.read("05")
    *before, training, scoring = [
        cell
        for cell in chapters.cells_until(notebook, "load_model(checkpoint_path)")
        if chapters.is_setup(cell)
        or any(words in cell.source for words in ("def build_cnn", "def train", "checkpoint_path"))
        if cell.cell_type == "code"
    ]
    interrupter = "keras.callbacks.LambdaCallback(on_epoch_end=lambda *_: signal.raise_signal(2))"
    interrupted = training.source.replace("[checkpoint]", f"[checkpoint, {interrupter}]")
    first_try = f"import signal\ntry: exec({interrupted!r})\n"
    first_try += "except KeyboardInterrupt: old = checkpoint_path"
    verify = "assert old.exists() and old != checkpoint_path\nprint(len(cnn_history['loss']))"
    cells = [*before, new_code_cell(first_try), training, scoring, new_code_cell(verify)]
    executed = run_small(chapters.with_cells(notebook, cells), tmp_path, pooled_split=True)
    assert chapters.printed(executed.cells[-1]) == "2\n"
    assert "not comparable" in all_printed(executed)


@pytest.mark.full
def test_chapter_06_reads_a_learners_pictures_and_tables(tmp_path):
    def rows(name):
        with open(tmp_path / "results" / name, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    synthetic.write_sheet(tmp_path / "photos" / "=sheet & co.JPG")
    (tmp_path / "photos" / "broken.png").write_text("not a picture", encoding="utf-8")
    images, labels = data.load_mnist()[0]
    chosen = np.flatnonzero(np.isin(labels, (3, 8)))[:100]
    table = np.column_stack([labels[chosen], images[chosen].reshape(-1, 784)])
    np.savetxt(tmp_path / "train.csv", table, "%d", ",")
    np.savetxt(tmp_path / "new.csv", table[:20, 1:], "%d", ",")

    notebook = chapters.read("06")
    executed = run_small(notebook, tmp_path, images="photos", dataset="train.csv")
    assert "Skipped:" in all_printed(executed) and "your own data" in all_printed(executed)
    read = {row["file"]: len(row["digits"]) for row in rows("predictions.csv")}
    assert read == {"'=sheet & co.JPG": 10, "broken.png": 0}

    # Part 1 has just run, and the saved model takes the place of its reader.
    part_2 = notebook.cells[chapters.index_of(notebook, "files.read_dataset(") :]
    cells = [*filter(chapters.is_setup, notebook.cells), new_code_cell("reader = None"), *part_2]
    shortened = chapters.with_cells(notebook, cells)
    run_small(shortened, tmp_path, dataset="new.csv", saved_model="results/model-1")
    said = [int(row["class"]) for row in rows("dataset_predictions.csv")]
    assert np.mean(said == table[:20, 0]) >= 0.8
    assert not (tmp_path / "results" / "model-2").exists()


@pytest.mark.full
@pytest.mark.parametrize("name", bench.RACES)
def test_a_bench_cell_needs_only_the_setup_cells(name):
    _, accuracy = bench.run_recipe(name, final=False, train_size=4000)
    assert accuracy > 0.5


def test_a_senseless_parameter_gets_a_clear_message():
    with pytest.raises(PapermillExecutionError, match="train_size is 10, but must be"):
        chapters.execute(chapters.read("02"), train_size=10)


@pytest.mark.parametrize("before", [None, "0"])
def test_only_the_run_is_strict_even_if_it_fails(before, monkeypatch):
    def fail(*arguments, **options):
        raise RuntimeError(f"strict={os.environ[chapters.STRICT]}")

    monkeypatch.setattr(chapters.papermill, "execute_notebook", fail)
    monkeypatch.delenv(chapters.STRICT, raising=False)
    if before:
        monkeypatch.setenv(chapters.STRICT, before)
    with pytest.raises(RuntimeError, match="strict=1"):
        chapters.execute(nbformat.v4.new_notebook())
    assert os.environ.get(chapters.STRICT) == before


def test_the_fingerprint_sees_a_changed_variable():
    names = {"pixels": np.ones(3), "runs": {"a": [0.5]}, "seconds": 1.0, "untouched": 2}
    before = fingerprint(names)
    names["pixels"] /= 255
    names["runs"]["a"].append(0.5)
    names["seconds"] = 2.0
    assert changed(before, names) == ["pixels", "runs"]
