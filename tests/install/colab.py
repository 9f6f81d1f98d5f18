"""Build a stand-in for Google Colab: its Python and package versions, without the course.

python -m tests.install.colab FOLDER
"""

import argparse
import os
import shutil
from pathlib import Path

from scripts.chapters import ROOT
from tests.install.tools import run, uv

PYTHON = "3.13"
# From pip-freeze.txt in Google's googlecolab/backend-info repository, 2026.
VERSIONS = {
    "anywidget": "0.9.21",
    "beautifulsoup4": "4.13.5",
    "huggingface-hub": "1.33.0",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "jupyter-client": "7.4.9",
    "keras": "3.13.2",
    "matplotlib": "3.10.0",
    "nbclient": "0.10.4",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "pillow": "11.3.0",
    "safetensors": "0.8.0",
    "scikit-image": "0.25.2",
    "scikit-learn": "1.6.1",
    "scipy": "1.16.3",
    "tensorflow": "2.20.0",
    "tqdm": "4.67.3",
    "traitlets": "5.7.1",
}


def find_python():
    """Colab's Python from pyenv or conda-forge; failing those, uv finds or downloads one."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    if installed := sorted(pyenv.glob(f"versions/{PYTHON}.*[0-9]/bin/python")):
        return installed[-1]
    try:
        return uv("python", "find", "--system", PYTHON).strip()
    except AssertionError:
        if not shutil.which("micromamba"):
            return PYTHON
    prefix = ROOT / "build" / f"python{PYTHON}"
    run("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", f"python={PYTHON}")
    return prefix / "bin" / "python"


def build(folder):
    uv("venv", "--python", find_python(), folder)
    pins = [f"{name}=={version}" for name, version in VERSIONS.items()]
    # papermill stands in for the learner who presses Run all.
    uv("pip", "install", "--python", folder, *pins, "pip", "papermill")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder that does not exist yet")
    build(parser.parse_args().folder.resolve())
