"""The Sphinx extension that site/conf.py loads."""

import base64
import hashlib
import json
from pathlib import Path

from docutils import nodes
from latex2mathml.converter import convert
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from helpers.stills import prefer_stills
from scripts.site.summaries import join_summary


def jupyter_anchor(heading: str) -> str:
    return heading.replace(" ", "-")


def prepare_page(app: Sphinx, name: str, source: list[str]) -> None:
    """Adapt a page as Sphinx reads it, so that its file needs nothing special for the site."""
    is_notebook = app.env.doc2path(name).suffix == ".ipynb"
    # A link is accepted only in the form that also works in Jupyter, or on GitHub.
    anchor = jupyter_anchor if is_notebook else default_slugify
    vars(app.env)["myst_config"].heading_slug_func = anchor
    if is_notebook:
        source[0] = json.dumps(prepare_notebook(app, json.loads(source[0])))
    elif name == app.config.root_doc:
        others = sorted(app.env.found_docs - {name})
        chapters = [page for page in others if page.startswith("notebooks/")]
        # The manual follows the order of the README's table, with unlisted pages last.
        manual = [page for page in others if page not in chapters]
        manual.sort(key=lambda page: (page not in source[0], source[0].rfind(page)))
        for caption, pages in ("Course", chapters), ("Manual", manual):
            lines = ["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"]
            source[0] += "\n\n" + "\n".join(lines)


def prepare_notebook(app: Sphinx, notebook: dict) -> dict:
    """Name the cells, fold the machinery, prefer stills to widgets, and note the alt texts."""
    notebook["metadata"].pop("widgets", None)
    alts = app.env.current_document["alts"] = {}
    for cell in notebook["cells"]:
        # myst-nb drops a cell's id, but turns its tags into classes.
        cell["metadata"].setdefault("tags", []).append(f"id-{cell['id']}")
        if "install" in cell["metadata"]["tags"]:
            cell["metadata"]["tags"].append("hide-cell")
            cell["metadata"]["mystnb"] = {
                "code_prompt_show": "Show the cell that installs the course",
                "code_prompt_hide": "Hide the cell that installs the course",
            }
        prefer_stills(cell.get("outputs", []))
        join_summary(cell.get("outputs", []))
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                # myst-nb drops an output's alt text, and names its file by this hash.
                digest = hashlib.sha256(base64.b64decode("".join(png))).hexdigest()
                alts[digest] = output["metadata"].get("image/png", {}).get("alt", "")
    return notebook


def describe_pictures(app: Sphinx, page: nodes.document) -> None:
    alts = app.env.current_document.get("alts") or {}
    for image in page.findall(nodes.image):
        if not image.setdefault("alt", alts.get(Path(image["uri"]).stem, "")):
            logging.getLogger(__name__).warning("a picture has no alt text", location=image)


def write_maths(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write MathML, which browsers draw with no script and no download."""
    tag, display = ("div", "block") if isinstance(node, nodes.math_block) else ("span", "inline")
    maths = convert(node.astext(), display=display)
    writer.body.append(f'<{tag} class="math">{maths}</{tag}>')
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.connect("source-read", prepare_page)
    app.connect("doctree-read", describe_pictures)
    app.add_html_math_renderer("mathml", (write_maths, None), (write_maths, None))
