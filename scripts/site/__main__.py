"""Build the website from the notebooks and docs, with warnings as errors."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bs4 import BeautifulSoup

from scripts.chapters import CHAPTERS, ROOT
from scripts.site import chapter_page, downloads, layout, runtime, search, tools


def finish(pages: Path) -> None:
    """Turn Sphinx's pages into the live site."""
    tools.bundle_scripts(pages / "live")
    live_exercises = runtime.add_python(pages / "live")
    wheel = downloads.add_wheel(pages)
    numbers = {f"notebooks/{path.stem}.html": number for number, path in CHAPTERS.items()}
    passages: list[dict[str, str]] = []
    for path in sorted(pages.rglob("*.html")):
        address = path.relative_to(pages).as_posix()
        if address.startswith("_static/"):
            continue
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        passages += search.passages(page, address)
        layout.adapt(page)
        if address in numbers:
            chapter_page.bring_to_life(page, numbers[address], pages, live_exercises, wheel)
        search.replace_sphinx_search(page, address)
        path.write_text(str(page), encoding="utf-8")
    search.write_index(passages, pages)
    shutil.copy(pages / "README.html", pages / "index.html")


def build(source: Path, folder: Path) -> int:
    """Build afresh, and return the exit status."""
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "html")
        options = ["-q", "-W", "-c", str(tools.SITE), "-d", str(Path(scratch, "doctrees"))]
        # In its own process, since Sphinx rewires logging for good.
        if status := subprocess.call([sys.executable, "-m", "sphinx", *options, source, pages]):
            return status
        finish(pages)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(pages, folder)
    print(f"The site is in {folder}. `make serve` shows it, live.")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, default=ROOT)
    parser.add_argument("--under", type=Path, default=ROOT / "build", help="where to put site/")
    options = parser.parse_args()
    return build(options.source, options.under / "site")


if __name__ == "__main__":
    sys.exit(main())
