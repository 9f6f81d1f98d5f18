"""The search index: every paragraph, cell and table row, with an address of its own."""

import copy
import json
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from scripts.site.markup import element, one

SPHINX_SCRIPTS = ["searchtools.js", "language_data.js", "searchindex.js"]
# Search must not give away an answer, nor find the set-up cell thirteen times.
HIDDEN = "details, style, .headerlink, .tag_exercise .cell_output"
BLOCKS = ":scope > :not(section, span, h1, h2, h3, h4, h5, h6)"


def passages(page: BeautifulSoup, address: str) -> Iterator[dict[str, str]]:
    """Yield a page's passages, giving each an id on the page."""
    count = 0
    for section in page.select("article section"):
        heading = _text(one(section, "h1, h2, h3, h4, h5, h6"))
        place = {"page": _text(one(page, "article h1")), "section": heading}
        blocks = [part for block in section.select(BLOCKS) for part in _parts(block)]
        # The heading stands with the first passage, where its reader should begin.
        opening = _text(blocks[0]) if blocks else ""
        yield place | {"link": f"{address}#{section['id']}", "title": heading, "text": opening}
        for block in blocks[1:]:
            count += 1
            found = place | {"link": f"{address}#{block.attrs.setdefault('id', f'p{count}')}"}
            if block.name == "tr":
                found["section"] = found["term"] = _text(one(block, "td, th"))
            if text := _text(block):
                yield found | {
                    "code" if "cell" in block.get_attribute_list("class") else "text": text
                }


def _parts(block: Tag) -> list[Tag]:
    if block.name == "details":
        return []
    is_cell = "cell" in block.get_attribute_list("class")
    return [block] if is_cell else list(block.select("tbody > tr")) or [block]


def _text(block: Tag) -> str:
    if block.select_one(HIDDEN):
        block = copy.copy(block)
        for hidden in block.select(HIDDEN):
            hidden.extract()
    return " ".join(block.get_text().split())


def replace_sphinx_search(page: BeautifulSoup, address: str) -> None:
    for name in SPHINX_SCRIPTS:
        for script in page.select(f"script[src$='{name}']"):
            script.decompose()
    if address == "search.html":
        for name in "passages.js", "search.js":
            one(page, "body").append(element(f'<script defer src="live/{name}"></script>'))


def write_index(found: list[dict[str, str]], pages: Path) -> None:
    # A script, since a page that is opened from disk may not fetch JSON.
    script = f"window.passages = {json.dumps(found, separators=(',', ':'))};"
    (pages / "live" / "passages.js").write_text(script, encoding="utf-8")
    (pages / "searchindex.js").unlink()
