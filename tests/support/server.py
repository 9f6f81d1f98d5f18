"""Talking to a Jupyter server without a browser. The install tests do this too."""

import contextlib
import json
import time
from urllib.request import ProxyHandler, Request, build_opener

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
