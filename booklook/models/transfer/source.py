"""Co-cluster a dense domain into codebooks."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from booklook.models.transfer.codebook import USUAL_NOISE, Clustering, Codebook, Size
from booklook.models.transfer.domain import Domain, Rated, Unit, draw
from booklook.shelves import Shelves

HELD_OUT_SHARE = 0.1
DIRECTIONS, POWER_STEPS = 8, 3
MOST_POINTS, RESTARTS = 2000, 3
PASSES = 5


class Source:
    def __init__(self, domain: Domain, seed: int) -> None:
        self._domain, self._seed = domain, seed
        self._clusterings: dict[Size, Clustering] = {}

    def codebook(self, size: Size) -> Codebook:
        return self._clustering(size).codebook

    def start(self, size: Size, target: Domain) -> Clustering:
        """Where a target begins: with this codebook, and with no idea of its own readers' and books' kinds."""
        return Clustering.undecided(replace(self.codebook(size), noise=USUAL_NOISE), target)

    def error(self, size: Size) -> float:
        """On held-out ratings, for a source that has any."""
        return 0.0

    def _clustering(self, size: Size) -> Clustering:
        if size not in self._clusterings:
            memberships = (self._rough_kinds(points, kinds) for points, kinds in zip(self._points, size, strict=True))
            start = Clustering(Codebook.graded(size, self._seed), *memberships).measured(self._domain)
            self._clusterings[size] = start.settled(self._domain, PASSES).sorted()
        return self._clusterings[size]

    @cached_property
    def _points(self) -> tuple[np.ndarray, np.ndarray]:
        """The readers and the books, along the ratings' leading singular vectors."""
        by_reader, by_book = self._domain, self._domain.transposed
        books = np.random.default_rng(self._seed).standard_normal((by_reader.values.shape[1], DIRECTIONS))
        for _ in range(POWER_STEPS):
            readers = np.linalg.qr(by_reader.values @ books).Q
            books = np.linalg.qr(by_book.values @ readers).Q
        return _mean_products(by_reader, books), _mean_products(by_book, readers)

    def _rough_kinds(self, points: np.ndarray, kinds: int) -> np.ndarray:
        from sklearn.cluster import KMeans  # slow to import, and answering does not need it

        random = np.random.RandomState(np.random.PCG64(self._seed))
        sample = np.unique(random.permutation(points)[:MOST_POINTS].round(6), axis=0)
        means = KMeans(min(kinds, len(sample)), n_init=RESTARTS, random_state=random).fit(sample)
        return np.eye(kinds)[means.predict(points)]


class RatedSource(Source):
    """Another library's ratings, a few of which are kept to test its codebooks."""

    def __init__(self, shelves: Shelves, seed: int) -> None:
        rated = Rated.of(shelves).shelves
        hidden = draw(len(rated), HELD_OUT_SHARE, seed)
        self.unit, self._held_out = Unit.of(rated.ratings), rated.only(hidden)
        super().__init__(Domain.of(rated.only(~hidden), self.unit), seed)

    def error(self, size: Size) -> float:
        guesses = self._clustering(size).predict(self._held_out.readers, self._held_out.books)
        return float(np.mean((guesses - self.unit.standard(self._held_out.ratings)) ** 2))


def _mean_products(domain: Domain, vectors: np.ndarray) -> np.ndarray:
    return domain.values @ vectors / (domain.known @ np.ones((len(vectors), 1)) + 1)
