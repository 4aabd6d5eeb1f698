"""How well a book's tags match those of what the reader loved and hated."""

import numpy as np

from booklook.features.columns import Columns, balance
from booklook.numerics.products import products_at
from booklook.numerics.rows import row_numbers, scaled
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Snapshot


class TagMatch:
    def __init__(self, snapshot: Snapshot) -> None:
        tags = snapshot.tags
        uses = np.bincount(tags.indices, minlength=tags.shape[1])
        telling = scaled(tags, columns=np.log1p(np.count_nonzero(np.diff(tags.indptr)) / uses.clip(1)))
        lengths = np.sqrt(np.bincount(row_numbers(telling), telling.data**2, tags.shape[0]))
        self._tags = scaled(telling, rows=1 / lengths.clip(1e-6))

    def columns(self, histories: Shelves, residuals: np.ndarray, pairs: Pairs) -> Columns:
        signs, weights = histories.signs, histories.taste_weights
        said = np.array([weights, signs > 0, signs < 0, np.nan_to_num(residuals)])
        by_tag = histories.matrix(said) @ self._tags
        tastes, loves, hates, residual = products_at(by_tag, len(said), self._tags, pairs.queries, pairs.books)
        return {
            "tags.share": tastes / (np.bincount(histories.readers, weights, histories.shape[0])[pairs.queries] + 1),
            "tags.loves": loves,
            "tags.hates.balance": balance(loves, hates, 1),
            "tags.hates.residual": residual / (loves + hates + 1),
        }
