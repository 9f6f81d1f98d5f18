"""How long a learner waits for an answer, from input to paint, on the site and in JupyterLab.

It borrows the browser tests' tools, by name, since they are not typed.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path

from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator, Page, sync_playwright

from helpers.exercises import catalogue
from scripts import chapters
from scripts.site import lessons

REPEATS = 9
EXERCISE = catalogue.by_name()["mean_absolute_error"]
# Each widget's chapter, the control that is used, and the keys that are pressed on it in turn.
WIDGETS = {
    "Learning rate slider": ("01", "[data-part=slider]", ["PageUp"]),
    "Bending boundary": ("01", "[data-part=steps]", ["ArrowRight"]),
    "Bit switches": ("01", ".bit", ["Space"]),
    "Drawing pad": ("02", "[data-part=pad]", ["Space", *["ArrowDown"] * 5, *["ArrowLeft"] * 9]),
    "Filter editor": ("05", "[data-part=kernel] input", ["ArrowUp"]),
}
# From the next key to the frame after Python's answer is on the page. `done` matches by then.
STOPWATCH = """(box, done) => {
    window.waited = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
        const watcher = new MutationObserver(() => {
            if (!box.matches(done)) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        watcher.observe(box, { attributeFilter: ["aria-busy"], childList: true, subtree: true });
    }, { capture: true, once: true }));
}"""
IDLE = "[aria-busy=false]"
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The address of a folder, on loopback and under a sub-path, as on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}"
        finally:
            server.shutdown()


def waits(box: Locator, control: str, keys: list[str], done: str = IDLE) -> list[float]:
    """Milliseconds for the first answer, and then for each later one."""
    times = []
    for key in (keys * (REPEATS + 1))[: REPEATS + 1]:
        box.evaluate(STOPWATCH, done)
        box.locator(control).first.press(key)
        times.append(box.page.evaluate("window.waited"))
    return times


def widget_waits(page: Page, name: str) -> list[float]:
    _, control, keys = WIDGETS[name]
    return waits(page.get_by_role("group", name=name), control, keys)


def on_the_site(page: Page, address: str) -> Iterator[tuple[str, list[float]]]:
    """Each starts on a newly opened page, so that its first answer includes loading Python."""
    for name, (number, _, _) in WIDGETS.items():
        page.goto(f"{address}/notebooks/{chapters.CHAPTERS[number].stem}.html")
        yield name, widget_waits(page, name)
    code = EXERCISE.cell(EXERCISE.solution)
    page.goto(f"{address}/notebooks/{chapters.CHAPTERS['01'].stem}.html")
    cell_id = f"exercise-{EXERCISE.name.replace('_', '-')}"
    # Typing the answer would give Python a head start.
    saved = [f"first-neural-nets/01/{cell_id}", {"code": code}]
    page.evaluate("([key, value]) => localStorage.setItem(key, JSON.stringify(value))", saved)
    page.reload()
    yield "Exercise", waits(page.locator(f"[data-cell={cell_id}]"), ".run", ["Enter"])


def in_jupyterlab(page: Page, home: Path) -> Iterator[tuple[str, list[float]]]:
    """The widgets are remade from the site's recipes, which spares training their networks."""
    remake = """
import numpy as np
from helpers import exercises
from helpers.widgets.base import Widget
from scripts.site.in_browser import responder_from
"""
    recipes = [
        path
        for number in sorted({number for number, _, _ in WIDGETS.values()})
        for path in lessons.exported_widgets(number).glob("*.pickle")
    ]
    remake += "".join(
        f"display(Widget(responder_from({str(r)!r}), lambda *_: ''))\n" for r in recipes
    )
    cells = [new_code_cell(code) for code in (remake, EXERCISE.cell(EXERCISE.solution))]
    with import_module("tests.support.server").launched(home) as server:
        lab = import_module("tests.browser.lab").Lab(server, page)
        lab.open("waits", cells)
        lab.run()
        for name in WIDGETS:
            yield name, widget_waits(page, name)
        cell, times = lab.cell(1), []
        for _ in range(REPEATS + 1):
            cell.locator(".cm-content").click()
            page.keyboard.down("Control")
            cell.locator(".jp-OutputArea-child").evaluate("old => old.dataset.old = ''")
            cell.evaluate(STOPWATCH, ":has(.jp-OutputArea-child:not([data-old]) details)")
            page.keyboard.press("Enter")
            page.keyboard.up("Control")
            times.append(page.evaluate("window.waited"))
        yield "Exercise", times


def report() -> None:
    subprocess.run([sys.executable, "-m", "scripts.site"], cwd=chapters.ROOT, check=True)
    print("\n| Input to paint | Where | First, ms | Later: median | Slowest |")
    print("|---|---|---|---|---|")
    with (
        sync_playwright() as playwright,
        served(chapters.ROOT / "build" / "site") as address,
        tempfile.TemporaryDirectory() as home,
    ):
        names = import_module("tests.support.browsing").BROWSERS
        path = next(filter(None, map(shutil.which, names)))
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(f"{address}/notebooks/{chapters.CHAPTERS['01'].stem}.html")
        readable = page.wait_for_function(FIRST_PAINT).json_value()
        print(f"| Opening chapter 01, until its text shows | site | {readable:,.0f} | | |")
        places = {"site": on_the_site(page, address), "JupyterLab": in_jupyterlab(page, Path(home))}
        for place, results in places.items():
            for name, (first, *later) in results:
                times = " | ".join(
                    f"{t:,.0f}" for t in (first, statistics.median(later), max(later))
                )
                print(f"| {name} | {place} | {times} |", flush=True)
