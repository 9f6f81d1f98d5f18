"""Chapter 12's PyTorch program, as printed, in an environment without the course or Keras.

PyTorch is installed by pip, so that pip's own settings can point at the CPU build. On Linux with
no such setting, pip fetches the far larger CUDA build. The program runs on the CPU either way.
"""

import re
import sys

import pytest

from scripts.chapters import ROOT
from tests.chapters.claims.ch12 import fenced_python
from tests.install.tools import pip, program, run, uv

pytestmark = pytest.mark.full

TORCH = "torch==2.13.0"


def test_the_pytorch_version_learns(scratch, tmp_path):
    environment = scratch / "pytorch"
    uv("venv", "--python", sys.executable, environment)
    locked = ["--constraints", (ROOT / "requirements.txt").as_uri()]
    uv("pip", "install", "--python", environment, *locked, "pip", "scikit-learn")
    pip(environment, "install", "--no-compile", TORCH)

    (source,) = fenced_python("pytorch-version")
    printed = run(program(environment, "python"), "-c", source, cwd=tmp_path)
    scores = re.findall(r"validation loss (\S+), accuracy (\S+)", printed)
    losses, accuracies = ([float(score) for score in part] for part in zip(*scores, strict=True))
    assert len(losses) == 15, printed
    assert losses[-1] < losses[0] / 2 and accuracies[-1] > 0.94, printed
