"""Starting the launcher, and talking to its server without a browser."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from scripts.chapters import STRICT

# Seconds. This only ends a test that has hung, and a new install starts slowly.
TIMEOUT = 300


def fetch(server, path, method="GET"):
    headers = {"Authorization": f"token {server['token']}"} if server["token"] else {}
    request = Request(server["url"] + path, headers=headers, method=method)
    return build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT)


def call(server, path, method="GET"):
    with fetch(server, path, method) as response:
        return json.loads(response.read() or "null")


def wait_for_server(process, runtime):
    """The details that the server writes in `runtime`, once it answers. None if it never does."""
    deadline = time.monotonic() + TIMEOUT
    while process.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            with contextlib.suppress(OSError, ValueError):
                server = json.loads(path.read_bytes())
                server["url"] = f"http://127.0.0.1:{server['port']}"
                call(server, "/api/status")
                return server
        time.sleep(0.2)
    return None


@contextlib.contextmanager
def launched(home):
    """JupyterLab on home/course, as the course's own command starts it for a new user."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Only what a test needs to reach the page. Nothing here changes what a learner sees.
    config = {
        "ServerApp": {"port": port},
        "LabApp": {"open_browser": False, "expose_app_in_browser": True},
    }
    (home / "jupyter_server_config.json").write_text(json.dumps(config), encoding="utf-8")
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(home))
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
