"""The baseline for the matrix counter: the eight counts through everyone, from SciPy's sparse products.

Which of the two ways is faster depends on how many books the readers have in common, so the benchmark runs both.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import scipy.sparse as sp

from booklook.shelves import HATE, LOVE
from booklook.snapshot import Pairs, Queries, Snapshot

OPINIONS = (LOVE, HATE)


class ScipyCounter:
    def __init__(self, snapshot: Snapshot) -> None:
        shelves = self._shelves = snapshot.shelves
        self._by_reader = [shelves.matrix(shelves.opinions == opinion).astype(np.int32) for opinion in OPINIONS]
        self._by_book = [matrix.T.tocsr() for matrix in self._by_reader]

    def row_by_row(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """For each pair, its reader's row of neighbours times its book's row of readers."""
        verdicts, walks = [matrix[pairs.books] for matrix in self._by_book], []
        for meetings in self._meetings(queries):
            meetings.sort_indices()
            of_pairs = meetings[pairs.queries]
            walks += [of_pairs.multiply(verdict).sum(axis=1) for verdict in verdicts]
        return self._squares(np.column_stack(walks), queries, pairs)

    def whole_product(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """Every reader who asks against every book asked about, from which the pairs are picked."""
        books, places = np.unique(pairs.books, return_inverse=True)
        verdicts = [matrix[books].T.tocsr() for matrix in self._by_book]
        walks = [
            (meetings @ verdict)[pairs.queries, places] for meetings in self._meetings(queries) for verdict in verdicts
        ]
        return self._squares(np.column_stack(walks), queries, pairs)

    def _meetings(self, queries: Queries) -> Iterator[sp.csr_array]:
        for own in self._by_reader:
            asking = own[queries.askers]
            yield from (asking @ theirs for theirs in self._by_book)

    def _squares(self, walks: np.ndarray, queries: Queries, pairs: Pairs) -> np.ndarray:
        """Take away the walks of a rated pair that go through its own book or its own reader."""
        readers = queries.askers[pairs.queries]
        own = self._shelves.look_up(self._shelves.opinions, readers, pairs.books)
        for mine, other in product(OPINIONS, repeat=2):
            rated = np.flatnonzero(own == mine)
            walks[rated, 4 * mine + 3 * other] -= np.diff(self._by_book[other].indptr)[pairs.books[rated]]
            walks[rated, 6 * other + mine] -= np.diff(self._by_reader[other].indptr)[readers[rated]]
            walks[rated, 7 * mine] += mine == other  # the walk through both was taken away twice
        return walks
