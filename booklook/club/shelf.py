"""What one reader has on their shelves."""

from collections.abc import Sequence
from dataclasses import dataclass

from booklook.books import Book, describe
from booklook.graph.runner import Graph
from booklook_loaders.shelves import State


@dataclass(frozen=True)
class Entry:
    book: Book
    state: State
    rating: float | None
    review: str | None


def entries(graph: Graph, reader: str, states: Sequence[State], skip: int, limit: int) -> list[Entry]:
    """The newest first. No `states` means all."""
    wanted = [state.value for state in states] or None
    rows = graph.read("club/shelf", reader=reader, books=None, states=wanted, skip=skip, limit=limit)
    found = {row["book"]: row for row in rows}
    return [
        Entry(book, State(row["state"]), row["rating"], row["review"])
        for book in describe(graph, list(found))
        for row in [found[book.book]]
    ]


def states_of(graph: Graph, reader: str, books: list[str]) -> dict[str, State]:
    """A book that is not on the shelves is left out."""
    rows = graph.read("club/shelf", reader=reader, books=books, states=None, skip=0, limit=len(books))
    return {row["book"]: State(row["state"]) for row in rows}


def sizes(graph: Graph, reader: str) -> dict[State, int]:
    return dict.fromkeys(State, 0) | {State(state): n for state, n in graph.read("club/shelf_sizes", reader=reader)}
