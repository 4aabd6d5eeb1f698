"""One library's ratings, in the form that codebooks are fitted to."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import LinearOperator

from booklook.shelves import Shelves

LEAST_SPREAD = 1e-6


@dataclass(frozen=True)
class Unit:
    """Ratings as distances from a centre, so that two libraries can be compared whatever their scales."""

    centre: float
    spread: float

    @classmethod
    def of(cls, ratings: np.ndarray) -> Unit:
        return cls(float(ratings.mean(dtype=float)), max(float(ratings.std(dtype=float)), LEAST_SPREAD))

    def standard(self, ratings: np.ndarray) -> np.ndarray:
        return (ratings.astype(float) - self.centre) / self.spread

    def ratings(self, standard: np.ndarray) -> np.ndarray:
        return self.centre + self.spread * standard


@dataclass(frozen=True)
class Domain:
    """Two matrices of readers by books. They are only ever multiplied, so they need not be formed."""

    values: sp.sparray | LinearOperator  # standard ratings, and 0 where there is none
    known: sp.sparray | LinearOperator  # 1 where there is one
    mean_square: float = 1  # of the known values

    @classmethod
    def of(cls, rated: Shelves, unit: Unit) -> Domain:
        return cls(matrix_of(rated, unit.standard(rated.ratings)), matrix_of(rated, np.ones(len(rated))))

    @cached_property
    def transposed(self) -> Domain:
        return Domain(self.values.T, self.known.T, self.mean_square)


@dataclass(frozen=True)
class Rated:
    """Only the rated entries of some shelves, with just their readers and books, numbered afresh."""

    shelves: Shelves
    readers: np.ndarray  # the former row of each
    books: np.ndarray

    @classmethod
    def of(cls, shelves: Shelves) -> Rated:
        rated = shelves.rated()
        (readers, rows), (books, columns) = (
            np.unique(ids, return_inverse=True) for ids in (rated.readers, rated.books)
        )
        return cls(replace(rated, shape=(len(readers), len(books)), readers=rows, books=columns), readers, books)


def matrix_of(shelves: Shelves, values: np.ndarray) -> sp.csr_array:
    """Readers by books. Unlike the shelves' own `matrix`, it keeps the entries whose value is zero."""
    return sp.csr_array((values, shelves.books, shelves.starts), shelves.shape)


def draw(count: int, share: float, seed: int) -> np.ndarray:
    """A mask of that share of `count` entries, rounded up."""
    return np.random.default_rng([seed, *b"validate"]).permutation(count) < share * count
