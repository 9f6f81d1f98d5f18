"""A chapter's page: what runs here, what does not, and the data that site/live's scripts need."""

import html
import json
import re
import shutil
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from helpers.exercises import showing
from helpers.exercises.checker import WRONG, Mark
from helpers.widgets import base
from helpers.widgets.responder import Json
from scripts import cells, chapters
from scripts.site import downloads, lessons
from scripts.site.markup import element, one

HOW = '<a href="#run-it-yourself">How to run this chapter</a>'
NOT_LIVE = "This can be live, but the page must come from a web server, with scripts on."
# Code or prose that is true only in a notebook, and the note that follows it on the site.
NOTES = {
    "doctor.check_setup(": "That checked our computer, not yours. This page needs no set-up.",
    "live_curves(": "In the notebook, these curves grow while the network trains.",
}


def bring_to_life(
    page: BeautifulSoup, number: str, pages: Path, live_exercises: set[str], wheel: Path
) -> None:
    notebook = chapters.read(number)
    for cell in lessons.lesson_cells(notebook):
        _mark_as_ours(_shown(page, cell), cell)
    for words in page.select("article section > p:has(> strong:-soup-contains('Shift+Enter'))"):
        where = "That is for the notebook. On this page, Shift+Enter runs an exercise's cell."
        words.insert_after(_note(f"{where} {HOW}"))
    data = {
        "number": number,
        "file": chapters.CHAPTERS[number].name,
        "notebook": downloads.add_notebook(number, pages, wheel),
        "colours": showing.palette(),
        "exercises": _exercises(page, notebook, live_exercises),
        "widgets": _widgets(page, notebook, number, pages / "live" / "widgets"),
    }
    one(page, "article h1").insert_after(_opening(data, notebook, wheel))
    text = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    one(page, "body").append(
        element(f'<script type="application/json" id="chapter">{text}</script>')
    )


def _shown(page: BeautifulSoup, cell: NotebookNode) -> Tag:
    shown = one(page, f".tag_id-{cell.id}")
    shown["data-cell"] = cell.id
    return shown


def _note(markup: str, kind: str = "") -> Tag:
    return element(f'<p class="site-note {kind}">{markup}</p>')


def _mark_as_ours(shown: Tag, cell: NotebookNode) -> None:
    if "exercises.questions(" in cell.source:
        one(shown, ".cell_input").replace_with(_note("Here there is nothing to run: just choose."))
        shown["data-questions"] = ""
    elif output := shown.select_one(".cell_output"):
        output.insert(0, element('<p class="ours">Saved from our run</p>'))
        output.extend([_note(note) for code, note in NOTES.items() if code in cell.source])


def _exercises(page: BeautifulSoup, notebook: NotebookNode, live: set[str]) -> list[Json]:
    found = []
    for cell in chapters.tagged(notebook, "exercise"):
        name, shown = cells.exercise_of(cell).name, _shown(page, cell)
        output = one(shown, ".cell_output")
        if name in live:
            stopped = showing.verdict_html(Mark(name, WRONG, showing.STOPPED), showing.palette())
            above = lessons.definitions_above(notebook, cell)
            found.append(
                {"id": cell.id, "starter": cell.source, "above": above, "stopped": stopped}
            )
            output.append(_note(NOT_LIVE, "not-live"))
        else:
            why = "It needs a library that cannot run on this page, such as Keras or pandas."
            folds = showing.verdict_html(Mark(name, "For the notebook.", why), showing.palette())
            output.clear()
            output.extend([element(f'<div class="output text_html">{folds}</div>'), _note(HOW)])
    return found


def _widgets(page: BeautifulSoup, notebook: NotebookNode, number: str, folder: Path) -> list[Json]:
    found = []
    for cell in lessons.widget_cells(notebook):
        output = one(_shown(page, cell), ".cell_output")
        if number in lessons.WIDGETS_NEED_KERAS:
            other = f'<a href="{chapters.CHAPTERS["02"].stem}.html#widget-pad">chapter 02</a>'
            why = f"This pad needs Keras, so here it is a picture. The one in {other} is live."
            output.append(_note(f"{why} {HOW}"))
            continue
        exported, recipe = lessons.exported_widgets(number), f"{number}-{cell.id}.pickle"
        first = json.loads((exported / f"{cell.id}.json").read_bytes())
        folder.mkdir(exist_ok=True)
        shutil.copy(exported / f"{cell.id}.pickle", folder / recipe)
        (folder / first["script"]).write_text(base.whole_script(first["script"]), encoding="utf-8")
        output["id"] = f"widget-{cell.id}"
        output.append(_note(NOT_LIVE, "not-live"))
        found.append({"id": cell.id, "recipe": recipe, **first})
    if found:
        one(page, "head").append(element(f"<style>{base.CSS}</style>"))
    return found


def _opening(data: Json, notebook: NotebookNode, wheel: Path) -> Tag:
    live, total = len(data["exercises"]), len(chapters.tagged(notebook, "exercise"))
    parts = ["its widgets"] if data["widgets"] else []
    if live:
        parts.append("every exercise" if live == total else f"{live} of its {total} exercises")
    can_do = f"{', '.join(parts)} and the questions" if parts else "the questions"
    steps = [re.sub("`(.+?)`", r"<code>\1</code>", html.escape(s)) for s in downloads.steps(wheel)]
    folder = f"../{downloads.FOLDER}"
    return element(f"""
        <div class="opening">
        <p>This page is a notebook, with the results of our own run. Here you can try {can_do}.
        To run the other cells, download it. <b id="progress" role="status"></b></p>
        <p class="site-note not-live">Nothing can run until this page comes from a web server, with
        scripts on. In the course's folder, run <code>make serve</code>. Or, in the site's folder,
        run <code>python3 -m http.server --bind 127.0.0.1</code>. Then open the address shown.</p>
        <details><summary>Download this chapter, and run it yourself</summary>
        <div id="run-it-yourself">
        <p>You need two files:
        <a id="download" download="{data["file"]}" href="{folder}/{data["file"]}">this
        notebook</a>, with any answers that you have typed here, and
        <a download href="{folder}/{wheel.name}">the course's package</a>
        ({wheel.stat().st_size / 1e6:.0f} MB), which serves every chapter.</p>
        <ul>{"".join(f"<li>{step}</li>" for step in steps)}</ul>
        <p><a href="../docs/installing.html">Installing</a> has each step in full.</p>
        </div></details></div>""")
