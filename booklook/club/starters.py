"""What to ask a newcomer about: books that they may well have read, and whose verdict says much about them."""

from functools import lru_cache

from booklook.books import Book, describe
from booklook.graph.runner import Graph
from booklook.library import Library
from booklook.visibility import MIN_STRANGERS, Viewer
from booklook_loaders.catalogue import PERSONAL

STARTERS = 12
CONSIDERED = 5 * STARTERS


def starters(library: Library, viewer: Viewer) -> list[Book]:
    """At most one by each author, and only books whose counts `viewer` may see in full."""
    by_author: dict[str, Book] = {}
    for book in describe(library.graph, _divisive(library.graph, library.header().stamp), viewer=viewer):
        if not book.circle_only:
            by_author.setdefault(book.authors[0] if book.authors else book.name, book)
    return list(by_author.values())[:STARTERS]


@lru_cache(maxsize=1)
def _divisive(graph: Graph, stamp: str) -> list[str]:
    """This looks at every book, so the answer stands until a load changes the `stamp`."""
    return [
        book for [book] in graph.read("club/divisive", without=PERSONAL, min_raters=MIN_STRANGERS, limit=CONSIDERED)
    ]
