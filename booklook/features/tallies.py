"""How much each reader reads and each book is read, and how that usually goes."""

import numpy as np

from booklook.features.book_means import BookMeans
from booklook.features.columns import Columns, balance, mean, of_books
from booklook.shelves import HATE, LOVE, Shelves
from booklook.snapshot import Pairs, Queries, Snapshot


class Tallies:
    def __init__(self, snapshot: Snapshot, residuals: np.ndarray) -> None:
        self._shelves = shelves = snapshot.shelves
        self._audiences, self._scale = snapshot.audiences, snapshot.scale
        self._loves, self._hates = shelves.count_by_book(LOVE), shelves.count_by_book(HATE)
        self._spreads = BookMeans(snapshot, residuals**2 - 1, shrinkage=10)
        # How a book goes down with those who read it, less how they take to books in general
        loves, hates = shelves.count_by_reader(LOVE), shelves.count_by_reader(HATE)
        surprises = np.where(shelves.signs == 0, np.nan, shelves.signs - balance(loves, hates, 3)[shelves.readers])
        self._surprises = BookMeans(snapshot, surprises, shrinkage=8)

    def columns(self, queries: Queries, pairs: Pairs, residuals: np.ndarray) -> Columns:
        return self._of_books(queries, pairs) | {
            name: values[pairs.queries] for name, values in self._of_readers(queries.histories, residuals).items()
        }

    def _of_books(self, queries: Queries, pairs: Pairs) -> Columns:
        shelves, rows = self._shelves, queries.own_rows[pairs.queries]
        own, own_taste = (
            shelves.look_up(values, rows, pairs.books) for values in (shelves.signs, shelves.taste_weights)
        )
        audiences = of_books(self._audiences, pairs.books) - (own_taste > 0)
        loves, hates = of_books(self._loves, pairs.books) - (own > 0), of_books(self._hates, pairs.books) - (own < 0)
        return {
            "book.audience": audiences,
            "book.loves": loves,
            "book.love_share": (loves + 1) / (audiences + 3),
            "book.hates.balance": balance(loves, hates, 3),
            "book.hates.surprise": self._surprises.of_pairs(queries, pairs),
            "book.hates.spread": self._spreads.of_pairs(queries, pairs),
        }

    def _of_readers(self, histories: Shelves, residuals: np.ndarray) -> Columns:
        def total(values: np.ndarray) -> np.ndarray:
            return np.bincount(histories.readers, np.nan_to_num(values), histories.shape[0])

        reads, loves, hates = np.diff(histories.starts), *map(histories.count_by_reader, (LOVE, HATE))
        rated, fame = total(~np.isnan(residuals)), np.log1p(self._audiences[histories.books])
        return {
            "reader.reads": reads,
            "reader.loves": loves,
            "reader.love_share": (loves + 1) / (reads + 3),
            "reader.fame": total(fame) / (reads + 0.1),
            "reader.hates.balance": balance(loves, hates, 2),
            "reader.hates.rated": rated,
            "reader.hates.mean_rating": mean(total(histories.ratings), rated),
            "reader.hates.top_marks": (total(histories.ratings == self._scale.top) + 0.5) / (rated + 2),
            "reader.hates.mean_residual": total(residuals) / (rated + 0.1),
            "reader.hates.spread": (total(residuals**2) + 2) / (rated + 2),
        }
