"""The website, built once and served under a sub-path: every page, and all that is live on it."""

import json
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from helpers.exercises import catalogue
from scripts.bench.site import served
from scripts.chapters import CHAPTERS, ROOT
from scripts.site.tools import node_modules
from tests.browser.lab import PATIENCE_FOR_CELLS, Lab
from tests.browser.test_lab import use_the_widgets

pytestmark = pytest.mark.full

SOURCES = [*CHAPTERS.values(), *ROOT.glob("docs/*.md")]
PAGES = ["index", *(f"{path.parent.name}/{path.stem}" for path in SOURCES)]
PHONE, LAPTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 900}
FAULTS = """() => [
    ...[...document.images].filter(image => !image.naturalWidth || !image.alt)
        .map(image => `picture missing or not described: ${image.src}`),
    ...[...document.querySelectorAll("math")].filter(math => /[\\\\&]/.test(math.textContent))
        .map(math => `maths not understood: ${math.textContent}`),
    ...[...document.querySelectorAll("article :is(pre, .output, .pst-scrollable-table-container)")]
        .filter(box => box.scrollWidth > box.clientWidth + 1)
        .map(box => `cut at the right: ${box.innerText.slice(0, 60)}`),
    ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : []),
]"""


def build(source, folder):
    return subprocess.run(
        [sys.executable, "-m", "scripts.site", "--source", source, "--under", folder],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_FOR_CELLS,
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    result = build(ROOT, folder)
    assert result.returncode == 0, result.stderr
    return folder / "site"


@pytest.fixture(scope="module")
def site(folder):
    with served(folder) as address:
        yield address


def chapter(site, number):
    return f"{site}/notebooks/{CHAPTERS[number].stem}.html"


def exercise_cell(page, name):
    return page.locator(f"[data-cell=exercise-{name.replace('_', '-')}]")


def submit(page, name, code):
    cell = exercise_cell(page, name)
    cell.get_by_role("textbox").fill(catalogue.by_name()[name].cell(code))
    page.keyboard.press("Shift+Enter")
    return cell


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link, exact=True).click()
    return started.value


def test_every_page_is_whole_on_a_phone_and_a_laptop_before_python_loads(site, page):
    faults = []
    page.on("console", lambda note: note.type == "error" and faults.append((page.url, note.text)))
    page.on("pageerror", lambda error: faults.append((page.url, error.message)))
    page.on("worker", lambda _: faults.append((page.url, "Python started untouched")))
    for name in PAGES:
        page.goto(f"{site}/{name}.html")
        for size in PHONE, LAPTOP:
            page.set_viewport_size(size)
            faults += [(name, size["width"], fault) for fault in page.evaluate(FAULTS)]
    assert not faults


@pytest.mark.parametrize(("theme", "size"), [("light", LAPTOP), ("dark", PHONE)])
def test_pages_pass_an_accessibility_check(site, page, theme, size):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(size)
    faults = []
    for address, last_to_load in [
        (chapter(site, "05"), ".cm-editor"),
        (f"{site}/search.html?q=softmax", "ul.search"),
    ]:
        page.goto(address)
        page.locator(last_to_load).first.wait_for()
        page.add_script_tag(path=node_modules() / "axe-core/axe.min.js")
        rules = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa"], "resultTypes": ["violations"]}
        for found in page.evaluate("rules => axe.run(rules).then(all => all.violations)", rules):
            faults += [(found["id"], node["html"][:120]) for node in found["nodes"][:3]]
    assert not faults


def test_an_exercise_is_diagnosed_stopped_kept_and_downloaded(site, page):
    exercise = catalogue.by_name()["to_fraction"]
    page.goto(chapter(site, "00"))
    cell = submit(page, exercise.name, exercise.solution.replace("/", "//"))
    expect(cell).to_contain_text("Not yet. to_fraction: // throws away the fraction")
    expect(cell.locator("details pre")).to_be_hidden()
    cell.get_by_text("Solution").click()
    expect(cell.locator("details pre")).to_be_visible()

    cell.get_by_role("textbox").clear()
    page.keyboard.type("print('<b>bold</b>'); 1 / 0")  # Key by key: the theme has shortcuts.
    cell.get_by_role("button", name="Run").click()
    expect(cell.locator(".printed")).to_have_text("<b>bold</b>")
    expect(cell.get_by_role("alert")).to_contain_text("ZeroDivisionError")

    submit(page, exercise.name, "while True: print('again')")
    cell.get_by_role("button", name="Stop").click()
    expect(cell).to_contain_text("You stopped your code")
    submit(page, exercise.name, exercise.solution)
    expect(cell).to_contain_text("Correct. to_fraction")
    page.get_by_text("Not machine learning: more examples").click()
    page.wait_for_function("localStorage['first-neural-nets/00/questions']")

    page.reload()
    expect(cell.get_by_role("textbox")).to_contain_text("brightness / 255")
    expect(cell).to_contain_text("Correct. to_fraction")
    expect(page.get_by_text("You have solved 1 of the 1")).to_be_visible()
    expect(page.get_by_text("✓ Yes.").first).to_be_visible()

    page.get_by_text("Download this chapter").click()
    notebook = nbformat.read(download(page, "this notebook").path(), as_version=4)
    nbformat.validate(notebook)
    sources = {cell.id: cell.source for cell in notebook.cells}
    assert sources["exercise-to-fraction"] == exercise.cell(exercise.solution)
    wheel = download(page, "the course's package")
    assert wheel.suggested_filename in sources["how-to-run"]
    assert "helpers/exercises/checker.py" in zipfile.ZipFile(wheel.path()).namelist()


def test_a_failed_download_of_python_is_explained_and_can_be_tried_again(site, page):
    page.context.route("**/packages.zip", lambda route: route.abort())
    page.goto(chapter(site, "00"))
    solution = catalogue.by_name()["to_fraction"].solution
    expect(submit(page, "to_fraction", solution)).to_contain_text("Python could not be loaded")
    page.context.unroute("**/packages.zip")
    expect(submit(page, "to_fraction", solution)).to_contain_text("Correct.")


def test_chapter_01s_widgets_work_as_in_jupyterlab_and_an_answer_may_use_its_functions(site, page):
    page.goto(chapter(site, "01"))
    expect(page.locator("math").first).to_be_visible()
    use_the_widgets(Lab(None, page))
    expect(submit(page, "deep_outputs", "print(relu(np.array([-2, 3])))")).to_contain_text("[0 3]")
    expect(page.get_by_role("textbox")).to_have_count(len(catalogue.exercises_of("01")))


def test_the_pad_reads_a_mouse_a_finger_and_the_keyboard_on_a_phone(site, page):
    page.set_viewport_size(PHONE)
    page.goto(chapter(site, "02"))
    hands = Lab(None, page)
    pad = hands.widget("Drawing pad")

    def read_and_clear(digit):
        expect(pad.get_by_text("It reads")).to_have_text(f"It reads {digit}")
        pad.get_by_role("button", name="Clear").click()
        expect(pad).to_contain_text("Nothing drawn yet")

    hands.draw(pad, 3)
    read_and_clear(3)

    screen = page.context.new_cdp_session(page)
    touches = [[{"x": x, "y": y}] for x, y in hands.strokes(pad, 7)[0]]
    kinds = ["touchStart", *["touchMove"] * (len(touches) - 1), "touchEnd"]
    for kind, points in zip(kinds, [*touches, []], strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    read_and_clear(7)

    for key in "Space", *["ArrowDown"] * 6, "Space":
        pad.get_by_label("Paper to draw on").press(key)
    read_and_clear(1)


def test_chapter_05_has_a_live_filter_and_says_what_is_not_live(site, page):
    page.goto(chapter(site, "05"))
    editor = Lab(None, page).widget("Filter editor")
    editor.get_by_role("button", name="Copy").click()
    editor.get_by_label("The image").locator("rect[fill-opacity='1']").first.click(force=True)
    editor.get_by_label("Filter row 1, column 1").fill("-2")
    expect(editor.locator("[data-part=sum]")).to_have_text("−2.00")

    summary = page.locator("[data-cell=summary] .cell_output")
    expect(summary).to_contain_text("Saved from our run")
    expect(summary.locator(".output")).to_have_count(1)
    expect(summary.get_by_role("row", name="first_conv")).to_contain_text("(None, 26, 26, 16)")

    needs_keras = exercise_cell(page, "conv_layer")
    expect(needs_keras).to_contain_text("cannot run on this page")
    needs_keras.get_by_role("link", name="How to run this chapter").click()
    expect(page.get_by_role("link", name="this notebook", exact=True)).to_be_in_viewport()


def test_on_a_phone_a_figure_enlarges_and_the_drawer_closes(site, page):
    page.set_viewport_size(PHONE)
    page.goto(chapter(site, "00"))
    page.locator("article img").first.tap()
    figure = page.get_by_role("dialog", name="Enlarged figure")
    assert figure.locator("img").bounding_box()["width"] > 1.5 * PHONE["width"]
    figure.get_by_role("button", name="Close").tap()

    page.get_by_role("button", name="Contents").tap()
    page.get_by_role("dialog").get_by_role("link", name="Key points").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("heading", name="Key points")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "words"),
    [("NameError: name 'train_images' is not defined", "NameError"), ("softmax", "softmax")],
)
def test_the_first_search_result_lands_on_the_words(site, page, query, words):
    page.goto(f"{site}/search.html")
    page.locator("article input[name=q], .bd-search-container input").first.fill(query)
    page.keyboard.press("Enter")
    page.locator("#search-results a").first.click()
    page.wait_for_url("**/*#*")
    expect(page.locator(":target").get_by_text(words).first).to_be_in_viewport()


def test_from_disk_a_page_reads_downloads_and_says_how_to_make_it_live(folder, page):
    page.goto(chapter(folder.as_uri(), "01"))
    expect(page.get_by_text("make serve")).to_be_visible()
    expect(page.locator("#widget-slider img")).to_be_visible()
    page.get_by_text("Download this chapter").click()
    notebook = download(page, "this notebook")
    assert notebook.suggested_filename == CHAPTERS["01"].name
    assert json.loads(notebook.path().read_bytes())["cells"]
    page.goto(f"{folder.as_uri()}/search.html?q=backpropagation")
    expect(page.locator("#search-results a[href*='notebooks/02_']").first).to_be_visible()


def test_a_broken_link_fails_the_build(tmp_path):
    good = ["notebooks/a.ipynb#What-next?", "docs/b.md#what-next"]
    broken = ["notebooks/gone.ipynb", "notebooks/a.ipynb#Lost", "docs/b.md#astray", "#nowhere"]
    for folder in "notebooks", "docs":
        (tmp_path / folder).mkdir()
    (tmp_path / "README.md").write_text("# Home\n" + " ".join(f"[x]({to})" for to in good + broken))
    (tmp_path / "docs/b.md").write_text("# B\n## What next?\n[x](../notebooks/a.ipynb#What-next?)")
    cells = [new_markdown_cell("# A\n[x](#What-next?)"), new_markdown_cell("## What next?")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "notebooks/a.ipynb")
    result = build(tmp_path, tmp_path / "build")
    assert result.returncode != 0 and result.stderr.count("WARNING") == len(broken), result.stderr
    assert all(word in result.stderr for word in ["gone", "Lost", "astray", "nowhere"])
