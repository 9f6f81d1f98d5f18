"""Chapter 11's app, with nothing installed but what its own requirements files list."""

import functools
import json
import re
import shutil
import socket
import subprocess
import sys

import pandas as pd
import psutil
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from helpers import preparing, synthetic
from helpers.data.photos import PHOTO_FOLDER
from scripts import chapters
from tests.install.tools import TIMEOUT, outside, program, uv
from tests.support.browsing import browser, page  # noqa: F401

pytestmark = pytest.mark.full

SUPPORT = chapters.ROOT / "tests" / "support"
# Untrained networks will do, since the question is only whether two programs agree.
SAVE_A_MODEL = """
preparation = {preparation!r}
keras.utils.set_random_seed(0)
network = keras.Sequential([
    keras.Input((40, 40, 3) if preparation == "photo" else (28, 28)),
    keras.layers.Rescaling(1 / 64),
    keras.layers.Flatten(),
    keras.layers.Dense(10, activation="softmax"),
])
names = list("0123456789") if preparation == "digits" else [f"<b>é{{n}}" for n in range(10)]
saved_model, output_folder = Path(preparation, "model"), Path(preparation)
saved_model.mkdir(parents=True)
network.save(saved_model / "model.keras")
facts = dict(format=2, class_names=names, preparation=preparation)
(saved_model / "about.json").write_text(json.dumps(facts))
"""


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """A folder in which the chapter has made an app from the shoe model and each preparation."""
    folder = tmp_path_factory.mktemp("apps")
    pictures = folder / "pictures"
    synthetic.write_sheet(pictures / "sheet.jpg")
    shutil.copy(SUPPORT / "page_on_its_side.heic", pictures)
    shutil.copy(SUPPORT / "released/pictures/sandal/8.png", pictures / "a sandal.png")
    shutil.copy(PHOTO_FOLDER / "bird" / "rooster.webp", pictures)
    (pictures / "broken.png").write_text("not a picture")

    notebook = chapters.read("11")
    steps = [c for c in notebook.cells if c.id in ("load", "predictions", "export", "programs")]
    cells = [*filter(chapters.is_setup, notebook.cells), *steps]
    for preparation in preparing.PREPARATIONS:
        cells.append(new_code_cell(SAVE_A_MODEL.format(preparation=preparation)))
        cells += [new_code_cell(step.source) for step in steps]
    notebook = chapters.with_cells(notebook, cells)
    chapters.execute(notebook, folder, images="pictures", output_dir="shoes")
    return folder


@pytest.fixture(scope="module")
def python_for(scratch):
    """The Python of a clean environment, shared between apps with the same requirements."""
    environments = {}

    def build(requirements):
        if (wanted := requirements.read_text()) not in environments:
            environments[wanted] = folder = scratch / f"app{len(environments)}"
            uv("venv", "--python", sys.executable, folder)
            uv("pip", "install", "--python", folder, "--requirements", requirements)
        return program(environments[wanted], "python")

    return build


def notebooks_answers(folder):
    table = pd.read_csv(folder / "predictions.csv", index_col="file", dtype={"class": str})
    return table.dropna(subset="confidence")


@pytest.mark.parametrize("model", ["shoes", *preparing.PREPARATIONS])
def test_predict_gives_the_notebooks_answers(model, work, python_for):
    app, pictures = work / model / "app", sorted(path.name for path in work.glob("pictures/*"))
    python = python_for(app / "requirements.txt")
    run = functools.partial(
        subprocess.run,
        cwd=work / "pictures",
        env=outside(),
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT,
    )
    for absent in "tensorflow", "keras", "helpers":
        assert "ModuleNotFoundError" in run([python, "-c", f"import {absent}"]).stderr

    done = run([python, app / "predict.py", *pictures, "absent.png"])
    lines = [re.fullmatch(r"(.+?): (.+) \((.+)%\)", line) for line in done.stdout.splitlines()]
    wanted = notebooks_answers(work / model)
    assert "sheet.jpg" in wanted.index
    assert {line[1]: line[2] for line in lines} == wanted["class"].to_dict(), done.stderr
    confidences = {line[1]: float(line[3]) / 100 for line in lines}
    assert confidences == pytest.approx(wanted["confidence"].to_dict(), abs=0.001)
    assert "No answer: broken.png is damaged" in done.stderr
    assert "No answer: absent.png cannot be read" in done.stderr
    assert done.returncode == 1 and "Traceback" not in done.stderr
    if model == "shoes":
        assert run([python, app / "predict.py", "a sandal.png"]).returncode == 0
        assert "Give one or more pictures" in run([python, app / "predict.py"]).stderr


@pytest.fixture
def served(work, python_for, tmp_path):
    app = work / "photo" / "app"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"GRADIO_SERVER_PORT": str(port), "GRADIO_TEMP_DIR": str(tmp_path)}
    command = [python_for(app / "requirements-page.txt"), "-u", app / "page.py"]
    with psutil.Popen(
        command, env=outside() | settings, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            address = f"http://127.0.0.1:{port}"
            assert any(address in line for line in process.stdout)
            yield process, address
        finally:
            process.kill()


def test_the_page_answers_in_a_browser_and_stays_on_this_computer(work, served, page, tmp_path):  # noqa: F811
    process, address = served
    page.goto(address)
    expect(page.get_by_label("It knows only")).to_have_value(re.compile("^<b>é0, "))
    verdict = page.get_by_label("Answer and confidence")
    upload = page.locator("input[type=file]").first

    upload.set_input_files(work / "pictures" / "page_on_its_side.heic")
    wanted = notebooks_answers(work / "photo").loc["page_on_its_side.heic"]
    expect(verdict).to_have_value(re.compile(rf"^{wanted['class']} \("))
    confidence = float(re.search(r"\((.+)%", verdict.input_value())[1]) / 100
    assert confidence == pytest.approx(wanted["confidence"], abs=0.001)
    expect(page.locator("img[src*='image.png']")).to_be_visible()
    page.screenshot(path=tmp_path / "page.png")

    page.get_by_label("Clear").click()
    expect(verdict).to_have_value("Choose a picture.")
    upload.set_input_files(work / "pictures" / "broken.png")
    expect(verdict).to_have_value(re.compile("^No answer: broken.png is damaged"))

    config = json.loads(page.request.get(f"{address}/config").text())
    assert config["analytics_enabled"] is False
    ends = [end for each in process.net_connections() for end in (each.laddr, each.raddr) if end]
    assert {end.ip for end in ends} == {"127.0.0.1"}
