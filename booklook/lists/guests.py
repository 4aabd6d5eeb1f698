"""Someone with no account, known only by a few books that they name. Nothing about them is stored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from booklook.books import resolve
from booklook.errors import BookLookError
from booklook.graph.runner import Graph
from booklook.live import Circles, Shelf
from booklook.snapshot import Queries, Snapshot
from booklook.verdicts import usual_rating
from booklook.visibility import NO_ID, UNRESTRICTED, Viewer
from booklook_loaders.shelves import State


@dataclass(frozen=True)
class Guest:
    loves: tuple[str, ...]  # ids of books
    hates: tuple[str, ...] = ()

    @classmethod
    def named(cls, graph: Graph, loves: Sequence[str], hates: Sequence[str], *, viewer: Viewer = UNRESTRICTED) -> Guest:
        """From ids, ISBNs or titles."""
        loved, hated = (
            [resolve(graph, name, may_guess=True, viewer=viewer) for name in side] for side in (loves, hates)
        )
        if both := [book for book in loved if book in hated]:
            raise BookLookError(f"{both[0]} is both loved and hated. Choose one.")
        return cls(*(tuple(dict.fromkeys(book.book for book in side)) for side in (loved, hated)))

    @property
    def books(self) -> tuple[str, ...]:
        return self.loves + self.hates

    def only(self, books: Collection[str]) -> Guest:
        return Guest(*(tuple(book for book in side if book in books) for side in (self.loves, self.hates)))

    def queries(self, snapshot: Snapshot) -> Queries:
        states = [State.LOVES.name] * len(self.loves) + [State.HATES.name] * len(self.hates)
        ratings = [usual_rating(snapshot.scale, is_love=state == State.LOVES.name) for state in states]
        return Circles({NO_ID: []}, {NO_ID: Shelf(self.books, states, ratings)}).queries(snapshot, [NO_ID])
