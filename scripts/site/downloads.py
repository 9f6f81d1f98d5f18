"""What a reader takes away: each chapter's notebook, and the wheel that it needs."""

import json
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_markdown_cell

from helpers.launch.copying import without_outputs
from scripts.chapters import CHAPTERS, ROOT

FOLDER = "downloads"
# Each page and each notebook gives these steps. Backticks mark code.
STEPS = [
    "On Google Colab: choose File ▸ Upload notebook, and pick the notebook. Then open the Files "
    "panel on the left, upload `{wheel}` there, and run the cells.",
    "On your own computer, with Python 3.13 or 3.14: in a new virtual environment, run "
    "`pip install {wheel}` (about 2 GB, with TensorFlow) and then `first-neural-nets`. JupyterLab "
    "opens. Drag the notebook into its list of files, and open it.",
]


def add_wheel(pages: Path) -> Path:
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(pages / FOLDER), versions=["standard"])
    return Path(wheel)


def steps(wheel: Path) -> list[str]:
    return [step.format(wheel=wheel.name) for step in STEPS]


def add_notebook(number: str, pages: Path, wheel: Path) -> dict:
    """Write a learner's copy of a chapter, which opens by saying how to run it, and return it."""
    notebook = json.loads(without_outputs(CHAPTERS[number].read_bytes()))
    advice = [
        f"**To run this notebook** you also need the course's package, `{wheel.name}`. It is on "
        "the web page that this notebook came from.\n",
        *(f"- {step}" for step in steps(wheel)),
    ]
    notebook["cells"].insert(0, new_markdown_cell("\n".join(advice), id="how-to-run"))
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    (pages / FOLDER / CHAPTERS[number].name).write_text(text, encoding="utf-8")
    return notebook
