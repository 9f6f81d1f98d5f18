"""One notebook alone in an empty folder, on Colab's Python and package versions."""

import shutil

import nbformat
import pytest

from scripts.chapters import CHAPTERS, ROOT, printed
from scripts.colab import with_address
from tests.install.tools import execute, pip
from tests.unit.test_colab import install_source

pytestmark = pytest.mark.full


def packages(environment):
    return set(pip(environment, "list", "--format=freeze").splitlines())


def test_a_chapter_installs_the_course_from_git_and_changes_nothing_else(fresh_colab, tmp_path):
    chapter = CHAPTERS["03"]
    nbformat.write(with_address(chapter, ROOT.as_uri()), tmp_path / chapter.name)
    before = packages(fresh_colab)
    execute(fresh_colab, tmp_path / chapter.name, train_size=500, repeats=1)
    (change,) = before ^ packages(fresh_colab)
    assert change.startswith("first-neural-nets==")


def test_the_install_cell_takes_an_uploaded_wheel_once_it_is_whole(fresh_colab, wheel, tmp_path):
    source = install_source(CHAPTERS["00"])
    path = tmp_path / "install.ipynb"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}

    nbformat.write(notebook, path)
    (tmp_path / wheel.name).write_bytes(wheel.read_bytes()[:100_000])
    with pytest.raises(AssertionError, match="No module named 'helpers'"):
        execute(fresh_colab, path)
    assert "is invalid" in printed(nbformat.read(path, as_version=4).cells[-1])

    nbformat.write(notebook, path)
    shutil.copy(wheel, tmp_path)
    execute(fresh_colab, path)
    assert "first-neural-nets" in pip(fresh_colab, "list")
