"""Each book's mean of some value, drawn towards its author's when few have rated it."""

import numpy as np

from booklook.snapshot import Pairs, Queries, Snapshot


class BookMeans:
    def __init__(self, snapshot: Snapshot, values: np.ndarray, shrinkage: float) -> None:
        """`values` has one to each shelf entry, centred on zero; NaN where the entry has none."""
        self._shelves, self._values, self._shrinkage = snapshot.shelves, values, shrinkage
        has_value = np.flatnonzero(~np.isnan(values))
        books = snapshot.shelves.books[has_value]
        # One more place than there are books, so that -1 is a book that nobody has rated.
        authors = np.append(snapshot.books["author"], -1) + 1
        self._sums = np.bincount(books, values[has_value], len(authors))
        self._counts = np.bincount(books, minlength=len(authors))

        def of_authors_other_books(per_book: np.ndarray) -> np.ndarray:
            return np.where(authors > 0, np.bincount(authors, per_book)[authors] - per_book, 0)

        self.priors = of_authors_other_books(self._sums) / (of_authors_other_books(self._counts) + 2 * shrinkage)

    def of_books(self) -> np.ndarray:
        return ((self._sums + self._shrinkage * self.priors) / (self._counts + self._shrinkage))[:-1]

    def of_pairs(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """The mean of each pair's book without the value of the pair's own reader."""
        books = pairs.books
        own = self._shelves.look_up(self._values, queries.snapshot_rows[queries.askers[pairs.queries]], books)
        sums, counts = self._sums[books] - np.nan_to_num(own), self._counts[books] - ~np.isnan(own)
        return (sums + self._shrinkage * self.priors[books]) / (counts + self._shrinkage)
