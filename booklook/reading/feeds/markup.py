"""A stranger's HTML, made safe to show."""

import html
import re
from urllib.parse import urldefrag, urljoin, urlsplit

import nh3

from booklook.reading.feeds.limits import LONGEST_ADDRESS

INLINE = {"a", "abbr", "b", "cite", "code", "del", "em", "i", "ins", "mark", "q", "s", "small", "strong", "sub", "sup"}
BLOCKS = {"blockquote", "br", "div", "figcaption", "figure", "hr", "p", "pre", *(f"h{level}" for level in range(1, 7))}
LISTS = {"dd", "dl", "dt", "li", "ol", "ul"}
TABLES = {"caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"}
UNSEEN = {"script", "style", "iframe", "noscript", "template", "title"}  # whose content goes with them
ATTRIBUTES = {"*": set(), "a": {"href"}, "ol": {"start"}, "td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}}
BREAK = re.compile(rf"</?({'|'.join(BLOCKS | LISTS | TABLES)})\b")


def web_link(link: str, base: str = "") -> str | None:
    """`link` made absolute, if it then leads to a web page."""
    try:
        parts = urlsplit(absolute := urljoin(base, link.strip()))
        is_on_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return absolute if link.strip() and is_on_web else None


def web_address(typed: str) -> str | None:
    """The address of a feed on the web, as it is stored."""
    link = web_link(typed)
    return urldefrag(link).url if link and len(link) <= LONGEST_ADDRESS else None


def safe_html(markup: str, base: str = "") -> str:
    """Text, structure and links. Nothing that is left runs, styles the page or loads anything."""
    return nh3.clean(
        markup,
        tags=INLINE | BLOCKS | LISTS | TABLES,
        clean_content_tags=UNSEEN,
        attributes=ATTRIBUTES,
        attribute_filter=lambda _, name, value: web_link(value, base) if name == "href" else value,
        link_rel="noopener noreferrer nofollow",
    )


def plain_text(markup: str) -> str:
    spaced = BREAK.sub(r" \g<0>", markup)
    return " ".join(html.unescape(nh3.clean(spaced, tags=set(), clean_content_tags=UNSEEN)).split())
