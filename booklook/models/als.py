"""Matrix factorisation of who reads what, by alternating least squares (Hu, Koren and Volinsky, 2008)."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from booklook.archive import Arrays
from booklook.models.book_vectors import BookVectors
from booklook.models.contract import ScoringModel
from booklook.models.settings import Settings
from booklook.numerics.bars import Bars
from booklook.numerics.least_squares import improve
from booklook.numerics.products import top_dense_product
from booklook.numerics.rows import with_values
from booklook.snapshot import Pairs, Queries

STEPS_IN_A_PASS = 2
STEPS_FOR_A_QUERY = 8


@dataclass(frozen=True)
class AlsSettings(Settings):
    factors: int = 256
    confidence: float = 6.0  # how much more a love weighs than a book that the reader has not read
    ridge: float = 25.0
    passes: int = 5
    books: int = 30_000


class Als(ScoringModel[AlsSettings]):
    """Only the books' vectors are stored. A reader's is solved from the history in the query."""

    name = "als"
    settings_type = AlsSettings
    memorises = True

    def _learn(self) -> Arrays:
        settings, kept = self.settings, self.snapshot.most_read(self.settings.books)
        by_reader = self.snapshot.shelves.tastes[:, kept]
        by_reader = by_reader[np.diff(by_reader.indptr) > 1]  # one book ties nothing together
        by_book = by_reader.T.tocsr()
        readers = np.zeros((by_reader.shape[0], settings.factors), np.float32)
        books = np.random.default_rng(settings.seed).standard_normal((len(kept), settings.factors), np.float32) / 10
        for _ in range(settings.passes):
            books, readers = _on_own_axes(books, readers)
            self._improve(readers, by_reader, books, _lengths(books), STEPS_IN_A_PASS)
            readers, books = _on_own_axes(readers, books)
            self._improve(books, by_book, readers, _lengths(readers), STEPS_IN_A_PASS)
        return {"books": self.snapshot.books["book"].iloc[kept], "vectors": _on_own_axes(books, books)[0]}

    def _prepare(self) -> None:
        self.books = BookVectors(self.snapshot, self.parameters["books"], self.parameters["vectors"])
        self._lengths = _lengths(self.books.vectors)

    def score_unshelved(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self.books.products(queries.derived(self._readers, self.books), pairs)

    def best(self, queries: Queries, barred: Bars, size: int) -> sp.csr_array:
        readers = queries.derived(self._readers, self.books)
        return self.books.widen(top_dense_product(readers, self.books.vectors.T, size, self.books.narrow_bars(barred)))

    def _readers(self, queries: Queries, books: BookVectors) -> np.ndarray:
        readers = np.zeros((len(queries), self.settings.factors), np.float32)
        tastes = books.narrow(queries.histories.tastes)
        return self._improve(readers, tastes, books.vectors, self._lengths, STEPS_FOR_A_QUERY)

    def _improve(
        self, vectors: np.ndarray, tastes: sp.csr_array, fixed: np.ndarray, lengths: np.ndarray, steps: int
    ) -> np.ndarray:
        extra = self.settings.confidence * tastes.data
        return improve(vectors, with_values(tastes, extra), 1 + extra, fixed, lengths + self.settings.ridge, steps)


def _on_own_axes(fixed: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Turn both until the columns of `fixed` are orthogonal. Every unread pair together is then just a ridge."""
    _, axes = np.linalg.eigh(fixed.T @ fixed)
    return fixed @ axes, others @ axes


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", vectors, vectors)
