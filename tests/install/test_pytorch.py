"""Chapter 12's PyTorch program, as printed, in an environment without the course or Keras."""

import re
import shutil
import sys

import pytest

from tests.chapters.claims.ch12 import fenced_python
from tests.install.tools import program, run, uv

pytestmark = pytest.mark.full


def install_cpu_build(environment):
    """PyPI's build for Linux brings gigabytes of CUDA, so take conda-forge's or PyTorch's own."""
    if shutil.which("micromamba"):
        packages = ["python=3.14", "pytorch-cpu", "scikit-learn"]
        run("micromamba", "create", "-y", "-p", environment, "-c", "conda-forge", *packages)
    else:
        uv("venv", "--python", sys.executable, environment)
        packages = ["--torch-backend=cpu", "torch", "scikit-learn"]
        uv("pip", "install", "--python", environment, *packages)


def test_the_pytorch_version_learns(scratch, tmp_path):
    install_cpu_build(environment := scratch / "pytorch")
    (source,) = fenced_python("pytorch-version")
    printed = run(program(environment, "python"), "-c", source, cwd=tmp_path)
    scores = re.findall(r"validation loss (\S+), accuracy (\S+)", printed)
    losses, accuracies = ([float(score) for score in part] for part in zip(*scores, strict=True))
    assert len(losses) == 15, printed
    assert losses[-1] < losses[0] / 2 and accuracies[-1] > 0.94, printed
