from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from booklook.cli.arguments import AsJson, open_library, text
from booklook.cli.printing import print_json, print_table, say
from booklook.errors import BookLookError
from booklook.progress import note, progress

if TYPE_CHECKING:
    from booklook.graph.runner import Graph
    from booklook.reading.feeds.records import Feed

app = typer.Typer(help="The RSS and Atom feeds whose items `serve` ranks for each reader.")


@app.command()
def add(
    source: Annotated[str, typer.Argument(metavar="SOURCE", parser=text, help="A web address or a file.")],
    as_json: AsJson = False,
) -> None:
    """Add a feed, or every feed in an OPML list, and fetch the items."""
    from booklook.reading.feeds import subscriptions

    with open_library() as library:
        library.header()
        added = subscriptions.add(library.graph, source)
        for address in added.refused:
            note(f"Left out {address}, which is not a web address.")
        note(f"Feeds added: {len(added.new)}." + (f" Already in the library: {added.known}." if added.known else ""))
        new = [feed for feed in subscriptions.all_feeds(library.graph) if feed.address in added.new]
        _refresh(library.graph, [feed for feed in new if feed.checked is None])
        _show([feed for feed in subscriptions.all_feeds(library.graph) if feed.address in added.new], as_json)


@app.command("list")
def list_feeds(as_json: AsJson = False) -> None:
    """Each feed, with its items and any fault."""
    from booklook.reading.feeds.subscriptions import all_feeds

    with open_library() as library:
        library.header()
        if not (feeds := all_feeds(library.graph)):
            note("There are no feeds. `booklook reading feeds add SOURCE` adds one.")
        _show(feeds, as_json)


@app.command()
def remove(address: Annotated[str, typer.Argument(metavar="ADDRESS", parser=text, help="As `list` gives it.")]) -> None:
    """Delete a feed and its items. What readers have learnt from them stays."""
    from booklook.reading.feeds import subscriptions

    with open_library() as library:
        library.header()
        subscriptions.remove(library.graph, address)
    say(f"Removed {address}.")


@app.command()
def refresh(as_json: AsJson = False) -> None:
    """Fetch every feed now. A broken one is reported, and stops no other."""
    from booklook.reading.feeds.subscriptions import all_feeds

    with open_library() as library:
        library.header()
        if not (feeds := all_feeds(library.graph)):
            raise BookLookError("There are no feeds. `booklook reading feeds add SOURCE` adds one.")
        _refresh(library.graph, feeds)
        _show(all_feeds(library.graph), as_json)


def _refresh(graph: Graph, feeds: list[Feed]) -> None:
    from booklook.reading.feeds import refreshing

    with progress("Fetching feeds", len(feeds), quiet=not feeds) as advance:
        for _ in refreshing.refresh(graph, feeds):
            advance(1)


def _show(feeds: list[Feed], as_json: bool) -> None:
    rows = [
        {
            "title": feed.title,
            "address": feed.address,
            "items": feed.items,
            "checked": feed.checked and datetime.fromtimestamp(int(feed.checked), UTC).isoformat(),
            "fault": feed.fault,
        }
        for feed in feeds
    ]
    if as_json:
        print_json(rows)
    elif rows:
        print_table(rows)
