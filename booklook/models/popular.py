"""The trivial baseline: everyone gets the most loved books."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from booklook.features.book_means import BookMeans
from booklook.models.candidates import Shortlist, best_books
from booklook.models.contract import Model
from booklook.models.settings import Settings
from booklook.numerics.bars import Bars
from booklook.shelves import LOVE
from booklook.snapshot import Pairs, Queries, Snapshot


@dataclass(frozen=True)
class PopularSettings(Settings):
    shrinkage: float = 8.0


def love_rates(snapshot: Snapshot, shrinkage: float) -> BookMeans:
    """How much more often each book is loved than books in general."""
    signs = snapshot.shelves.signs
    loved = np.where(signs == 0, np.nan, signs > 0)
    return BookMeans(snapshot, loved - np.nansum(loved) / max(np.count_nonzero(signs), 1), shrinkage)


class Popular(Model[PopularSettings]):
    name = "popular"
    settings_type = PopularSettings

    def _prepare(self) -> None:
        self._love_rates = love_rates(self.snapshot, self.settings.shrinkage)
        self._loves = self.snapshot.shelves.count_by_book(LOVE).astype(float)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self._love_rates.of_pairs(queries, pairs)

    def shortlist(self, queries: Queries, barred: Bars, size: int) -> Shortlist:
        pairs = best_books(self.snapshot, sp.csr_array(barred.shape), barred, size).pairs
        return Shortlist(pairs, self._loves[pairs.books])
