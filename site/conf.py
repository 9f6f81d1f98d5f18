"""Sphinx settings for the website. `make site` builds it, with the repository as its source."""

project = html_title = "First Neural Nets"
extensions = ["myst_nb", "scripts.site.extension"]
root_doc = "README"
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "notebooks/*.ipynb",
    "docs/*.md",
    "helpers/data/README.md",
    "helpers/data/*/README.md",
]
exclude_patterns = [".*", "build", "dist", "outputs"]

nb_execution_mode = "off"
nb_merge_streams = True
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_heading_anchors = 6
# Code and its comments must read the same as the prose that quotes them.
smartquotes = False
suppress_warnings = ["myst.strikethrough"]

html_theme = "sphinx_book_theme"
html_theme_options = {
    "navbar_persistent": [],
    "footer_content_items": [],
    "use_download_button": False,
    "use_fullscreen_button": False,
    "search_bar_text": "Search the course",
    "show_toc_level": 2,
}
html_context = {"default_mode": "auto"}
html_math_renderer = "mathml"
html_copy_source = False
html_favicon = "static/icon.svg"
html_static_path = ["static"]
html_css_files = ["course.css"]
html_js_files = [("../live/page.js", {"defer": "defer"})]
