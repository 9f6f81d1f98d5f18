"""The first-neural-nets command. tests/install runs it from a real install."""

import errno
import io
import shutil
import sys
from importlib import metadata
from pathlib import Path

import nbformat
import pytest

from helpers import launch

CHAPTER = launch.FIRST_CHAPTER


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
    monkeypatch.setattr(launch, "open_lab", folders.append)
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


def test_a_deleted_chapter_comes_back(course, folder):
    (folder / CHAPTER).unlink()
    copy_to(folder)
    assert notebooks(folder) == notebooks(course)


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b"[1]", b'{"cells": 3}'])
def test_damaged_files_are_kept_and_do_not_stop_the_copy(damage, course, folder):
    (folder / CHAPTER).write_bytes(damage)
    (folder / launch.RECORD).write_bytes(damage)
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
    launch.open_lab(tmp_path)
    assert Path(found[0]).parent == Path(sys.executable).parent
