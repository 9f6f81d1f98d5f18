import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.chapters import ROOT, STRICT
from tests.browser.lab import PATIENCE, Lab
from tests.support.server import call, wait_for_server

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
LAB_SETTINGS = {
    # Otherwise cells that are off the screen are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "docmanager-extension/plugin": {"autosave": False},
}


@pytest.fixture(scope="package")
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


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """JupyterLab, started by the course's own command, with none of the user's settings."""
    home = tmp_path_factory.mktemp("jupyter")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = {
        "ServerApp": {"port": port},
        "LabApp": {
            "open_browser": False,
            "expose_app_in_browser": True,
            "extension_manager": "readonly",
        },
    }
    (home / "jupyter_server_config.json").write_text(json.dumps(config), encoding="utf-8")
    for name, settings in LAB_SETTINGS.items():
        path = home / "lab" / "user-settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(home)) | {"PYTHONPATH": str(ROOT)}
    # A learner's kernel is not strict, and the ranges have tests of their own.
    environment.pop(STRICT, None)
    with open(home / "log.txt", "wb") as log:
        command = [sys.executable, "-m", "helpers.launch", str(home / "course")]
        process = psutil.Popen(command, env=environment, stdout=log, stderr=subprocess.STDOUT)
    try:
        started = wait_for_server(process, home)
        assert started, (home / "log.txt").read_text(encoding="utf-8", errors="replace")
        yield started
    finally:
        family = [process, *process.children(recursive=True)] if process.poll() is None else []
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        psutil.wait_procs(family, timeout=10)


@pytest.fixture
def lab(server, page):
    yield Lab(server, page)
    for kernel in call(server, "/api/kernels"):
        call(server, f"/api/kernels/{kernel['id']}", "DELETE")
