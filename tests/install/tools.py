"""Run commands the way a learner would: outside the checkout and its environment."""

import os
import subprocess
import sys

from scripts.chapters import ROOT, STRICT

GIT_URL = f"git+{ROOT.as_uri()}"  # This installs the committed HEAD, not the working tree.
TIMEOUT = 900


def outside():
    """The environment variables, less those that could lead back to the checkout."""
    leaks = {"PYTHONPATH", "VIRTUAL_ENV", "JUPYTER_PATH", STRICT}
    leaks.add("PYTHONDONTWRITEBYTECODE")  # Compiling on first import beats compiling everything.
    variables = {name: value for name, value in os.environ.items() if name not in leaks}
    return variables | {"JUPYTER_PREFER_ENV_PATH": "1", "PYTHONUTF8": "1"}


def run(*command, cwd=None):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=outside(),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT,
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout[-3000:]}\n{done.stderr[-6000:]}"
    return done.stdout


def uv(*arguments):
    return run(sys.executable, "-m", "uv", "--no-config", *arguments)


def program(environment, name):
    return environment / ("Scripts" if os.name == "nt" else "bin") / name


def pip(environment, *arguments):
    return run(program(environment, "python"), "-m", "pip", *arguments, cwd=environment)


def execute(environment, notebook, **parameters):
    """Run a notebook in its own folder, saving the outputs into it."""
    options = [part for name, value in parameters.items() for part in ("-p", name, str(value))]
    papermill = [program(environment, "papermill"), notebook.name, notebook.name]
    run(*papermill, "--execution-timeout", str(TIMEOUT), *options, cwd=notebook.parent)
