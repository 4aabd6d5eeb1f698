"""The manual's pages, as Markdown's parser sees them."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def name_of(page):
    return page.name


def text_of(page):
    return page.read_text(encoding="utf-8")


def tokens(page):
    return MarkdownIt().enable("table").parse(text_of(page))


def code_blocks(page, *languages):
    """An indented block has the language ''."""
    return [each.content for each in tokens(page) if each.type in ("code_block", "fence") and each.info in languages]


def commands(page, *programs):
    """The lines that run these programs, in order. A backslash joins a line to the next."""
    lines = "".join(code_blocks(page, "", "sh")).replace("\\\n", "").splitlines()
    return [line for line in lines if line.partition(" ")[0] in programs]


def links(page):
    inline = [child for token in tokens(page) for child in token.children or []]
    return [each.attrs.get("href") or each.attrs["src"] for each in inline if each.type in ("link_open", "image")]


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    headings = [parsed[place + 1].content for place, token in enumerate(parsed) if token.type == "heading_open"]
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
