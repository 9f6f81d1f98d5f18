"""What the style sheet needs from the markup, to fit figures and tables on any screen."""

from bs4 import BeautifulSoup, Tag

from scripts.site.markup import element

LETTERS_ACROSS_A_PHONE = 40


def adapt(page: BeautifulSoup) -> None:
    for image in page.select("article img"):
        if not image.find_parent("a"):
            image.wrap(page.new_tag("a", href=str(image["src"]), attrs={"class": "enlarge"}))
    for table in page.select("article table"):
        _stack_if_wide(table)
        for corner in table.select("th:empty"):
            corner.name = "td"
    for frame in page.select("article :is(div.math, .cell_output .output:has(table))"):
        frame["tabindex"] = "0"  # These may scroll sideways, so the keyboard must reach them.
    for button in page.select("button.sidebar-toggle"):
        button["aria-label"] = "Chapters" if "primary-toggle" in button["class"] else "Contents"
    for number, menu in enumerate(page.select("nav:not([aria-label])")):
        menu["aria-label"] = f"Menu {number + 1}"
    for old in page.select("p.caption[aria-level]"):
        old.replace_with(element(f'<p class="caption">{old.decode_contents()}</p>'))


def _stack_if_wide(table: Tag) -> None:
    """On a phone, each row of a wide table becomes a short list, labelled by the headings."""
    headings = [cell.get_text().strip() for cell in table.select("thead tr:first-child > *")]
    rows = [row.select("th, td") for row in table.select("tbody tr")]
    if not rows or any(len(row) != len(headings) for row in rows):
        return
    texts = [headings, *([cell.get_text() for cell in row] for row in rows)]
    width = sum(max(map(len, column)) + 2 for column in zip(*texts, strict=True))
    if width > LETTERS_ACROSS_A_PHONE:
        table["data-stacks"] = ""
        for row in rows:
            for heading, cell in zip(headings, row, strict=True):
                cell["data-label"] = heading
