"""The first-neural-nets command. tests/install runs it from a real install."""

import errno
import io
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nbformat
import pytest

from helpers import launch
from helpers.launch import copying, lab

CHAPTER = lab.FIRST_CHAPTER


def write_notebook(path, source, **cell):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, **cell)])
    nbformat.write(notebook, path)


def notebooks(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def copy_to(folder):
    launch.main([str(folder), "--copy-only"])


@pytest.fixture
def course(tmp_path, monkeypatch):
    source = tmp_path / "course"
    source.mkdir()
    write_notebook(source / CHAPTER, "print('é')")
    write_notebook(source / "01_next.ipynb", "1 + 1")
    monkeypatch.setattr(launch, "course_folder", lambda: source)
    return source


@pytest.fixture
def folder(course, tmp_path, capsys):
    """A learner's folder, just after the first copy."""
    path = tmp_path / "Zoë's work" / "mes leçons"
    copy_to(path)
    capsys.readouterr()
    return path


@pytest.fixture
def opened(monkeypatch):
    folders = []
    monkeypatch.setattr(lab, "open_lab", folders.append)
    return folders


def test_the_first_chapter_exists():
    assert (launch.course_folder() / CHAPTER).is_file()


def test_copy_only_copies_every_chapter_and_stops(opened, course, folder):
    assert notebooks(folder) == notebooks(course)
    assert opened == []


def test_with_no_arguments_it_makes_a_folder_and_opens_it(course, opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    launch.main([])
    assert opened == [tmp_path / "first-neural-nets"]
    assert notebooks(opened[0]) == notebooks(course)


def test_opening_the_checkout_writes_nothing(course, opened):
    before = set(course.iterdir())
    launch.main([str(course)])
    assert opened == [course]
    assert set(course.iterdir()) == before


def test_a_learners_edits_are_kept_and_are_not_taken_for_an_upgrade(folder, capsys):
    write_notebook(folder / CHAPTER, "my answer")
    before = notebooks(folder)
    copy_to(folder)
    assert notebooks(folder) == before
    assert f"Kept your {CHAPTER}" in capsys.readouterr().out


def test_new_outputs_are_no_difference(course, folder, capsys):
    write_notebook(folder / CHAPTER, "print('é')", execution_count=7)
    write_notebook(course / CHAPTER, "print('é')", execution_count=2)
    before = notebooks(folder)
    copy_to(folder)
    assert notebooks(folder) == before
    assert "Kept" not in capsys.readouterr().out


def test_each_upgrade_is_written_beside_the_learners_copy_once(course, folder, capsys):
    for number in (1, 2):
        before, beside = notebooks(folder), f"00_start_here_new{number}.ipynb"
        write_notebook(course / CHAPTER, f"edition {number}")
        copy_to(folder)
        assert notebooks(folder) == before | {beside: (course / CHAPTER).read_bytes()}
        assert beside in capsys.readouterr().out

        write_notebook(folder / beside, "my answer")
        before = notebooks(folder)
        copy_to(folder)
        assert notebooks(folder) == before


def test_a_fresh_copy_has_no_outputs(course, tmp_path):
    answer = nbformat.v4.new_output("stream", name="stdout", text="42")
    write_notebook(course / CHAPTER, "print(6 * 7)", execution_count=1, outputs=[answer])
    copy_to(tmp_path / "mine")
    (cell,) = nbformat.read(tmp_path / "mine" / CHAPTER, 4).cells
    assert (cell.source, cell.outputs, cell.execution_count) == ("print(6 * 7)", [], None)


def test_a_record_from_the_first_release_is_understood(course, tmp_path, capsys):
    (folder := tmp_path / "mine").mkdir()
    write_notebook(folder / "01_next.ipynb", "my answer")
    edition = "c96e6eedaf4774f05ec9626d2bbff05c20b7f57fe83356149f3dc093fb30c7dc"
    record = f'{{"01_next.ipynb": "{edition}"}}'
    (folder / ".first-neural-nets.json").write_text(record, encoding="ascii")
    copy_to(folder)
    assert sorted(notebooks(folder)) == [CHAPTER, "01_next.ipynb"]


@pytest.fixture
def git(course):
    def run(*arguments):
        someone = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
        subprocess.run(["git", *someone, *arguments], cwd=course.parent, capture_output=True)

    run("init")
    run("add", ".")
    run("commit", "-m", "First")
    return run


def sources(folder):
    return {path.name: nbformat.read(path, 4).cells[0].source for path in folder.glob("00*.ipynb")}


def test_work_done_in_the_checkout_is_carried_over_once(course, git, tmp_path):
    write_notebook(course / CHAPTER, "my answer", execution_count=3)
    (course / "outputs" / "model-1").mkdir(parents=True)
    (course / "outputs" / "model-1" / "about.json").write_text("{}", encoding="ascii")
    before, folder = notebooks(course), tmp_path / "my-course"
    copy_to(folder)
    assert notebooks(folder)[CHAPTER] == before[CHAPTER] and notebooks(course) == before
    assert (folder / "outputs" / "model-1" / "about.json").exists()

    write_notebook(folder / CHAPTER, "a better answer")
    copy_to(folder)
    assert sources(folder) == {CHAPTER: "a better answer", "00_start_here_new1.ipynb": "print('é')"}


def test_answers_are_rescued_from_a_stash_that_conflicted(course, git, tmp_path):
    write_notebook(course / CHAPTER, "my answer")
    git("stash")
    write_notebook(course / CHAPTER, "edition 2")
    git("commit", "-am", "Second")
    git("stash", "pop")
    assert b"<<<<<<<" in (course / CHAPTER).read_bytes()
    copy_to(folder := tmp_path / "my-course")
    assert sources(folder) == {CHAPTER: "my answer", "00_start_here_new1.ipynb": "edition 2"}


def test_a_deleted_chapter_comes_back(course, folder):
    (folder / CHAPTER).unlink()
    copy_to(folder)
    assert notebooks(folder) == notebooks(course)


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b"[1]", b'{"cells": 3}'])
def test_damaged_files_are_kept_and_do_not_stop_the_copy(damage, course, folder):
    (folder / CHAPTER).write_bytes(damage)
    (folder / copying.RECORD).write_bytes(damage)
    copy_to(folder)
    assert notebooks(folder)[CHAPTER] == damage
    assert notebooks(folder)["00_start_here_new1.ipynb"] == notebooks(course)[CHAPTER]


def test_a_file_in_the_folders_place_gets_a_clear_error(folder):
    with pytest.raises(SystemExit, match="Cannot write to .* choose another folder"):
        copy_to(folder / CHAPTER)


def test_a_read_only_folder_gets_a_clear_error_even_with_nothing_to_copy(folder, monkeypatch):
    def refuse(path, content):  # chmod would not stop root.
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(SystemExit, match=r"Cannot write to .*leçons \(Permission denied\)"):
        copy_to(folder)


def test_a_console_without_accents_is_no_obstacle(folder, monkeypatch):
    console = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(console, encoding="ascii"))
    copy_to(folder)
    assert b"mes le?ons" in console.getvalue()


@pytest.mark.parametrize(
    ("option", "shown"),
    [("--help", "--copy-only"), ("--version", metadata.version("first-neural-nets"))],
)
def test_help_and_version(option, shown, capsys):
    with pytest.raises(SystemExit) as stop:
        launch.main([option])
    assert stop.value.code == 0
    assert shown in capsys.readouterr().out


def test_jupyterlabs_terminal_finds_papermill_with_no_environment_active(tmp_path, monkeypatch):
    found = []
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")  # so that it is put back afterwards
    monkeypatch.setattr(
        "jupyterlab.labapp.LabApp.launch_instance",
        lambda _: found.append(shutil.which("papermill")),
    )
    lab.open_lab(tmp_path)
    assert Path(found[0]).parent == Path(sys.executable).parent
