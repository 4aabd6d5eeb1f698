"""Lay what the graph holds now over the cached Snapshot."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.books import existing
from booklook.graph.read import READERS_AT_ONCE, THREADS, count_books, read_other_books
from booklook.graph.runner import Graph
from booklook.library import Library
from booklook.lists.sight import Sight
from booklook.progress import note
from booklook.shelves import Shelves
from booklook.snapshot import Community, Queries, Snapshot
from booklook.visibility import Viewer
from booklook_loaders.shelves import State

_STATE_CODES = {state.name: code for code, state in enumerate(State)}


class Shelf(NamedTuple):
    books: Sequence[str] = ()
    states: Sequence[str] = ()  # the names of States
    ratings: Sequence[float] = ()  # NaN when unrated


@dataclass(frozen=True)
class Circles:
    """Some readers and their friends, as the graph has them now."""

    friends: dict[str, list[str]]  # of each reader who is in the library
    shelves: dict[str, Shelf]  # of them and their friends, unless empty
    logged: list[str] = field(default_factory=list)  # those of the readers who have an e-reader's log

    @classmethod
    def read(cls, graph: Graph, readers: list[str], *, mutual: bool = False) -> Circles:
        """With `mutual`, a friend counts only if they listen to the reader too."""

        def read_part(start: int) -> list[list]:
            part = readers[start : start + READERS_AT_ONCE]
            return graph.read("store/get_circles", readers=part, mutual=mutual)[0].values()

        with ThreadPoolExecutor(THREADS) as pool:
            others = pool.map(read_part, range(READERS_AT_ONCE, len(readers), READERS_AT_ONCE))
            friends, shelves, logged = map(chain.from_iterable, zip(read_part(0), *others, strict=True))
        return cls(dict(friends), {member: Shelf(*columns) for member, *columns in shelves}, list(logged))

    def books_of(self, reader: str) -> Sequence[str]:
        return self.shelves.get(reader, Shelf()).books

    def queries(self, snapshot: Snapshot, readers: list[str]) -> Queries:
        """Queries for distinct `readers`. One who is not in the library has an empty history."""
        if unknown := [reader for reader in readers if reader not in self.friends]:
            note(f"Readers who are not in the library are treated as new: {len(unknown):,}, such as {unknown[0]!r}.")
        members = sorted({*readers, *chain.from_iterable(self.friends.values())})
        rows = {member: row for row, member in enumerate(members)}
        friends = [sorted(rows[friend] for friend in self.friends.get(member, ())) for member in members]
        starts, listened_to = np.cumsum([0, *map(len, friends)]), _joined(friends, np.int64)
        listens_to = sp.csr_array((np.ones(starts[-1], np.float32), listened_to, starts), (len(rows), len(rows)))
        community = Community(pd.Index(members, dtype="str"), self._shelves(snapshot, members), listens_to)
        askers = np.array([rows[reader] for reader in readers], np.int64)
        return Queries(community, askers, snapshot.reader_finder.positions(members))

    def _shelves(self, snapshot: Snapshot, members: list[str]) -> Shelves:
        shelves = [self.shelves.get(member, Shelf()) for member in members]
        return Shelves.from_entries(
            (len(members), len(snapshot.books)),
            np.repeat(np.arange(len(members)), [len(shelf.books) for shelf in shelves]),
            snapshot.book_rows([book for shelf in shelves for book in shelf.books]),
            _joined((map(_STATE_CODES.get, shelf.states) for shelf in shelves), np.int8),
            _joined((shelf.ratings for shelf in shelves), np.float32),
        )


def current_snapshot(library: Library) -> Snapshot:
    """The cached Snapshot, with the books that have arrived since. The cache itself stays as it is."""
    snapshot = library.snapshot()
    if count_books(library.graph) <= len(snapshot.books):  # a count is enough: no book goes while a cache stands
        return snapshot
    return snapshot.with_books(*read_other_books(library.graph, snapshot.books["book"]))


def live_queries(graph: Graph, snapshot: Snapshot, readers: list[str]) -> Queries:
    return Circles.read(graph, readers).queries(snapshot, readers)


def sight_of(graph: Graph, snapshot: Snapshot, viewer: Viewer) -> Sight:
    """The graph is asked only about imported books. Nobody sees one that has been deleted since the Snapshot."""

    def sees(books: np.ndarray) -> np.ndarray:
        is_visible = ~snapshot.is_personal[books]
        if is_visible.all():
            return is_visible
        found = existing(graph, snapshot.book_ids(books[~is_visible]), viewer=viewer)
        return is_visible | np.isin(books, snapshot.book_rows(found))

    return sees


def _joined(lists: Iterable[Iterable], dtype: type) -> np.ndarray:
    return np.fromiter(chain.from_iterable(lists), dtype)
