"""`first-neural-nets-class mark`, with real kernels, on a class that does all the usual things."""

import csv
import json
import shutil
import subprocess
import sysconfig
import zipfile

import psutil
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

from helpers.classroom import kernels, marking
from helpers.classroom.submissions import recognise
from helpers.exercises import catalogue
from helpers.exercises.definition import unindented
from scripts import chapters
from scripts.bench.marking import answered, hanging, without_a_bracket

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("marking")]

EXERCISES = {exercise.name: exercise for exercise in catalogue.exercises_of("02")}
SOLVED = {name: unindented(exercise.solution) for name, exercise in EXERCISES.items()}
BY_COLUMN = SOLVED["centre_rows"].replace("axis=1", "axis=0")
AWKWARD = "=1+1; <b>Zoë & co.ipynb"


def brief(*code):
    """A notebook of answers alone, which starts quickly."""
    return new_notebook(cells=list(map(new_code_cell, ["import numpy as np", *code])))


def checked(name, code=None):
    return EXERCISES[name].cell(code or SOLVED[name])


def after_colab(notebook):
    setup = notebook.cells[chapters.index_of(notebook, "import numpy")]
    setup.source = f"from google.colab import drive\n{setup.source}"
    for position, cell in enumerate(notebook.cells):
        del cell["id"]
        cell.metadata = {"id": f"x{position}"}
    notebook.update(nbformat_minor=0, metadata={"kernelspec": {"name": "not-on-this-machine"}})
    return notebook


def rows_of(output):
    with (output / "marks.csv").open(encoding="utf-8-sig", newline="") as table:
        return {row["submission"]: row for row in csv.DictReader(table)}


def page_of(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def passed(row):
    names = {name for name in EXERCISES if row[name] == "1"}
    assert row["total"] == str(len(names))
    return names


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The installed command's folder, its rows and what it printed."""
    folder = tmp_path_factory.mktemp("class")
    trace = f"open({str(folder / 'trace')!r}, 'a').write"
    repeater = answered("02", {"centre_rows": BY_COLUMN, "layer_back": SOLVED["layer_back"]})
    repeater.cells += [new_code_cell(checked("layer_back").splitlines()[-1])] * 3
    repeater.cells.insert(5, new_code_cell(f"{trace}('a cell that nothing needs')"))
    notebooks = {
        "colab/Copy of 05_cnn.ipynb": after_colab(answered("02", SOLVED)),
        "repeater.ipynb": repeater,
        "bracket.ipynb": answered(
            "02",
            SOLVED
            | {
                "layer_back": without_a_bracket(EXERCISES["layer_back"]),
                "two_layer_backward": SOLVED["two_layer_backward"].replace(
                    "(logit_slopes @ output_weights.T) * (hidden > 0)",
                    "layer_back(logit_slopes, output_weights, hidden)",
                ),
            },
        ),
        AWKWARD: brief(
            "from helpers import exercises",
            checked("centre_rows", f"{BY_COLUMN}\nprint('<b>Correct.</b>')\nopen('left', 'w')"),
            checked("layer_back", "def layer_back(*_):\n    raise ValueError('<script>')"),
        ),
        "first.ipynb": brief(
            catalogue.by_name()["to_fraction"].cell("to_fraction = lambda x: x / 255")
        ),
    }
    with zipfile.ZipFile(folder / "export.zip", "w") as archive:
        for name, notebook in notebooks.items():
            archive.writestr(name, json.dumps(notebook))
        archive.writestr("essay.docx", "words")
        archive.writestr("old.ipynb", json.dumps(repeater).replace("chain_slopes", "old_slopes"))
    program = shutil.which("first-neural-nets-class", path=sysconfig.get_path("scripts"))
    run = subprocess.run(
        [program, "mark", "export.zip", "--output", "out", "--jobs", "2", "--timeout", "300"],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return folder, rows_of(folder / "out"), run


def feedback(marked, name):
    folder, rows, _ = marked
    return page_of(folder / "out" / rows[name]["feedback"])


def test_a_renamed_notebook_from_colab_gets_full_marks(marked):
    row = marked[1]["colab/Copy of 05_cnn.ipynb"]
    assert list(row)[:3] == ["submission", "chapter", "total"]
    assert (row["chapter"], row["out_of"], passed(row)) == ("02", "6", set(EXERCISES))


def test_repeating_a_check_or_printing_a_verdict_earns_nothing(marked):
    assert passed(marked[1]["repeater.ipynb"]) == {"layer_back"}
    assert passed(marked[1][f"'{AWKWARD}"]) == set()


def test_a_missing_bracket_costs_only_what_depends_on_it(marked):
    lost = set(EXERCISES) - passed(marked[1]["bracket.ipynb"])
    assert lost == {"layer_back", "two_layer_backward"}
    assert "could not be run. SyntaxError" in feedback(marked, "bracket.ipynb").text


def test_only_the_needed_cells_run_and_in_a_scratch_folder(marked):
    assert sorted(path.name for path in marked[0].iterdir()) == ["export.zip", "out"]


def test_every_file_gets_a_row_with_its_own_chapters_columns(marked):
    rows = marked[1]
    assert (rows["essay.docx"]["total"], rows["essay.docx"]["note"]) == ("", "Not a notebook.")
    assert rows["old.ipynb"]["total"] == "" and "Another edition" in rows["old.ipynb"]["note"]
    first = rows["first.ipynb"]
    assert (first["chapter"], first["to_fraction"], first["centre_rows"]) == ("00", "1", "")


def test_feedback_has_diagnoses_and_hints_but_no_solutions(marked):
    text = feedback(marked, "repeater.ipynb").text
    assert "1 of 6" in text and "each column's mean" in text and "one mean for each row" in text
    assert "rows.mean(axis=1" not in text


def test_names_and_messages_stay_text(marked):
    page = feedback(marked, f"'{AWKWARD}")
    assert page.h1.text == AWKWARD and "<script>" in page.text and not page.script
    links = {a.text: a["href"] for a in page_of(marked[0] / "out/summary.html")("a")}
    assert AWKWARD in links and len(set(links.values())) == len(marked[1])


def test_the_summary_puts_the_commonest_mistake_first(marked):
    table = page_of(marked[0] / "out/summary.html").find("h3").find_next("table")
    count, exercise, diagnosis = (cell.text for cell in table("tr")[1]("td"))
    assert (count, exercise) == ("2", "centre_rows") and "each column's mean" in diagnosis


def test_it_warns_and_shows_progress(marked):
    run = marked[2]
    assert "no sandbox" in run.stdout and "Marked 5 of 7" in run.stdout and "7/7" in run.stderr


def marks_of(notebook, **limits):
    (result,) = marking.mark_all([recognise("x", json.dumps(notebook).encode())], 1, **limits)
    return {mark.name: str(mark) for mark in result.marks}


def test_a_hang_costs_only_what_depends_on_it():
    marks = marks_of(
        brief(
            checked("centre_rows", hanging(EXERCISES["centre_rows"])),
            "while True: print('for ever')\ntwo = 2",
            checked("chain_slopes", SOLVED["chain_slopes"].replace("2 *", "two *")),
            checked("layer_back"),
        ),
        seconds=4,
    )
    assert "stopped after 4 seconds" in marks["centre_rows"]
    assert "Correct" in marks["chain_slopes"] and "Correct" in marks["layer_back"]
    assert "no function called" in marks["leaky_backward"]


def running_kernels():
    children = psutil.Process().children(recursive=True)
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return {child for child in alive if "ipykernel_launcher" in child.cmdline()}


def test_greed_and_crashes_cost_only_their_own_exercises_and_leave_no_process():
    before = running_kernels()
    greedy = "def centre_rows(rows):\n    kept = np.ones(10**8)\n    __import__('time').sleep(200)"
    marks = marks_of(
        brief(
            checked("centre_rows", greedy),
            checked("one_weight_slope", "def one_weight_slope(*_):\n    __import__('os')._exit(1)"),
            checked("chain_slopes", "def chain_slopes(*_):\n    raise SystemExit"),
            checked("layer_back", f"input()\n{SOLVED['layer_back']}"),
        ),
        seconds=100,
        gigabytes=0.6,
    )
    assert "over 0.6 GB" in marks["centre_rows"] and "made Python stop" in marks["one_weight_slope"]
    assert "SystemExit" in marks["chain_slopes"] and "Correct" in marks["layer_back"]
    assert running_kernels() <= before


def test_submissions_run_at_once(tmp_path):
    def waiting(mine, theirs):
        code = f"""
            import pathlib, time
            def centre_rows(rows):
                pathlib.Path({str(tmp_path / mine)!r}).touch()
                while not pathlib.Path({str(tmp_path / theirs)!r}).exists():
                    time.sleep(0.05)
                return rows - rows.mean(axis=1, keepdims=True)
        """
        return recognise(mine, json.dumps(brief(checked("centre_rows", code))).encode())

    results = marking.mark_all([waiting("a", "b"), waiting("b", "a")], jobs=2, seconds=100)
    assert [result.total for result in results] == [1, 1]


def test_a_kernel_that_cannot_start_is_not_a_mark_of_zero(monkeypatch):
    async def refuse(*_, **__):
        raise OSError

    monkeypatch.setattr(kernels.NotebookClient, "async_start_new_kernel", refuse)
    notebook = json.dumps(brief(checked("centre_rows"))).encode()
    (result,) = marking.mark_all([recognise("x", notebook)], 1)
    assert not result.marks and result.submission.note.startswith("Not marked")


def test_a_keras_answer_is_judged_with_its_cause():
    cure = catalogue.by_name()["mended_a"].solution
    notebook = answered("07", {"mended_a": cure})
    marks = marks_of(notebook)
    assert [name for name, mark in marks.items() if mark.startswith("Correct")] == ["mended_a"]
