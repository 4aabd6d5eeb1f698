"""EASE (Steck, 2019): each book is a ridge regression on the other books, here on just its nearest."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from booklook.archive import Arrays
from booklook.models.contract import ScoringModel
from booklook.models.settings import Settings
from booklook.numerics.bars import Bars
from booklook.numerics.cells import compact, from_rows
from booklook.numerics.neighbour_ridge import neighbour_ridge
from booklook.numerics.products import product_at, top_product
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Queries


@dataclass(frozen=True)
class EaseSettings(Settings):
    may_be_zero = ("seed", "dropout")
    neighbours: int = 24
    ridge: float = 8.0
    dropout: float = 0.3
    books: int = 50_000


class Ease(ScoringModel[EaseSettings]):
    name = "ease"
    settings_type = EaseSettings
    memorises = True

    def _learn(self) -> Arrays:
        settings, kept = self.settings, self.snapshot.most_read(self.settings.books)
        tastes = self._evidence(self.snapshot.shelves)[:, kept]
        weights = neighbour_ridge(tastes, settings.neighbours, settings.ridge, settings.dropout)
        return {
            "books": self.snapshot.books["book"].iloc[kept],
            "starts": weights.indptr,
            "neighbours": weights.indices,
            "weights": weights.data,
        }

    def _prepare(self) -> None:
        stored, count = self.parameters, len(self.snapshot.books)
        books = self.snapshot.get_parameter_rows(stored["books"])
        # A neighbour that has left the library weighs nothing, and the last row, an empty one, serves unlearned books.
        weights = stored["weights"] * (books >= 0)[stored["neighbours"]]
        columns = books.clip(0).astype(np.int32)[stored["neighbours"]]
        learned = from_rows(weights, columns, np.append(stored["starts"], len(weights)), count)
        rows = np.full(count + 1, len(books), np.int32)
        rows[books] = np.arange(len(books))
        self.weights = compact(learned[rows[:count]])
        self._by_neighbour = self.weights.T.tocsr()

    def score_unshelved(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return product_at(self._evidence(queries.histories), self.weights, pairs.queries, pairs.books)

    def best(self, queries: Queries, barred: Bars, size: int) -> sp.csr_array:
        return top_product(self._evidence(queries.histories), self._by_neighbour, size, barred)

    def _evidence(self, shelves: Shelves) -> sp.csr_array:
        return shelves.tastes


class EaseOfLoves(Ease):
    """Which books are loved together, where `Ease` says which are read together."""

    name = "ease_of_loves"

    def _evidence(self, shelves: Shelves) -> sp.csr_array:
        return shelves.loves
