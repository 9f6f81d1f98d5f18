"""The website: it builds, it refuses broken links, and every page works in a browser."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from scripts.chapters import CHAPTERS, ROOT
from tests.browser.lab import PATIENCE_FOR_CELLS

pytestmark = pytest.mark.full

SOURCES = [*CHAPTERS.values(), *ROOT.glob("docs/*.md")]
PAGES = ["index", *(f"{path.parent.name}/{path.stem}" for path in SOURCES)]
FAULTS = """() => [
    ...[...document.images].filter(image => !image.naturalWidth || !image.alt)
        .map(image => `picture missing or not described: ${image.src}`),
    ...[...document.querySelectorAll("math")].filter(math => /[\\\\&]/.test(math.textContent))
        .map(math => `maths not understood: ${math.textContent}`),
    ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : []),
]"""


def build(source, folder):
    # In its own process, since Sphinx rewires logging and docutils for good.
    code = "import sys; from scripts.site import *; sys.exit(build(*map(Path, sys.argv[1:])))"
    command = [sys.executable, "-c", code, source, folder]
    return subprocess.run(
        command,
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_FOR_CELLS,
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    result = build(ROOT, folder)
    assert result.returncode == 0, result.stderr
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_every_page_is_whole_on_a_phone(site, page):
    faults = []
    page.on("console", lambda note: note.type == "error" and faults.append((page.url, note.text)))
    page.on("pageerror", lambda error: faults.append((page.url, error.message)))
    page.set_viewport_size({"width": 375, "height": 700})
    for name in PAGES:
        page.goto(f"{site}/{name}.html")
        faults += [(name, fault) for fault in page.evaluate(FAULTS)]
    assert not faults


def test_a_chapter_has_maths_folded_solutions_and_a_download(site, page):
    notebook = CHAPTERS["01"]
    page.goto(site)
    page.locator(f".bd-sidebar-primary a[href*='{notebook.stem}']").click()
    expect(page.locator("math").first).to_be_visible()
    solution = page.locator("details", has=page.get_by_text("Solution", exact=True)).first
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    assert download.value.path().read_bytes() == notebook.read_bytes()


def test_search_finds_a_lesson(site, page):
    page.goto(f"{site}/search.html?q=backpropagation")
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
