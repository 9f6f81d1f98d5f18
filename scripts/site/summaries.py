"""Keras draws a model's summary as five outputs in fixed colours. The site shows one table."""

import html
import re

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def join_summary(outputs: list[dict]) -> None:
    """Replace the outputs of each `model.summary()` with a single one."""
    texts = [
        COLOUR_CODE.sub("", "".join(output.get("data", {}).get("text/plain", "")))
        for output in outputs
    ]
    for table in reversed([i for i, text in enumerate(texts) if text.startswith("┏")]):
        end = table + 1
        while end < len(texts) and " params: " in texts[end]:
            end += 1
        page = _table(texts[table - 1], texts[table], totals=texts[table + 1 : end])
        joined = {"output_type": "display_data", "data": {"text/html": page}, "metadata": {}}
        outputs[table - 1 : end] = [joined]


def _table(title: str, drawn: str, totals: list[str]) -> str:
    rows: list[str] = []
    # Rules part the rows, and a long name takes several lines of its row.
    for row in re.split(r"^[┏┡├└].*\n?", drawn, flags=re.MULTILINE):
        if lines := [re.split("[┃│]", line)[1:-1] for line in row.splitlines()]:
            tag = "td" if rows else "th"
            cells = (" ".join(" ".join(column).split()) for column in zip(*lines, strict=True))
            rows.append("".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    below = "<br>".join(html.escape(total.strip()) for total in totals)
    return f'<p>{html.escape(title)}</p><table class="model-summary">{body}</table><p>{below}</p>'
