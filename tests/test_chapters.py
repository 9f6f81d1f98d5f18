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
from tests.exercise_probe import with_probes
from tests.fingerprint import changed, fingerprint

QUICK_CHAPTERS = ("00", "01", "02")
# So that the longest run starts while there is other work for the second core.
LAST_FIRST = sorted(chapters.CHAPTERS, reverse=True)
SMALL = {"train_size": 500, "repeats": 1, "epochs": 2, "output_dir": "results"}


def small(notebook):
    declared = "".join(cell.source for cell in chapters.tagged(notebook, "parameters"))
    return {name: value for name, value in SMALL.items() if f"{name} =" in declared}


def run_small(notebook, folder, **parameters):
    return chapters.execute(notebook, folder, **small(notebook), **parameters)


def all_printed(notebook):
    return "".join(map(chapters.printed, notebook.cells))


def cells_until(notebook, words):
    last = next(
        i for i, c in enumerate(notebook.cells) if c.cell_type == "code" and words in c.source
    )
    return notebook.cells[: last + 1]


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
        env={**os.environ, "FIRST_NETS_STRICT": "1"},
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
    code = [cell for cell in executed.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code)
    assert not [out.text for cell in code for out in cell.outputs if out.get("name") == "stderr"]
    assert {path.name for path in tmp_path.iterdir()} <= {"results"}
    assert ("not comparable" in all_printed(executed)) == bool(small(notebook))


@pytest.mark.full
@pytest.mark.parametrize("number", LAST_FIRST[:-1])
def test_running_each_cell_twice_changes_nothing(number, tmp_path):
    notebook = chapters.read(number)
    path = f"import sys; sys.path.append({str(chapters.ROOT)!r})"
    # Scoring 6,000 images would be most of a small run's time.
    fewer = "import helpers.data as _data; _data.VALIDATION_PER_CLASS = 50"
    cells = [new_code_cell(f"{path}; {fewer}; import tests.fingerprint as _f")]
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "code" and "parameters" not in chapters.tags(cell):
            verify = f"assert not (_names := _f.changed(_before, globals())), ({cell.id!r}, _names)"
            again = "_before = _f.fingerprint(globals())", cell.source, verify
            cells += map(new_code_cell, again)
    assert run_small(chapters.with_cells(notebook, cells), tmp_path).cells[-1].id == cells[-1].id


@pytest.mark.full
@pytest.mark.parametrize(
    ("number", "right", "broken", "check"),
    [
        ("02", " * (inputs > 0)", "", "Largest gap from nudging"),
        ("03", "layers.Rescaling(scale)", "layers.Identity()", "scaling beats raw pixels"),
    ],
)
def test_a_broken_chapter_fails_in_strict_mode(number, right, broken, check):
    notebook = chapters.read(number)
    (cell,) = [c for c in notebook.cells if c.cell_type == "code" and right in c.source]
    cell.source = cell.source.replace(right, broken)
    with pytest.raises(PapermillExecutionError) as failure:
        chapters.execute(notebook, **({"repeats": 1} if number == "03" else {}))
    assert failure.value.ename == "UnexpectedResult"
    assert check in failure.value.evalue


@pytest.mark.full
def test_an_interrupted_run_can_be_repeated_and_scores_its_own_checkpoint(tmp_path):
    notebook = chapters.read("05")
    *before, training, scoring = [
        cell
        for cell in cells_until(notebook, "load_model(checkpoint_path)")
        if {"parameters", "setup"} & set(chapters.tags(cell))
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

    executed = run_small(chapters.read("06"), tmp_path, images="photos", dataset="train.csv")
    assert "Skipped:" in all_printed(executed) and "your own data" in all_printed(executed)
    read = {row["file"]: len(row["digits"]) for row in rows("predictions.csv")}
    assert read == {"'=sheet & co.JPG": 10, "broken.png": 0}

    run_small(chapters.read("06"), tmp_path, dataset="new.csv", saved_model="results/model-1")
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


def test_the_fingerprint_sees_a_changed_variable():
    names = {"pixels": np.ones(3), "runs": {"a": [0.5]}, "seconds": 1.0, "untouched": 2}
    before = fingerprint(names)
    names["pixels"] /= 255
    names["runs"]["a"].append(0.5)
    names["seconds"] = 2.0
    assert changed(before, names) == ["pixels", "runs"]
