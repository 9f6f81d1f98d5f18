"""The frame of the pages that a class is given. Each is one file, with no script."""

import html
from pathlib import Path

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em;
       overflow-wrap: break-word }
h1 { font-size: 1.5em } h2 { font-size: 1.25em; margin-top: 1.6em } h3 { font-size: 1em }
table { border-collapse: collapse; margin: 1em 0 }
th, td { border-bottom: 1px solid #ccc; padding: 0.3em 0.8em 0.3em 0; text-align: left;
         vertical-align: top }
td a, h1 { overflow-wrap: anywhere }
section + section { break-before: page; margin-top: 3em }
@media print { body { font-size: 11pt; margin: 0 auto } section + section { margin-top: 0 } }
"""


def write_page(path: Path, title: str, body: str) -> None:
    """`title` is text, and `body` is HTML."""
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{html.escape(title)}</title>
<style>{STYLE}</style>
{body}
</html>
"""
    # A file's name can hold bytes that are not text in any encoding.
    path.write_text(page, encoding="utf-8", errors="backslashreplace")
