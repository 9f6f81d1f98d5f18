"""Packing an exported model with the programs that run it. See docs/saved-models.md."""

import json
import shutil
from pathlib import Path

from helpers.saving import unused_path

HELPERS = Path(__file__).parent.parent
PROGRAMS = Path(__file__).parent / "programs"

MODULES = ["__init__.py", "opening.py", "pictures.py", "preparing.py"]
PACKAGES = ["ai-edge-litert>=2.5,<3", "numpy>=2.1", "pi-heif>=1.1", "pillow>=11.3"]
HANDWRITING_MODULES = ["framing.py", "handwriting/*.py"]
HANDWRITING_PACKAGES = ["scikit-image>=0.25.2", "scipy>=1.16"]


def new_folder(output_folder: Path) -> Path:
    """Create and return `app`, or the next of `app-1`, `app-2`, ... if that is taken."""
    try:
        (output_folder / "app").mkdir(parents=True)
    except FileExistsError:
        return unused_path(output_folder, "app")
    return output_folder / "app"


def add_programs(app: Path) -> None:
    """Add what the preparation in the app's about.json needs, leaving existing files alone."""
    preparation = json.loads((app / "about.json").read_bytes())["preparation"]
    modules, packages = MODULES, PACKAGES
    if preparation in ("symbol", "digits"):
        modules, packages = modules + HANDWRITING_MODULES, packages + HANDWRITING_PACKAGES

    copies = {app / path.name: path for path in PROGRAMS.iterdir() if path.is_file()}
    for path in (path for pattern in modules for path in HELPERS.glob(pattern)):
        if path.name != "showing.py":  # It draws with the course's plots.
            copies[app / "helpers" / path.relative_to(HELPERS)] = path
    for copy, original in copies.items():
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    if not (requirements := app / "requirements.txt").exists():
        requirements.write_text("\n".join(packages) + "\n", encoding="utf-8")
