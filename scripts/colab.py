"""Write the repository's address into every install cell, and add the Open in Colab badges."""

import argparse
import re
import sys
from pathlib import Path

import nbformat

from helpers.saving import write_whole
from scripts.chapters import CHAPTER_FILES, ROOT, tagged

COLAB = "https://colab.research.google.com"
BRANCH = "main"

# No quotes, spaces or brackets, since the address lands in Python and Markdown, and no "@", since
# a password in it would be published.
ADDRESS = re.compile(r"(https://[\w.-]+(:\d+)?|file://)(/[\w.~%-]+)+", re.ASCII)
GITHUB = re.compile(r"https://(?:www\.)?github\.com/(.+)", re.IGNORECASE)
URL_LINE = re.compile(r"^COURSE_URL = .*$", re.MULTILINE)
BADGE = re.compile(r"\n\n\[!\[Open in Colab\].*")
NEXT = re.compile(
    r"^(Next: \[.*?\]\((\S+\.ipynb)\).*?)( \[Open it in Colab\]\(\S+\)\.)?$", re.MULTILINE
)
TITLE = re.compile(r"^# .*$", re.MULTILINE)


def clean_address(text: str) -> str:
    """The address of a git repository, as pip can use it after 'git+'."""
    address = text.removeprefix("git+").rstrip("/")
    github = GITHUB.fullmatch(address)
    if not ADDRESS.fullmatch(address) or (github and github[1].count("/") != 1):
        raise ValueError(
            f"{text!r} is not a repository's address: "
            "use `make colab REPO=https://github.com/OWNER/NAME`."
        )
    return address


def colab_link(address: str, notebook: str) -> str:
    """Where Colab opens this chapter, or '' if it cannot open this address."""
    github = GITHUB.fullmatch(address.removesuffix(".git"))
    return f"{COLAB}/github/{github[1]}/blob/{BRANCH}/notebooks/{notebook}" if github else ""


def with_badge(markdown: str, address: str, notebook: Path) -> str:
    """The text with one badge under its title, or none if Colab cannot open this address."""
    markdown = BADGE.sub("", markdown)
    if not (link := colab_link(address, notebook.name)):
        return markdown
    badge = f"[![Open in Colab]({COLAB}/assets/colab-badge.svg)]({link})"
    return TITLE.sub(lambda title: f"{title[0]}\n\n{badge}", markdown, count=1)


def with_way_on(markdown: str, address: str) -> str:
    """The text with a second link to the next chapter, since Colab cannot follow a relative one."""

    def linked(line: re.Match[str]) -> str:
        link = colab_link(address, line[2])
        return f"{line[1]} [Open it in Colab]({link})." if link else line[1]

    return NEXT.sub(linked, markdown)


def with_address(path: Path, address: str) -> nbformat.NotebookNode:
    """The notebook with its install cell filled in and its badge in place."""
    notebook = nbformat.read(path, as_version=4)
    installs = tagged(notebook, "install")
    titles = [c for c in notebook.cells if c.cell_type == "markdown" and TITLE.search(c.source)]
    if not (titles and installs and URL_LINE.search(installs[0].source)):
        raise ValueError(f"{path.name} needs a title, and a cell tagged `install` with COURSE_URL.")
    installs[0].source = URL_LINE.sub(f'COURSE_URL = "git+{address}"', installs[0].source)
    titles[0].source = with_badge(titles[0].source, address, path)
    notebook.cells[-1].source = with_way_on(notebook.cells[-1].source, address)
    return notebook


def publish(root: Path, address: str) -> None:
    """Update the chapters and the README, or none of them if a chapter cannot be updated."""
    paths = sorted(root.glob(CHAPTER_FILES))
    notebooks = {path: with_address(path, address) for path in paths}
    readme = root / "README.md"
    texts = {path: nbformat.writes(notebook) + "\n" for path, notebook in notebooks.items()}
    texts[readme] = with_badge(readme.read_text(encoding="utf-8"), address, paths[0])
    for path, text in texts.items():
        write_whole(path, text.encode())


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="such as https://github.com/OWNER/NAME")
    try:
        address = clean_address(parser.parse_args(argv).repository)
        publish(ROOT, address)
    except ValueError as error:
        sys.exit(str(error))
    print(f"The notebooks now install the course from {address}. Commit and push them.")
    if not GITHUB.fullmatch(address):
        print("There are no badges, because they need a repository on GitHub.")


if __name__ == "__main__":
    main()
