"""A real browser, for any test module that imports these two fixtures."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import PATIENCE

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]


# Only one Playwright can run at a time, so each module closes its own.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.fail(f"The browser tests need one of these on PATH: {', '.join(BROWSERS)}.")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def page(browser):
    """A page that must ask for nothing from beyond this machine."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, has_touch=True)
    context.set_default_timeout(1000 * PATIENCE)
    outside = []

    def is_outside(url):
        return urlsplit(url).scheme.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(is_outside, refuse)
    yield context.new_page()
    context.close()
    assert not outside
