import shutil
import sys

import pytest

from scripts.chapters import ROOT
from tests.install import colab
from tests.install.tools import pip, uv


@pytest.fixture(scope="package")
def scratch(tmp_path_factory):
    """A folder for gigabytes, which pytest would otherwise keep for three runs."""
    folder = tmp_path_factory.mktemp("installs")
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="package")
def wheel(scratch):
    uv("build", "--wheel", "--out-dir", scratch / "dist", ROOT)
    (built,) = (scratch / "dist").glob("*.whl")
    return built


@pytest.fixture(scope="package")
def learner_environment(scratch, wheel):
    """What the wheel says it needs and no more. uv's cache makes this much quicker than pip."""
    folder = scratch / "learner"
    uv("venv", "--python", sys.executable, folder)
    locked = ["--constraints", (ROOT / "requirements.txt").as_uri()]
    uv("pip", "install", "--python", folder, *locked, wheel, "pip")
    return folder


@pytest.fixture(scope="package")
def colab_environment(scratch):
    colab.build(scratch / "colab")
    return scratch / "colab"


@pytest.fixture
def fresh_colab(colab_environment):
    yield colab_environment
    pip(colab_environment, "uninstall", "--yes", "first-neural-nets")
