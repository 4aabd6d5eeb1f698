"""A walk along weighted squares: to the reader's books, to their closest other readers, to what those love."""

import numpy as np
import scipy.sparse as sp

from booklook.numerics.bars import Bars
from booklook.numerics.cells import from_rows
from booklook.numerics.products import product_at, top_product
from booklook.numerics.rows import row_numbers, scaled, with_values
from booklook.snapshot import Pairs, Queries, Snapshot

RARITY_PRIOR = 5  # readers; two who share an obscure book are close, but not without limit


class SquareWalk:
    def __init__(
        self, snapshot: Snapshot, neighbours: int = 100, sharpness: float = 1.5, damping: float = 0.15
    ) -> None:
        """A neighbour counts by closeness to the power `sharpness`; a book's fame divides it to the power `damping`."""
        self._neighbours, self._sharpness = neighbours, sharpness
        tastes, audiences = snapshot.shelves.tastes, snapshot.audiences
        self.rarities = (audiences + RARITY_PRIOR) ** -0.25
        telling = scaled(tastes, columns=self.rarities)
        self.lengths = np.sqrt(np.bincount(row_numbers(telling), telling.data**2, telling.shape[0]) + 1)
        self._to_readers = scaled(telling, rows=1 / self.lengths).T.tocsr()
        self._to_books = scaled(snapshot.shelves.loves, columns=(audiences + RARITY_PRIOR) ** -damping)
        self._from_books = self._to_books.T.tocsr()

    def best(self, queries: Queries, barred: Bars, size: int) -> sp.csr_array:
        return top_product(queries.derived(self._closest), self._to_books, size, barred)

    def score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return product_at(queries.derived(self._closest), self._from_books, pairs.queries, pairs.books)

    def _closest(self, queries: Queries) -> sp.csr_array:
        """Queries by readers, with the closest at 1."""
        is_known = queries.own_rows >= 0
        own_rows = queries.own_rows[is_known]
        selves = from_rows(np.ones(len(own_rows)), own_rows, np.append(0, is_known.cumsum()), len(self.lengths))
        telling = scaled(queries.histories.tastes, columns=self.rarities)
        near = top_product(telling, self._to_readers, self._neighbours, Bars.at(selves))
        return with_values(near, (near.data / near.data[near.indptr[row_numbers(near)]]) ** self._sharpness)
