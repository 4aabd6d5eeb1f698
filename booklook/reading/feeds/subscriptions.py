"""The library's feeds: adding, listing and removing them."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from booklook.club.undo import UndoConflictError
from booklook.errors import BookLookError, NotFoundError
from booklook.graph.runner import Graph, Writer
from booklook.reading.feeds.confinement import confined
from booklook.reading.feeds.download import Document, FeedError, download, read_file
from booklook.reading.feeds.limits import MOST_FEEDS
from booklook.reading.feeds.markup import web_address
from booklook.reading.feeds.parsing import listed_addresses, parse_feed
from booklook.reading.feeds.records import Feed
from booklook.reading.feeds.refreshing import store


@dataclass(frozen=True)
class Added:
    new: list[str]  # addresses
    known: int = 0
    refused: list[str] = field(default_factory=list)  # what an OPML file listed that is not on the web

    def revert(self, writer: Writer) -> None:
        if not sum(writer.write("reading/remove_feed", address=address)[0]["removed"] for address in self.new):
            raise UndoConflictError


def all_feeds(graph: Graph) -> list[Feed]:
    return [Feed(**feed) for [feed] in graph.read("reading/get_feeds")]


def add(graph: Graph, source: str) -> Added:
    """Add a feed or an OPML list, from the web or from this machine's disk. The server's pages must not call this."""
    if "://" in source:
        return add_from_web(graph, source)
    path = Path(source).resolve()
    if not path.exists():
        raise BookLookError(f"There is no file {source}. Check the path, or begin an address with https://.")
    return _add(graph, str(path), read_file(path))


def add_from_web(graph: Graph, typed: str) -> Added:
    if not (address := web_address(typed)):
        raise FeedError("That is not a web address. Give one that begins with https:// or http://.")
    return _add(graph, address, download(address) or Document(b""))


def add_opml(graph: Graph, document: Document) -> Added:
    if (listed := confined(listed_addresses, document)) is None:
        raise FeedError("It is not an OPML file. Export one from a feed reader.")
    return _add_listed(graph, listed)


def _add_listed(graph: Graph, listed: list[str]) -> Added:
    """The feeds are left for the next refresh, so that one that is slow or broken holds up no other."""
    if not (addresses := list(dict.fromkeys(filter(None, map(web_address, listed))))):
        raise FeedError("It lists no feed on the web. Export it again.")
    graph.create_schema()
    new = graph.transact(lambda writer: _subscribe(writer, addresses))
    return Added(new, len(addresses) - len(new), [address for address in listed if not web_address(address)])


def remove(graph: Graph, named: str) -> None:
    for address in (named, web_address(named) or str(Path(named).resolve())):
        if graph.write("reading/remove_feed", address=address)[0]["removed"]:
            return
    raise NotFoundError(f"There is no feed {named}. `booklook reading feeds list` gives their addresses.")


def _add(graph: Graph, address: str, document: Document) -> Added:
    if (listed := confined(listed_addresses, document)) is not None:
        return _add_listed(graph, listed)
    title, items = confined(parse_feed, document, address)
    graph.create_schema()  # a library from before the feed reader lacks its constraints

    def subscribe_and_store(writer: Writer) -> list[str]:
        new = _subscribe(writer, [address])
        store(writer, address, document, title, items)
        return new

    new = graph.transact(subscribe_and_store)
    return Added(new, 1 - len(new))


def _subscribe(writer: Writer, addresses: list[str]) -> list[str]:
    if len({*addresses, *(feed["address"] for [feed] in writer.write("reading/get_feeds"))}) > MOST_FEEDS:
        raise BookLookError(f"A library can have {MOST_FEEDS} feeds, so nothing was added. Remove some first.")
    # Readers see the title, and the rest of an address may be a secret.
    feeds = [{"address": each, "title": urlsplit(each).hostname or Path(each).name} for each in addresses]
    return [address for [address] in writer.write("reading/add_feeds", feeds=feeds)]
