"""The library at one moment, as arrays, and the questions that models are asked about it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.book_table import Names, book_table
from booklook.ids import Finder, Ids, positions
from booklook.memo import Memo
from booklook.shelves import HATE, LOVE, Shelves
from booklook.volumes.contents import Contents
from booklook_loaders.catalogue import PERSONAL, Catalogue
from booklook_loaders.scale import Scale


@dataclass(frozen=True)
class Community:
    """Readers, their shelves, and whom each listens to."""

    ids: pd.Index
    shelves: Shelves
    friends: sp.csr_array

    @classmethod
    def from_tables(cls, ids: Ids, ratings: pd.DataFrame, friends: pd.DataFrame, book_ids: Ids) -> Community:
        ends = positions(friends["reader"], ids), positions(friends["friend"], ids)
        listens_to = sp.csr_array((np.ones(len(friends), np.float32), ends), (len(ids), len(ids)))
        return cls(pd.Index(ids, dtype="str"), Shelves.from_table(ratings, ids, book_ids), listens_to)


@dataclass(frozen=True)
class Queries(Memo):
    """Readers who ask, with their histories and their friends', which may be newer than the Snapshot."""

    community: Community
    askers: np.ndarray  # each query's row in the community
    snapshot_rows: np.ndarray  # each community member's row in the Snapshot, or -1 for a newcomer

    def __len__(self) -> int:
        return len(self.askers)

    def __getitem__(self, part: slice | np.ndarray) -> Queries:
        return replace(self, askers=self.askers[part])

    def with_shelves(self, shelves: Shelves) -> Queries:
        return replace(self, community=replace(self.community, shelves=shelves))

    @property
    def ids(self) -> pd.Index:
        return self.community.ids[self.askers]

    @property
    def own_rows(self) -> np.ndarray:
        """Each query's reader in the Snapshot, or -1."""
        return self.snapshot_rows[self.askers]

    @cached_property
    def histories(self) -> Shelves:
        """The askers' shelves, a row to a query."""
        return self.community.shelves.of_readers(self.askers)


@dataclass(frozen=True)
class Pairs:
    queries: np.ndarray  # places in a batch of Queries
    books: np.ndarray  # rows of the Snapshot's books, or -1 for a book that it lacks

    def __len__(self) -> int:
        return len(self.books)

    def __getitem__(self, part: slice | np.ndarray) -> Pairs:
        return Pairs(self.queries[part], self.books[part])


@dataclass(frozen=True)
class Snapshot(Memo):
    """Readers and books are sorted by id, so that the same library always gives the same Snapshot.

    Only the books that `with_books` adds come after the rest.
    """

    scale: Scale
    books: pd.DataFrame  # book, title, number, year; author, series, publisher, work and source as codes, -1 if unknown
    tags: sp.csr_array  # books by tags
    names: Names
    community: Community
    contents: Contents
    is_unlearned: np.ndarray | None = None  # marks the books whose stored parameters a model must not use

    @classmethod
    def from_catalogue(cls, catalogue: Catalogue, scale: Scale) -> Snapshot:
        ratings, friends = catalogue.ratings, catalogue.friends
        with ThreadPoolExecutor(1) as beside:  # all this is mostly Arrow's work, which frees the interpreter
            described = beside.submit(book_table, catalogue.books, catalogue.authors, catalogue.tags, {})
            active = pd.concat([ratings["reader"], friends["reader"], friends["friend"]]).unique()
            reader_ids, (books, tags, names) = pd.Series(active).sort_values(), described.result()
            contents = beside.submit(Contents.of, books, names["series"])
            community = Community.from_tables(reader_ids, ratings, friends, books["book"])
        return cls(scale, books, tags, names, community, contents.result())

    @property
    def shelves(self) -> Shelves:
        return self.community.shelves

    @cached_property
    def book_finder(self) -> Finder:
        return Finder(self.books["book"])

    @cached_property
    def reader_finder(self) -> Finder:
        return Finder(self.community.ids)

    def book_rows(self, ids: Ids) -> np.ndarray:
        """-1 for a book that it lacks."""
        return self.book_finder.positions(ids)

    def get_parameter_rows(self, ids: Ids) -> np.ndarray:
        """As `book_rows`, for the `ids` in a model's parameters. It is also -1 for a book that `is_unlearned` marks."""
        rows = self.book_rows(ids)
        return rows if self.is_unlearned is None else np.where(self.is_unlearned[rows], -1, rows)

    def book_ids(self, books: np.ndarray) -> list[str]:
        return self.book_finder.ids(books)

    @cached_property
    def is_personal(self) -> np.ndarray:
        """Which books came with a reader's own shelves."""
        return np.append(self.names["source"] == PERSONAL, False)[self.books["source"]]

    @cached_property
    def best_loved(self) -> np.ndarray:
        """Every book, by most loves, then fewest hates, then id. Ties anywhere are broken in this order."""
        return np.lexsort((self.shelves.count_by_book(HATE), -self.shelves.count_by_book(LOVE)))

    @cached_property
    def love_ranks(self) -> np.ndarray:
        """Each book's place in `best_loved`."""
        ranks = np.empty(len(self.books), np.int32)
        ranks[self.best_loved] = np.arange(len(ranks))
        return ranks

    @cached_property
    def audiences(self) -> np.ndarray:
        """How many readers each book has drawn."""
        return np.bincount(self.shelves.tastes.indices, minlength=len(self.books))

    def most_read(self, count: int) -> np.ndarray:
        """Up to `count` books with more than one reader, the most read first."""
        shared = np.flatnonzero(self.audiences > 1)
        return shared[np.argsort(-self.audiences[shared], kind="stable")[:count]]

    def with_shelves(self, shelves: Shelves) -> Snapshot:
        return replace(self, community=replace(self.community, shelves=shelves))

    def with_books(self, books: pd.DataFrame, authors: pd.DataFrame, tags: pd.DataFrame) -> Snapshot:
        """With further books that nobody has shelved yet, from tables shaped as a Catalogue's."""
        added, added_tags, names = book_table(books, authors, tags, self.names)
        new_tags = added_tags.shape[1] - self.tags.shape[1]
        widened = sp.hstack([self.tags, sp.csr_array((len(self.books), new_tags), dtype=np.float32)])
        all_books = pd.concat([self.books, added], ignore_index=True)
        all_tags, contents = sp.vstack([widened, added_tags], format="csr"), Contents.of(all_books, names["series"])
        grown = Snapshot(self.scale, all_books, all_tags, names, self.community, contents)
        return grown.with_shelves(replace(self.shelves, shape=(self.shelves.shape[0], len(all_books))))

    def queries(self, readers: Ids, community: Community | None = None) -> Queries:
        """Queries for these members of `community`, which by default is the Snapshot's own."""
        community = community or self.community
        askers = positions(readers, community.ids)
        if (askers < 0).any():
            raise ValueError(f"expected members of the community, got {list(readers)[askers.argmin()]!r}")
        return Queries(community, askers, positions(community.ids, self.community.ids))

    def queries_of_rows(self, readers: np.ndarray) -> Queries:
        return Queries(self.community, readers, np.arange(len(self.community.ids)))

    def ask_about(self, shelves: Shelves) -> tuple[Queries, Pairs]:
        """The question of what these readers think of these books, one pair to each entry of `shelves`."""
        askers, queries = np.unique(shelves.readers, return_inverse=True)
        return self.queries_of_rows(askers), Pairs(queries, shelves.books)
