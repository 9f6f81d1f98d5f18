"""Two shortcuts for editing a built page."""

from bs4 import BeautifulSoup, Tag


def element(markup: str) -> Tag:
    return one(BeautifulSoup(markup, "html.parser"), "*").extract()


def one(parent: Tag, selector: str) -> Tag:
    if (found := parent.select_one(selector)) is None:
        raise LookupError(f"The page has no {selector}.")
    return found
