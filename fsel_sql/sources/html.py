"""Convert HTML to the text that a browser would show."""

import re

import pyarrow as pa
lazy from selectolax.lexbor import LexborHTMLParser

HIDDEN = "script, style, template, noscript, iframe, noembed, noframes, body [hidden]"
HIDDEN_STYLE = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
# XHTML closes these with a slash, which an HTML parser ignores.
SELF_CLOSED = re.compile(r"<(script|style|title|iframe|textarea|noscript|template)\b[^<>]*/>", re.I)
BLOCKS = (
    "address, article, aside, blockquote, br, button, caption, center, dd, details, dialog, dir, "
    "div, dl, dt, fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, "
    "img, input, legend, li, main, menu, nav, ol, option, p, pre, section, select, summary, "
    "table, td, textarea, th, title, tr, ul"
)
HEADER_LINES = re.compile(r"(?:HTTP/.*\n)?(?:[\w-]+:.*\n)+\s*\n")
HTTP_HEADER = re.compile(r"^(?:HTTP/|content-type:|server:|mime-version:)", re.I | re.M)


def visible_text(texts: pa.Array) -> pa.Array:
    return pa.array([page and extract_page_text(page) for page in texts.to_pylist()], texts.type)


def extract_page_text(page: str) -> str:
    # A crawler saves the server's response headers in front of the page.
    if (headers := HEADER_LINES.match(page)) and HTTP_HEADER.search(headers[0]):
        page = page[headers.end() :]
    tree = LexborHTMLParser(SELF_CLOSED.sub(" ", page.replace("\0", " ")))
    for node in tree.css("body [style]"):  # a hidden root is shown once a script has run
        if HIDDEN_STYLE.search(node.attrs["style"] or ""):
            node.attrs["hidden"] = ""
    for node in reversed(tree.css(HIDDEN)):
        node.decompose()
    for node in tree.css(BLOCKS):
        node.insert_before(" ")
        node.insert_after(" ")
    return " ".join(tree.root.text().split()) if tree.root else ""
