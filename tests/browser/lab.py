"""A learner's hands on JupyterLab."""

from pathlib import Path

import nbformat
from playwright.sync_api import expect

from helpers.widgets.pad import SIZE, example

# Seconds. These limits only end a test that has hung, so they are generous.
PATIENCE, PATIENCE_FOR_CELLS = 120, 900
PANEL = "window.jupyterapp?.shell.currentWidget"


class Lab:
    def __init__(self, server, page):
        self.server, self.page = server, page

    def open(self, name, cells):
        """Open these cells with their saved outputs removed, so that nothing stale can pass."""
        for cell in cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        path = Path(self.server["root_dir"], f"{name}.ipynb")
        nbformat.write(notebook, path)
        self.visit(f"/lab/workspaces/{name}/tree/{name}.ipynb")

    def visit(self, path):
        """Go to an address, and wait for a notebook with a kernel."""
        self.page.goto(f"{self.server['url']}{path}?token={self.server['token']}")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"""{PANEL}?.context?.isReady
                && {PANEL}.sessionContext?.session?.kernel?.connectionStatus === "connected"
                && {PANEL}.sessionContext.session.kernel.status === "idle" """,
            polling=200,
        )
        self.page.evaluate("window.jupyterapp.restored.then(() => {})")

    def start(self, command="notebook:run-all-cells"):
        self.page.evaluate(
            """command => {
                window.finished = false;
                window.jupyterapp.commands.execute(command).finally(() => window.finished = true);
            }""",
            command,
        )

    def wait(self):
        self.page.wait_for_function(
            "window.finished", polling=200, timeout=1000 * PATIENCE_FOR_CELLS
        )

    def run(self, command="notebook:run-all-cells"):
        self.start(command)
        self.wait()
        assert not [output for output in self.outputs() if output["output_type"] == "error"]

    def outputs(self):
        return [output for cell in self.cells() for output in cell.get("outputs", [])]

    def notebook(self):
        return self.page.locator(f"#{self.page.evaluate(f'{PANEL}.id')}")

    def cell(self, index):
        self.page.evaluate(f"{PANEL}.content.scrollToItem({index})")
        return self.notebook().locator(f".jp-Cell[data-windowed-list-index='{index}']")

    def cells(self):
        """The cells as they would be saved now."""
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def path(self):
        return self.page.evaluate(f"{PANEL}.context.path")

    def run_instead(self, index, source):
        """Type over a cell, run it, and return its output."""
        cell = self.cell(index)
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.run("notebook:run-cell")
        return cell.locator(".jp-OutputArea")

    def widget(self, name):
        widget = self.page.get_by_role("group", name=name).first
        widget.scroll_into_view_if_needed()
        return widget

    def strokes(self, pad, digit):
        """Return where on the screen to draw a digit."""
        paper = pad.get_by_label("Paper to draw on")
        paper.hover()  # This waits until the page has stopped scrolling.
        box = paper.bounding_box()
        zoom = box["width"] / SIZE
        return [
            [(box["x"] + zoom * x, box["y"] + zoom * y) for x, y in stroke]
            for stroke in example(digit)
        ]

    def draw(self, pad, digit):
        for first, *rest in self.strokes(pad, digit):
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
            self.page.mouse.up()
        expect(pad).to_have_attribute("aria-busy", "false")
