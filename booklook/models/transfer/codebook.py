"""A codebook holds the mean rating that each kind of reader gives each kind of book."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from booklook.models.transfer.domain import Domain

type Size = tuple[int, int]  # rows, for kinds of reader, and columns, for kinds of book

USUAL_NOISE, LEAST_NOISE = 0.7, 0.02
NO_NOISE = 1e-9  # so that the kind which fits best takes the whole membership
GRADE, UNEVENNESS = 0.7, 0.1
SMOOTHING = 4.0  # imagined ratings, which draw a cell towards what its row and its column suggest


@dataclass(frozen=True)
class Codebook:
    cells: np.ndarray  # in standard units
    row_shares: np.ndarray  # how common each kind is
    column_shares: np.ndarray
    noise: float = USUAL_NOISE  # the variance of ratings about their cells

    @classmethod
    def graded(cls, size: Size, seed: int) -> Codebook:
        """A start that knows only that some readers are more generous, and some books better."""
        rows, columns = (np.linspace(-GRADE, GRADE, kinds) for kinds in size)
        cells = np.random.default_rng(seed).normal(np.add.outer(rows, columns), UNEVENNESS)
        return cls(cells, np.full(len(rows), 1 / len(rows)), np.full(len(columns), 1 / len(columns)))

    @property
    def transposed(self) -> Codebook:
        return Codebook(self.cells.T, self.column_shares, self.row_shares, self.noise)

    def place_readers(self, domain: Domain, books: np.ndarray) -> np.ndarray:
        """Each reader's chance of being of each kind, given the same for the books."""
        expected = books @ self.cells.T
        fit = domain.values @ expected - domain.known @ expected**2 / 2
        return softmax(fit / self.noise + np.log(self.row_shares), axis=1)


@dataclass(frozen=True)
class Clustering:
    """A codebook, and the memberships of one domain's readers and books in its rows and columns."""

    codebook: Codebook
    readers: np.ndarray
    books: np.ndarray

    @classmethod
    def undecided(cls, codebook: Codebook, domain: Domain) -> Clustering:
        readers, books = domain.values.shape
        return cls(codebook, np.tile(codebook.row_shares, (readers, 1)), np.tile(codebook.column_shares, (books, 1)))

    def predict(self, readers: np.ndarray, books: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", (self.readers @ self.codebook.cells)[readers], self.books[books])

    def placed(self, domain: Domain) -> Clustering:
        """With new memberships in the same codebook."""
        readers = self.codebook.place_readers(domain, self.books)
        return Clustering(self.codebook, readers, self.codebook.transposed.place_readers(domain.transposed, readers))

    def measured(self, domain: Domain, prior: np.ndarray | float = 0, weights: np.ndarray | float = 0) -> Clustering:
        """With a new codebook for the same memberships. Each cell counts `weights` more ratings, all of `prior`."""
        sums, counts = (self.readers.T @ (matrix @ self.books) for matrix in (domain.values, domain.known))
        suggested = sum(sums.sum(axis, keepdims=True) / (counts.sum(axis, keepdims=True) + 1) for axis in (0, 1))
        prior, weights = np.where(weights, prior, suggested), np.where(weights, weights, SMOOTHING)
        cells = (sums + weights * prior) / (counts + weights)
        noise = domain.mean_square - np.sum(2 * cells * sums - cells**2 * counts) / counts.sum()
        return replace(
            self, codebook=Codebook(cells, _shares(self.readers), _shares(self.books), max(noise, LEAST_NOISE))
        )

    def settled(
        self, domain: Domain, passes: int, prior: np.ndarray | float = 0, weights: np.ndarray | float = 0
    ) -> Clustering:
        clustering = self
        for _ in range(passes):
            clustering = clustering.placed(domain).measured(domain, prior, weights)
        return clustering

    def sorted(self) -> Clustering:
        """From the harshest readers to the most generous, and from the worst books to the best."""
        old = self.codebook
        rows, columns = (np.argsort(old.cells.mean(axis), kind="stable") for axis in (1, 0))
        new = Codebook(old.cells[np.ix_(rows, columns)], old.row_shares[rows], old.column_shares[columns], old.noise)
        return Clustering(new, self.readers[:, rows], self.books[:, columns])


def _shares(memberships: np.ndarray) -> np.ndarray:
    return (memberships.sum(axis=0) + 1) / sum(memberships.shape)
