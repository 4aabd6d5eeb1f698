"""Stored vectors, matched by id to the books of a Snapshot."""

import numpy as np
import scipy.sparse as sp

from booklook.ids import Ids
from booklook.numerics.bars import Bars
from booklook.numerics.cells import from_rows
from booklook.snapshot import Pairs, Snapshot


class BookVectors:
    """`vectors` has a row for only some books, and a last row of zeros for all the others."""

    def __init__(self, snapshot: Snapshot, ids: Ids, vectors: np.ndarray) -> None:
        books = snapshot.get_parameter_rows(ids)
        self._books = books[books >= 0]
        self.vectors = np.vstack([vectors[books >= 0], np.zeros((1, vectors.shape[1]), np.float32)])
        self._rows = np.full(len(snapshot.books) + 1, len(self._books), np.int32)
        self._rows[self._books] = np.arange(len(self._books))

    def rows(self, books: np.ndarray) -> np.ndarray:
        return self._rows[books]

    def products(self, readers: np.ndarray, pairs: Pairs) -> np.ndarray:
        return np.einsum("ij,ij->i", readers[pairs.queries], self.vectors[self.rows(pairs.books)])

    def narrow(self, by_book: sp.csr_array) -> sp.csr_array:
        """The entries of books that have a vector, with a column to each row of `vectors` instead of to each book."""
        rows = self.rows(by_book.indices)
        kept = np.flatnonzero((rows < len(self._books)) & (by_book.data != 0))
        return from_rows(by_book.data[kept], rows[kept], kept.searchsorted(by_book.indptr), len(self.vectors))

    def narrow_bars(self, barred: Bars) -> Bars:
        return Bars(np.append(barred.usual[self._books], np.int8(0)), self.narrow(barred.changes))

    def widen(self, by_row: sp.csr_array) -> sp.csr_array:
        return from_rows(by_row.data, self._books[by_row.indices], by_row.indptr, len(self._rows) - 1)
