"""RSS and Atom as a title and items, and OPML as addresses."""

import calendar
import codecs
import hashlib
import html
import io
import re
import textwrap
import time
from collections import Counter
from html.parser import HTMLParser
from typing import Any

import feedparser
from feedparser.encodings import convert_to_utf8

from booklook.reading.feeds.download import Document, FeedError
from booklook.reading.feeds.limits import ITEMS_KEPT, LONGEST_ITEM, LONGEST_TITLE
from booklook.reading.feeds.markup import plain_text, safe_html, web_link
from booklook.reading.feeds.records import Item
from booklook.reading.tokens import count_words, tokenise

Entry = dict[str, Any]

OPML = re.compile(r"<opml[\s>]", re.IGNORECASE)
FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|(<\w)", re.DOTALL)
ENTITY = b"<!ENTITY"
HALF_CHARACTERS = re.compile(rb"(?:&#(?:5[5-7]\d{3}|xd[89a-f][\da-f]{2});)+", re.IGNORECASE)
BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,32};)")
TITLE_FROM_TEXT = 80  # characters, for an item that has no title
OPENING = 180  # characters that a list shows


def parse_feed(document: Document, address: str) -> tuple[str, list[Item]]:
    """The feed's title, and its newest items."""
    # A declared entity can be repeated until it fills the memory.
    data = HALF_CHARACTERS.sub(_joined, _as_utf8(document).replace(ENTITY, b"<!IGNORED"))
    try:
        # Given bare bytes, feedparser would try them as a file's name. Told the base, it would put that in the ids.
        parsed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its lenient parser has no one way of giving up
        raise FeedError("It is too damaged to read. Tell its publisher.") from error
    if not parsed.get("version") or (parsed.bozo and not parsed.entries):
        raise FeedError("It is not a readable RSS or Atom feed. Look on the site for its feed's address.")
    base = document.base or web_link(parsed.feed.get("link") or "") or ""
    links = Counter(entry.get("link") for entry in parsed.entries)
    now = time.time()
    items: dict[str, Item] = {}
    for place, entry in enumerate(sorted(parsed.entries, key=lambda entry: -(_published(entry) or 0))[:ITEMS_KEPT]):
        name = _name(entry, has_own_link=links[entry.get("link")] == 1)
        id_ = hashlib.sha256(f"{address} {name}".encode(errors="replace")).hexdigest()[:20]
        published = min(_published(entry) or now, now)
        if (item := Item(id=id_, published=published, place=place, **_content(entry, base))).title:
            items.setdefault(id_, item)
    return _title(parsed.feed), list(items.values())


def listed_addresses(document: Document) -> list[str] | None:
    """The feeds that an OPML file lists, at any depth. None if it is not OPML."""
    text = _as_utf8(document).decode(errors="replace")
    root = next((tag.start() for tag in FIRST_TAG.finditer(text) if tag[1]), 0)
    if not OPML.match(text, root):
        return None
    outlines = _Outlines()
    # HTMLParser would read &region= as ®ion=, and give up at a marked section that it does not know.
    outlines.feed(BARE_AMPERSAND.sub("&amp;", text[root:]).replace("<![", "<!"))
    return list(dict.fromkeys(outlines.addresses))


class _Outlines(HTMLParser):
    """Lenient, since exported lists often have a bare & in a title or an address."""

    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "outline" and (address := (dict(attrs).get("xmlurl") or "").strip()):
            self.addresses.append(address)


def _as_utf8(document: Document) -> bytes:
    # feedparser would put a declaration, or the lack of one, before a byte-order mark.
    is_wide = document.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    data = document.data.decode("utf-16", "replace").encode() if is_wide else document.data.lstrip()
    kind = "application/xml; charset=utf-8" if is_wide else document.content_type
    try:
        return convert_to_utf8({"content-type": kind} if kind else {}, data, {})
    except ValueError:
        raise FeedError("It names an encoding that does not exist. Tell its publisher.") from None


def _joined(references: re.Match[bytes]) -> bytes:
    """Some publishers write an emoji as its two UTF-16 halves, for which feedparser would give up the whole feed."""
    numbers = references[0].lower().replace(b"&#x", b"0x").replace(b"&#", b"").split(b";")[:-1]
    return b"".join(int(number, 0).to_bytes(2, "big") for number in numbers).decode("utf-16-be", "replace").encode()


def _name(entry: Entry, has_own_link: bool) -> str:
    """What tells an item from the others in its feed, and is least likely to change when it is edited."""
    if name := entry.get("id") or (has_own_link and entry.get("link")):
        return name
    return f"{entry.get('link')} {entry.get('title') or entry.get('summary')} {_published(entry)}"


def _content(entry: Entry, base: str) -> dict[str, Any]:
    link = web_link(_link(entry), base)
    bodies = [*entry.get("content", []), entry.get("summary_detail") or {}]
    body = max(bodies, key=lambda body: len(body.get("value", "")))
    markup = safe_html(_as_html(body)[:LONGEST_ITEM], web_link(body.get("base") or "", base) or link or base)
    text = plain_text(markup)
    title = _title(entry) or _shortened(text, TITLE_FROM_TEXT)
    return {
        "title": title,
        "link": link,
        "html": markup,
        "opening": _shortened(text, OPENING),
        "tokens": tokenise(f"{title}\n{text}"),
        "words": count_words(text),
    }


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else textwrap.wrap(text[: length + 1], length)[0] + "…"


def _link(entry: Entry) -> str:
    """feedparser lets any id stand in for a missing link, though most ids lead nowhere."""
    own = (link.get("href") for link in entry.get("links", []) if link.get("rel") == "alternate")
    return next(filter(None, own), None) or web_link(entry.get("link") or "") or ""


def _title(element: Entry) -> str:
    return plain_text(_as_html(element.get("title_detail") or {})[:LONGEST_ITEM])[:LONGEST_TITLE]


def _as_html(construct: Entry) -> str:
    value = construct.get("value", "").encode(errors="replace").decode()  # &#xD800; gives half a character
    if "html" in construct.get("type", ""):
        return value
    return "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in re.split(r"\n\s*\n", value) if paragraph)


def _published(entry: Entry) -> int | None:
    moment = entry.get("published_parsed") or dict.get(entry, "updated_parsed")
    return calendar.timegm(moment) if moment and moment.tm_year >= 1970 else None
