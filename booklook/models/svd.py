"""Biased matrix factorisation of the ratings, by alternating least squares."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from booklook.archive import Arrays
from booklook.models.bias import Bias, BiasSettings, spread_of
from booklook.models.book_vectors import BookVectors
from booklook.models.own_rating import score_without_own
from booklook.numerics.least_squares import improve
from booklook.numerics.rows import with_values
from booklook.snapshot import Pairs, Queries

FEWEST_RATINGS = 5  # for a book to have factors; with fewer, its bias says all that can be said
STEPS_IN_A_PASS = 2
STEPS_FOR_A_QUERY = 12


@dataclass(frozen=True)
class SvdSettings(BiasSettings):
    may_be_zero = ("seed", "ridge_per_rating")
    passes: int = 3
    factors: int = 64
    ridge: float = 7.0
    ridge_per_rating: float = 0.07


class Svd(Bias):
    """The factors explain what the biases leave. A reader's are solved from the history in the query."""

    name = "svd"
    settings_type = SvdSettings
    settings: SvdSettings
    memorises = True

    def _learn(self) -> Arrays:
        biases, settings, shelves = super()._learn(), self.settings, self.snapshot.shelves
        residuals = self.residuals(shelves)
        spread = spread_of(residuals)
        kept = np.flatnonzero(
            np.bincount(shelves.books[~np.isnan(residuals)], minlength=shelves.shape[1]) >= FEWEST_RATINGS
        )
        by_reader = shelves.matrix(np.nan_to_num(residuals) / spread)[:, kept]
        by_reader = by_reader[np.diff(by_reader.indptr) > 1]
        by_book = by_reader.T.tocsr()
        readers = np.zeros((by_reader.shape[0], settings.factors), np.float32)
        books = np.random.default_rng(settings.seed).standard_normal((len(kept), settings.factors), np.float32) / 3
        for _ in range(settings.passes):
            self._improve(readers, by_reader, books, STEPS_IN_A_PASS)
            self._improve(books, by_book, readers, STEPS_IN_A_PASS)
        return biases | {
            "factored": self.snapshot.books["book"].iloc[kept],
            "vectors": books,
            "spread": np.array(spread),
        }

    def _prepare(self) -> None:
        super()._prepare()
        self.spread = float(self.parameters["spread"])
        self._factors = BookVectors(self.snapshot, self.parameters["factored"], self.parameters["vectors"])

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self.baseline(queries, pairs) + score_without_own(self.lift, queries, pairs)

    def lift(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """What the factors add to the biases, for pairs that are not on the shelves."""
        histories = queries.histories
        residuals = self._factors.narrow(histories.matrix(np.nan_to_num(self.residuals(histories))))
        readers = np.zeros((len(queries), self.settings.factors), np.float32)
        return self._factors.products(
            self._improve(readers, residuals, self._factors.vectors, STEPS_FOR_A_QUERY), pairs
        )

    def _improve(self, vectors: np.ndarray, residuals: sp.csr_array, fixed: np.ndarray, steps: int) -> np.ndarray:
        return regress(vectors, residuals, fixed, self.settings.ridge, self.settings.ridge_per_rating, steps)


def regress(
    vectors: np.ndarray, values: sp.csr_array, fixed: np.ndarray, ridge: float, ridge_per_value: float, steps: int
) -> np.ndarray:
    """Move each row's vector, in place, towards the ridge regression of its values on the `fixed` vectors."""
    ridges = ridge + ridge_per_value * np.diff(values.indptr)
    alike = with_values(values, np.ones(values.nnz, np.float32))
    return improve(vectors, alike, values.data, fixed, ridges[:, None], steps)
