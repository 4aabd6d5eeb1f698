"""Readers' shelves as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.ids import Ids, positions
from booklook.numerics.cells import Cells, entries_of, from_rows
from booklook_loaders.shelves import State

LOVE, HATE, NO_OPINION = 0, 1, -1
# Caches store a state as its place in this list.
STATES = [state.value for state in State]
FINISHED = (State.LOVES, State.HATES, State.ABANDONED, State.READ)
BEGUN = (*FINISHED, State.READING)
_OPINIONS = {State.LOVES: LOVE, State.HATES: HATE, State.ABANDONED: HATE}
OPINION_OF_STATE = np.array([_OPINIONS.get(state, NO_OPINION) for state in State], np.int8)
TASTE_OF_STATE = np.array([{State.LOVES: 1, State.DISMISSED: 0}.get(state, 0.5) for state in State], np.float32)


@dataclass(frozen=True)
class Shelves:
    """One entry to a reader and book, sorted by reader and then by book. Readers and books are row numbers."""

    shape: tuple[int, int]
    readers: np.ndarray
    books: np.ndarray
    states: np.ndarray
    ratings: np.ndarray  # NaN when unrated

    @classmethod
    def from_table(cls, ratings: pd.DataFrame, reader_ids: Ids, book_ids: Ids) -> Shelves:
        """Rows about other readers or books are left out."""
        readers, books = positions(ratings["reader"], reader_ids), positions(ratings["book"], book_ids)
        states, stars = positions(ratings["state"], STATES), ratings["rating"].to_numpy(np.float32)
        return cls.from_entries((len(reader_ids), len(book_ids)), readers, books, states, stars)

    @classmethod
    def from_entries(
        cls, shape: tuple[int, int], readers: np.ndarray, books: np.ndarray, states: np.ndarray, ratings: np.ndarray
    ) -> Shelves:
        """In any order. Those of reader or book -1 are left out."""
        known = np.flatnonzero((readers >= 0) & (books >= 0))
        order = known[np.argsort(readers[known] * shape[1] + books[known])]
        return cls(
            shape,
            readers[order].astype(np.int32),
            books[order].astype(np.int32),
            states[order].astype(np.int8),
            ratings[order].astype(np.float32, copy=False),
        )

    def __len__(self) -> int:
        return len(self.books)

    @cached_property
    def opinions(self) -> np.ndarray:
        return OPINION_OF_STATE.take(self.states)

    @cached_property
    def starts(self) -> np.ndarray:
        """Reader r's entries run from `starts[r]` to `starts[r + 1]`."""
        return np.append(0, np.bincount(self.readers, minlength=self.shape[0]).cumsum())

    @cached_property
    def signs(self) -> np.ndarray:
        """+1 for a love, -1 for a hate and 0 otherwise."""
        return (self.opinions == LOVE).astype(np.int8) - (self.opinions == HATE)

    @cached_property
    def loves(self) -> sp.csr_array:
        return self.matrix(self.opinions == LOVE)

    @cached_property
    def votes(self) -> sp.csr_array:
        return self.matrix(self.signs)

    @cached_property
    def taste_weights(self) -> np.ndarray:
        """What draws each reader: choosing to read a book says something even when they did not love it."""
        return TASTE_OF_STATE.take(self.states)

    @cached_property
    def tastes(self) -> sp.csr_array:
        return self.matrix(self.taste_weights)

    def count_by_book(self, opinion: int) -> np.ndarray:
        return np.bincount(self.books.compress(self.opinions == opinion), minlength=self.shape[1])

    def count_by_reader(self, opinion: int) -> np.ndarray:
        return np.bincount(self.readers.compress(self.opinions == opinion), minlength=self.shape[0])

    def are(self, *states: State) -> np.ndarray:
        return np.array([state in states for state in STATES]).take(self.states)

    def matrix(self, values: np.ndarray) -> sp.csr_array:
        """Readers by books, holding each entry's value unless that is zero. Rows of `values` give a stack of such."""
        layers = np.atleast_2d(np.asarray(values, np.float32))
        cells, offsets = np.flatnonzero(layers), len(self) * np.arange(len(layers) + 1)
        starts = np.append(offsets[:-1, None] + self.starts[:-1], offsets[-1])
        books = self.books.take(cells, mode="wrap")
        return from_rows(layers.take(cells), books, cells.searchsorted(starts), self.shape[1])

    def cells(self, kept: np.ndarray) -> Cells:
        """Readers by books, with a one for each kept entry."""
        return Cells(self.readers, self.books, np.ones(len(self), np.float32)).only(kept)

    def only(self, kept: np.ndarray) -> Shelves:
        entries = np.flatnonzero(kept)  # a mask would be searched again for each array
        return self._taken(self.shape, self.readers[entries], entries)

    def rated(self) -> Shelves:
        return self.only(~np.isnan(self.ratings))

    def of_readers(self, readers: np.ndarray) -> Shelves:
        """These readers' entries, with each reader numbered by their place in `readers`."""
        places, entries = entries_of(self.starts, readers)
        return self._taken((len(readers), self.shape[1]), places, entries)

    def _taken(self, shape: tuple[int, int], readers: np.ndarray, entries: np.ndarray) -> Shelves:
        return Shelves(shape, readers, self.books[entries], self.states[entries], self.ratings[entries])

    def look_up(self, values: np.ndarray, readers: np.ndarray, books: np.ndarray) -> np.ndarray:
        """Each pair's entry in `values`, or NaN if it has none or its reader or book is -1."""
        keys = readers.astype(np.int64) * self.shape[1] + books
        entries = np.searchsorted(self._keys[:-1], keys)
        found = (self._keys[entries] == keys) & (readers >= 0) & (books >= 0)
        result = np.full(len(keys), np.nan)
        result[found] = values[entries[found]]
        return result

    @cached_property
    def _keys(self) -> np.ndarray:
        """Sorted, and closed by a key that matches nothing so that a search may run off the end."""
        return np.append(self.readers.astype(np.int64) * self.shape[1] + self.books, -1)
