"""The course as a package: from the wheel and from a git URL, outside the checkout."""

import json
import subprocess
import sys
import zipfile

import pytest

from helpers.launch.lab import FIRST_CHAPTER
from scripts.chapters import CHAPTERS, ROOT
from scripts.environment import PYTHONS
from tests.install.tools import GIT_URL, execute, outside, pip, program, run, uv
from tests.support.server import call, fetch, wait_for_server

pytestmark = pytest.mark.full

NAMES = [path.name for path in CHAPTERS.values()]


def test_the_wheel_holds_the_chapters_the_data_and_nothing_stray(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    chapters = {f"helpers/notebooks/{name}" for name in NAMES}
    files = (path for path in ROOT.glob("helpers/**/*") if path.is_file())
    package = {path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"}
    assert chapters and names == chapters | package


@pytest.mark.parametrize(
    ("route", "chapter", "parameters"), [("git", "00", {}), ("wheel", "01", {"repeats": 1})]
)
def test_a_chapter_runs_after_pip_install(
    route, chapter, parameters, learner_environment, wheel, tmp_path
):
    pip(learner_environment, "uninstall", "--yes", "first-neural-nets")
    pip(learner_environment, "install", {"git": GIT_URL, "wheel": wheel}[route])
    folder = tmp_path / "mes leçons"
    run(program(learner_environment, "first-neural-nets"), folder, "--copy-only", cwd=tmp_path)
    assert sorted(path.name for path in folder.glob("*.ipynb")) == NAMES
    execute(learner_environment, folder / CHAPTERS[chapter].name, **parameters)


def test_the_command_opens_the_first_chapter_with_its_own_kernel(learner_environment, tmp_path):
    other_kernel = tmp_path / "data" / "kernels" / "python3" / "kernel.json"
    other_kernel.parent.mkdir(parents=True)
    other_kernel.write_text('{"argv": ["another-python"], "display_name": "x"}', encoding="utf-8")
    settings = {"ServerApp": {"open_browser": False, "ip": "127.0.0.1", "port": 0}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings), encoding="utf-8")
    variables = outside() | {
        "JUPYTER_CONFIG_DIR": str(tmp_path),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime"),
        "JUPYTER_PREFER_ENV_PATH": "0",
    }
    command = [program(learner_environment, "first-neural-nets"), "mes leçons"]
    with subprocess.Popen(command, cwd=tmp_path, env=variables) as process:
        try:
            server = wait_for_server(process, tmp_path / "runtime")
            assert server, "JupyterLab did not start"
            with fetch(server, "/") as page:
                assert f"/lab/tree/{FIRST_CHAPTER}" in page.url
            assert call(server, f"/api/contents/{FIRST_CHAPTER}")["type"] == "notebook"
            assert call(server, "/api/kernelspecs/python3")["spec"]["argv"][0] == "python"
        finally:
            process.kill()


@pytest.mark.parametrize(
    "platform",
    ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin", "windows"],
)
def test_the_lock_needs_no_compiler(platform, tmp_path):
    pretend = ["--dry-run", "--python", sys.executable, "--target", tmp_path, "--no-deps"]
    wheels = ["--only-binary", ":all:", "--requirements", ROOT / "requirements.txt"]
    for python in PYTHONS:
        target = ["--python-version", python, "--python-platform", platform]
        uv("pip", "install", *pretend, *target, *wheels)
