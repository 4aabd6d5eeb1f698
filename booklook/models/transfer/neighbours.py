"""B-ADC and SCBSD: ratings as likes and dislikes, and the readers who are most alike on few common books."""

import numpy as np
import scipy.sparse as sp

from booklook.models.transfer.domain import matrix_of
from booklook.numerics.agreement import closest_rows
from booklook.shelves import Shelves

MEAN_SHRINKAGE = 5.0
HALF_TRUSTED = 10.0  # common books, at which agreement counts as much as overlap
WITNESSES = 200  # readers through whom a book can be in common, so that a best-seller's cost is not quadratic


def deviations(rated: Shelves, mean: float) -> np.ndarray:
    """Each rating less its reader's mean, which is drawn towards the library's."""
    sums, counts = np.bincount(rated.readers, rated.ratings - mean), np.bincount(rated.readers)
    return rated.ratings - mean - (sums / (counts + MEAN_SHRINKAGE))[rated.readers]


def preferences(rated: Shelves, mean: float) -> np.ndarray:
    """B-ADC: +1 for a rating above its reader's mean, and -1 for any other."""
    return np.where(deviations(rated, mean) > 0, 1.0, -1.0)


class Neighbours:
    def __init__(self, rated: Shelves, mean: float) -> None:
        self._mean, self._counts = mean, np.diff(rated.starts)
        # The same readers for every book, the most active, so that the likeness to those is exact.
        order = np.lexsort((-self._counts[rated.readers], rated.books))
        books = rated.books[order]
        kept = order[np.arange(len(order)) - np.searchsorted(books, books) < WITNESSES]
        starts = np.searchsorted(rated.books[kept], np.arange(rated.shape[1] + 1))
        self._witnesses = sp.csr_array((deviations(rated, mean)[kept], rated.readers[kept], starts), rated.shape[::-1])

    def of(self, histories: Shelves, own_rows: np.ndarray, count: int) -> sp.csr_array:
        """SCBSD: histories by readers, with the likeness of the `count` closest, of whom none is in `own_rows`."""
        asked = matrix_of(histories, deviations(histories, self._mean))
        return closest_rows(asked, self._witnesses, self._counts, own_rows, min(count, len(self._counts)), HALF_TRUSTED)
