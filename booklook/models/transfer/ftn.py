"""Factorisation transfer based on neighbours: factors of likes and dislikes guide the factors of ratings."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from booklook.archive import Arrays
from booklook.errors import BookLookError
from booklook.models.bias import Bias, BiasSettings, spread_of
from booklook.models.book_vectors import BookVectors
from booklook.models.own_rating import score_without_own
from booklook.models.svd import regress
from booklook.models.transfer.domain import Rated, matrix_of
from booklook.models.transfer.neighbours import Neighbours, preferences
from booklook.numerics.rows import row_numbers, scaled, with_values
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Queries

STEPS_IN_A_PASS, STEPS_FOR_A_QUERY = 2, 8
LEANING_SHRINKAGE = 5.0


@dataclass(frozen=True)
class FtnSettings(BiasSettings):
    may_be_zero = ("seed", "ridge_per_rating", "prior", "neighbours_part")
    factors: int = 16
    ridge: float = 4.5
    ridge_per_rating: float = 0.1
    prior: float = 0.5
    neighbours: int = 20
    neighbours_part: float = 0.3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.neighbours_part > 1:
            raise BookLookError(f"The setting neighbours_part must be 1 or less, and you gave {self.neighbours_part}.")


class Ftn(Bias):
    """The factors explain what the biases leave. A reader's, and their neighbours', are solved when they ask."""

    name = "ftn"
    settings_type = FtnSettings
    settings: FtnSettings
    memorises = True

    def _learn(self) -> Arrays:
        biases, settings = super()._learn(), self.settings
        rated, shelves = Rated.of(self.snapshot.shelves), self.snapshot.shelves.rated()
        liked, residuals = preferences(shelves, float(biases["mean"])), self.residuals(shelves)
        # How well a book is liked by all is its bias's to say, and not its factors'.
        leanings = np.bincount(rated.shelves.books, liked) / (np.bincount(rated.shelves.books) + LEANING_SHRINKAGE)
        spread = spread_of(residuals)

        start = (
            np.random.default_rng(settings.seed).standard_normal((len(rated.books), settings.factors), np.float32) / 3
        )
        nothing = [np.zeros((count, settings.factors), np.float32) for count in rated.shelves.shape]
        binary = self._factorise(matrix_of(rated.shelves, liked - leanings[rated.shelves.books]), start, *nothing)
        priors = (settings.prior * vectors for vectors in binary)
        _, books = self._factorise(matrix_of(rated.shelves, residuals / spread), binary[1], *priors)
        return biases | {
            "factored": self.snapshot.books["book"].iloc[rated.books],
            "leanings": leanings[:, None].astype(np.float32),
            "binary_vectors": binary[1],
            "vectors": books,
            "spread": np.array(spread),
        }

    def _prepare(self) -> None:
        super()._prepare()
        self._leanings, self._binary, self._factors = (
            BookVectors(self.snapshot, self.parameters["factored"], self.parameters[name])
            for name in ("leanings", "binary_vectors", "vectors")
        )
        self._community = self.snapshot.shelves.rated()
        self._neighbours = Neighbours(self._community, float(self.parameters["mean"]))

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self.baseline(queries, pairs) + score_without_own(self._lift, queries, pairs)

    def factors(self, readers: np.ndarray, books: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Two thin matrices whose product is the rating of each of these books by each of these readers."""
        queries, ones = self.snapshot.queries_of_rows(readers), np.ones(len(readers))
        generosity = self.baseline(queries, Pairs(np.arange(len(readers)), np.full(len(readers), -1)))
        vectors = self._factors.vectors[self._factors.rows(books)]
        return (
            np.column_stack([self._tastes(queries), generosity, ones]),
            np.column_stack([vectors, np.ones(len(books)), self._book_biases[books]]),
        )

    def _lift(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self._factors.products(self._tastes(queries), pairs)

    def _tastes(self, queries: Queries) -> np.ndarray:
        """Each reader's own factors mixed with their neighbours', on the scale of the ratings."""
        histories, part = queries.histories.rated(), self.settings.neighbours_part
        likeness = self._neighbours.of(histories, queries.own_rows, self.settings.neighbours)
        others = np.unique(likeness.indices)
        weights = scaled(likeness, rows=1 / likeness.sum(axis=1).clip(1e-9))[:, others]
        theirs = weights @ self._own_factors(self._community.of_readers(others)).astype(float)
        return self.parameters["spread"] * ((1 - part) * self._own_factors(histories) + part * theirs)

    def _own_factors(self, rated: Shelves) -> np.ndarray:
        rows = self._factors.rows(rated.books)
        narrow = replace(rated, shape=(rated.shape[0], len(self._factors.vectors)), books=rows)
        liked = preferences(rated, float(self.parameters["mean"])) - self._leanings.vectors[rows, 0]
        residuals = self.residuals(rated) / self.parameters["spread"]
        nothing = np.zeros((rated.shape[0], self.settings.factors), np.float32)
        binary = self._solve(nothing, matrix_of(narrow, liked), self._binary.vectors, nothing, STEPS_FOR_A_QUERY)
        prior = self.settings.prior * binary
        return self._solve(prior, matrix_of(narrow, residuals), self._factors.vectors, prior, STEPS_FOR_A_QUERY)

    def _factorise(
        self, by_reader: sp.csr_array, books: np.ndarray, readers_prior: np.ndarray, books_prior: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        readers, by_book = readers_prior, by_reader.T.tocsr()
        for _ in range(self.settings.passes):
            readers = self._solve(readers, by_reader, books, readers_prior, STEPS_IN_A_PASS)
            books = self._solve(books, by_book, readers, books_prior, STEPS_IN_A_PASS)
        return readers, books

    def _solve(
        self, start: np.ndarray, values: sp.csr_array, fixed: np.ndarray, prior: np.ndarray, steps: int
    ) -> np.ndarray:
        """Ridge regression of each row's values on the fixed vectors, drawn towards its prior instead of zero."""
        left = values.data - np.einsum("ij,ij->i", prior[row_numbers(values)], fixed[values.indices])
        ridges = self.settings.ridge, self.settings.ridge_per_rating
        return prior + regress(start - prior, with_values(values, left), fixed, *ridges, steps)
