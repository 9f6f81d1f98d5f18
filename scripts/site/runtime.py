"""The Python that the site carries: Pyodide, NumPy and the course's own helpers."""

import json
import shutil
import zipfile
from pathlib import Path

from scripts import cells, chapters
from scripts.site import lessons, tools

PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
MODULES = ["*.py", "data/*.py", "exercises/*.py", "files/idx.py", "widgets/*.py"]
# It imports matplotlib. Without it, each module of the package can be imported alone.
LEFT_OUT = "helpers/widgets/__init__.py"
UNUSED = shutil.ignore_patterns("tests", "bin", "f2py", "include", "*.pyi", "*.a", "*.pxd")


def add_python(live: Path) -> set[str]:
    """Put Python in the site's live/ folder, and return the names of the exercises that it runs."""
    above = {
        cells.exercise_of(cell).name: lessons.definitions_above(notebook, cell)
        for notebook in map(chapters.read, chapters.CHAPTERS)
        for cell in chapters.tagged(notebook, "exercise")
    }
    request = json.dumps({"job": "survey", "above": above})
    paths = sorted(path for pattern in MODULES for path in chapters.ROOT.glob(f"helpers/{pattern}"))
    modules = {path.relative_to(chapters.ROOT).as_posix(): path for path in paths}
    del modules[LEFT_OUT]
    modules["in_browser.py"] = Path(__file__).with_name("in_browser.py")
    locks = [tools.SITE / name for name in ("package-lock.json", "requirements.txt")]
    code = [Path(__file__), tools.SITE / "tools/prepare.js", *modules.values()]
    inputs: list[Path | str] = [*code, *locks, request]
    prepared = tools.cached("python", inputs, lambda folder: _prepare(folder, modules, request))
    shutil.copytree(prepared / "live", live, dirs_exist_ok=True)
    return set(json.loads((prepared / "survey.json").read_bytes()))


def _prepare(folder: Path, modules: dict[str, Path], request: str) -> None:
    """Try every exercise in Pyodide itself, and keep the bytecode of all that this imported."""
    packages, live = folder / "packages", folder / "live"
    shutil.copytree(tools.browser_packages(), packages, ignore=UNUSED)
    for name, path in modules.items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, packages / name)
    (folder / "request.json").write_text(request, encoding="utf-8")
    tools.run_node("prepare.js", folder)

    (live / "pyodide").mkdir(parents=True)
    for name in *PYODIDE_FILES, "python_stdlib.zip":
        shutil.copy(tools.node_modules() / "pyodide" / name, live / "pyodide")
    _add_to_zip(live / "pyodide/python_stdlib.zip", folder / "stdlib")
    _add_to_zip(live / "packages.zip", packages)


def _add_to_zip(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.write(file, file.relative_to(folder))
