"""The chapters and their widgets, used as a learner uses them, in the real JupyterLab."""

from urllib.error import HTTPError

import psutil
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from helpers.exercises import catalogue
from helpers.launch.lab import FIRST_CHAPTER
from scripts import chapters
from scripts.bench import races
from tests.browser.lab import Lab
from tests.support.server import call, launched

pytestmark = pytest.mark.full


def test_the_server_wants_its_token_and_listens_on_loopback(server):
    with pytest.raises(HTTPError, match="403"):
        call(server | {"token": ""}, "/api/contents")
    sockets = psutil.Process(server["pid"]).net_connections()
    addresses = {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}
    assert addresses and addresses <= {"127.0.0.1", "::1"}


def test_a_learner_answers_saves_restarts_and_finds_everything_in_order(page, tmp_path):
    chapter, exercise = chapters.CHAPTERS["01"].name, catalogue.by_name()["majority_vote"]
    with launched(tmp_path) as server:
        lab = Lab(server, page)
        lab.visit("/")
        assert lab.path() == FIRST_CHAPTER
        assert not any(cell.get("outputs") for cell in lab.cells())
        expect(page.locator(".jp-InputPlaceholder")).to_contain_text("Set-up")
        news = "window.jupyterapp.serviceManager.settings.fetch("
        news += "'@jupyterlab/apputils-extension:notification').then(found => found.schema)"
        assert page.evaluate(news)["properties"]["fetchNews"]["default"] == "false"

        page.get_by_role("link", name="Binary to decimal").first.click()
        expect(page.get_by_role("tab", name=chapter)).to_have_attribute("aria-selected", "true")
        lab.wait_for_kernel()
        lab.run()
        expect(page.get_by_text("Would you like to get notified")).to_have_count(0)
        use_the_widgets(lab)

        index = [cell["id"] for cell in lab.cells()].index("exercise-majority-vote")
        for code, verdict in [
            (exercise.starter, "Not solved yet. majority_vote"),
            (next(iter(exercise.wrong_answers)), "Not yet. majority_vote"),
            (exercise.solution, "Correct. majority_vote"),
        ]:
            expect(lab.run_instead(index, exercise.cell(code))).to_contain_text(verdict)
        pictures = sum(map(is_picture, lab.outputs()))
        lab.run("docmanager:save")
        page.goto("about:blank")

    with launched(tmp_path) as server:
        lab = Lab(server, page)
        lab.visit("/")
        assert lab.path() == chapter
        assert lab.cells()[index]["source"] == exercise.cell(exercise.solution)
        expect(lab.notebook().locator(".jp-RenderedImage img")).to_have_count(pictures)
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)
        answered = lab.cell(index).locator(".jp-OutputArea")
        expect(answered).to_contain_text("Correct.")
        expect(answered.locator("details pre")).to_be_hidden()
        answered.get_by_text("Solution").click()
        expect(answered.locator("details pre")).to_be_visible()


def is_picture(output):
    return "image/png" in output.get("data", {})


def use_the_widgets(lab):
    widget = lab.widget("Learning rate slider")
    slider = widget.get_by_role("slider", name="Learning rate")
    for rate, verdict in ("0.8", "Converges"), ("1.5", "Blows up"), ("0.01", "Crawls"):
        slider.fill(rate)
        expect(widget).to_contain_text(verdict)
    for key in "ArrowRight", "ArrowUp", "ArrowUp", "ArrowLeft":
        lab.page.keyboard.press(key)
    expect(widget.locator("[data-part=rate]")).to_have_text("0.03")

    boundary = lab.widget("Bending boundary")
    untrained = boundary.locator("[data-part=score]").inner_text()
    boundary.get_by_role("slider", name="Training steps").press("End")
    expect(boundary.locator("[data-part=score]")).not_to_have_text(untrained)

    switches = lab.widget("Bit switches")
    expect(switches.get_by_text("The network answers")).to_have_text("The network answers 11")
    for bit, number in (8, 3), (4, 7), (1, 6):
        switches.get_by_label(f"{bit}s bit").click()
        expect(switches.get_by_text("The network answers").locator("b")).to_have_text(str(number))


def test_chapter_02_reads_digits_drawn_by_mouse_finger_and_pen(lab):
    pad_cell = new_code_cell("widgets.drawing_pad(lambda digits: predict(numpy_mlp, digits))")
    lab.open("02", [*races.recipe_cells("numpy_mlp"), pad_cell])
    lab.run()
    pad = lab.widget("Drawing pad")
    devices = lab.page.context.new_cdp_session(lab.page)

    def read_and_clear(digit):
        expect(pad).to_have_attribute("aria-busy", "false")
        expect(pad.get_by_text("It reads")).to_have_text(f"It reads {digit}")
        pad.get_by_role("button", name="Clear").click()
        expect(pad).to_contain_text("Nothing drawn yet")

    for digit in 7, 3:
        lab.draw(pad, digit)
        read_and_clear(digit)

    [points] = lab.strokes(pad, 7)
    for i, (x, y) in enumerate(points):
        touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        devices.send("Input.dispatchTouchEvent", touch)
    devices.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    read_and_clear(7)

    [points] = lab.strokes(pad, 1)
    kinds = ["mousePressed", *["mouseMoved"] * (len(points) - 1), "mouseReleased"]
    for kind, (x, y) in zip(kinds, [*points, points[-1]], strict=True):
        pen = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        devices.send("Input.dispatchMouseEvent", pen)
    read_and_clear(1)


def test_chapter_05_filter_editor(lab):
    # No network is trained before the editor appears.
    lab.open("05", chapters.cells_until(chapters.read("05"), "widgets.filter_editor("))
    lab.run()
    editor = lab.widget("Filter editor")
    total = editor.locator("[data-part=sum]")
    editor.get_by_role("button", name="Copy").click()

    pixel = editor.get_by_label("The image").locator("rect[fill-opacity='1']").first
    pixel.click(force=True)
    row, column = (int(pixel.get_attribute(axis)) - 1 for axis in "yx")
    expect(editor).to_contain_text(f"At row {row}, column {column}:")
    expect(total).to_have_text("1.00")

    editor.get_by_label("Filter row 1, column 1").clear()
    lab.page.keyboard.type("-2")
    expect(total).to_have_text("−2.00")
    editor.get_by_label("Window row").fill("0")
    expect(editor).to_contain_text("At row 0,")


TRAINING = """
import time
import numpy as np
from helpers import startup, widgets
startup.start_tensorflow()
import keras, tensorflow as tf

examples = tf.data.Dataset.from_tensor_slices((np.eye(8), np.arange(8))).batch(1)
model = keras.Sequential([keras.layers.Dense(8, "softmax")])
model.compile("sgd", "sparse_categorical_crossentropy", metrics=["accuracy"], steps_per_execution=4)
curves = widgets.live_curves()
model.fit(examples, epochs=2, shuffle=False, verbose=0, callbacks=[curves])

class Stall(keras.callbacks.Callback):
    def on_train_batch_end(self, batch, logs):
        time.sleep(0.3)
        while curves.epoch == 3 and batch == 7:
            time.sleep(0.1)

model.fit(examples, epochs=5, shuffle=False, verbose=0, validation_data=examples,
          callbacks=[Stall(), curves])
"""


def test_live_curves_leave_a_picture_whether_finished_or_interrupted(lab):
    lab.open("curves", [new_code_cell(TRAINING)])
    lab.start()
    expect(lab.notebook()).to_contain_text("Epoch 3 of 5, step 4 of 8")
    lab.page.evaluate("window.jupyterapp.commands.execute('notebook:interrupt-kernel')")
    lab.wait()

    expect(lab.page.locator(".jp-OutputArea img")).to_have_count(2)
    outputs = lab.outputs()
    alts = [output["metadata"]["image/png"]["alt"] for output in filter(is_picture, outputs)]
    assert "After epoch 2: training" in alts[0] and "After epoch 2: validation" in alts[1]
    assert outputs[-1]["ename"] == "KeyboardInterrupt"


def test_an_error_in_the_learners_function_appears_in_the_widget(lab):
    source = """
from helpers import widgets
from tests.support.stand_ins import descend, loss
widgets.learning_rate_slider(loss, lambda rate: descend(rate) if rate != 1 else 1 / 0)
"""
    lab.open("error", [new_code_cell(source)])
    lab.run()
    slider = lab.widget("Learning rate slider")
    slider.get_by_role("slider").fill("1")
    expect(slider.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    slider.get_by_role("slider").fill("0.9")
    expect(slider.get_by_role("alert")).to_be_hidden()
