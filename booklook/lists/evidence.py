"""Count, in the live graph, what speaks for and against some books."""

from typing import NamedTuple

import neo4j

from booklook.books import Book
from booklook.graph.runner import Graph
from booklook.lists.guests import Guest
from booklook.lists.reasons import Anchor, Evidence, SameAuthor
from booklook.reading.books.standing import Standing, read_logs
from booklook.visibility import UNRESTRICTED, Viewer

ANCHORS_KEPT = 5
FEWEST_FOR_TWO_ANCHORS = 3


class _Opinions(NamedTuple):
    reader: str
    loves: list[str]  # books' ids, the best rated first
    hates: list[str]


def gather_evidence(
    graph: Graph, reader: str | Guest, books: list[Book], viewer: Viewer = UNRESTRICTED
) -> dict[str, Evidence]:
    """The evidence that `viewer` may see about each of `books`, by id. A `reader` who is not a guest is the viewer."""
    own, is_logged = _opinions(graph, reader, viewer)
    evidence = _from_own_books(graph, books, own, viewer)
    pairs = [
        {"book": book, "anchor": found.lead.anchor}
        for book, found in evidence.items()
        if found.lead and found.lead.reader_loved
    ]
    for book, *anchor in graph.read(
        "explain/second_anchor",
        reader=own.reader,
        hates=own.hates,
        pairs=pairs,
        fewest=FEWEST_FOR_TWO_ANCHORS,
        viewer=viewer.parameter,
    ):
        evidence[book].second_anchor = Anchor(*anchor)
    mutual = viewer.is_restricted
    for book, loved, hated in graph.read("explain/friends", reader=own.reader, books=list(evidence), mutual=mutual):
        evidence[book].friends_who_loved, evidence[book].friends_who_did_not = loved, hated
    if is_logged:
        for book, found in _from_own_books(graph, books, _inferred_opinions(graph, own.reader), viewer).items():
            evidence[book].from_log = found
    return evidence


def count_visible_squares(graph: Graph, reader: str, book: str, viewer: Viewer) -> list[int]:
    """The counts by `CONFIGURATIONS`, through only the groups of neighbours that `viewer` may see.

    A total over all neighbours would not do: rating one more book would show the squares through that book alone.
    """

    def sum_anchors(opinions: _Opinions) -> list[int]:
        rows = _read_anchors(graph, [book], opinions, viewer)
        return rows[0]["squares"] if rows else [0, 0, 0, 0]

    own, _ = _opinions(graph, reader, viewer)
    lll, llh, hhl, hhh = sum_anchors(own)
    hll, hlh, lhl, lhh = sum_anchors(_Opinions(reader, loves=own.hates, hates=own.loves))  # neighbours who disagree
    return [lll, llh, lhl, lhh, hll, hlh, hhl, hhh]


def _read_anchors(graph: Graph, books: list[str], own: _Opinions, viewer: Viewer) -> list[neo4j.Record]:
    return graph.read("explain/anchors", **own._asdict(), books=books, limit=ANCHORS_KEPT, viewer=viewer.parameter)


def _from_own_books(graph: Graph, books: list[Book], own: _Opinions, viewer: Viewer) -> dict[str, Evidence]:
    evidence = {book.book: Evidence(book) for book in books}
    for row in _read_anchors(graph, list(evidence), own, viewer):
        found = evidence[row["book"]]
        found.anchors_for = [Anchor(**anchor) for anchor in row["anchors_for"]]
        found.anchors_against = [Anchor(**anchor) for anchor in row["anchors_against"]]
        found.share_against = sum(row["squares"][1::2]) / sum(row["squares"])
        found.doubt = Anchor(**row["doubt"])
    places = {book: place for place, book in enumerate(own.loves + own.hates)}
    for book, *other in graph.read("explain/same_author", places=places, loved=len(own.loves), books=list(evidence)):
        evidence[book].same_author = SameAuthor(*other)
    return evidence


def _opinions(graph: Graph, reader: str | Guest, viewer: Viewer) -> tuple[_Opinions, bool]:
    """And whether the reader has an e-reader's log."""
    if isinstance(reader, Guest):
        return _Opinions(viewer.id, list(reader.loves), list(reader.hates)), False
    [[loves, hates, is_logged]] = graph.read("explain/opinions", reader=reader)
    return _Opinions(reader, loves, hates), is_logged


def _inferred_opinions(graph: Graph, reader: str) -> _Opinions:
    log = read_logs(graph, [reader]).get(reader, {})
    held, dropped = ([book for book in log if log[book] == side] for side in (Standing.HELD, Standing.DROPPED))
    return _Opinions(reader, held, dropped)
