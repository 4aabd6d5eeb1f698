"""Fetch feeds again, and store what they hold now."""

import time
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from booklook.errors import GraphAwayError
from booklook.graph.runner import Graph, Writer
from booklook.reading.feeds.confinement import confined
from booklook.reading.feeds.download import Document, FeedError, download, read_file
from booklook.reading.feeds.limits import ITEMS_KEPT, REFRESH_MINUTES
from booklook.reading.feeds.parsing import parse_feed
from booklook.reading.feeds.records import Feed, Item
from booklook_loaders.errors import InputError

AT_ONCE = 8


def is_due(feed: Feed) -> bool:
    return feed.checked is None or abs(time.time() - feed.checked) >= 60 * REFRESH_MINUTES


def refresh(graph: Graph, feeds: Iterable[Feed]) -> Generator[None]:
    """Yields as each feed is done, and stops early if it is closed. A feed's fault is stored with it."""
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        for done in as_completed([pool.submit(_refresh_one, graph, feed) for feed in feeds]):
            yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def store(writer: Writer, address: str, document: Document, title: str, items: list[Item]) -> None:
    facts = {"etag": document.etag, "modified": document.modified} | ({"title": title} if title else {})
    _record(writer, address, items, fault=None, **facts)


def _refresh_one(graph: Graph, feed: Feed) -> None:
    try:
        if document := _fetch(feed):
            store(graph, feed.address, document, *confined(parse_feed, document, feed.address))
        else:
            _record(graph, feed.address, [], fault=None)
    except GraphAwayError:
        raise
    except Exception as error:  # whatever a stranger's server provokes, the other feeds go on
        fault = str(error) if isinstance(error, FeedError | InputError) else f"It cannot be read: {error!r}"
        _record(graph, feed.address, [], fault=fault)


def _fetch(feed: Feed) -> Document | None:
    path = Path(feed.address)
    return read_file(path) if path.is_absolute() else download(feed.address, feed.etag, feed.modified)


def _record(writer: Writer, address: str, items: list[Item], **facts: str | None) -> None:
    writer.write(
        "reading/put_items",
        address=address,
        facts=facts | {"checked": time.time()},
        items=[item.model_dump() for item in items],
        kept=ITEMS_KEPT,
    )
