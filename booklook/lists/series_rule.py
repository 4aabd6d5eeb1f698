"""Of a series, offer only the first or the next volume, and none after one that the reader didn't love."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.numerics.cells import Cells, entries_of
from booklook.shelves import BEGUN, FINISHED, HATE, Shelves
from booklook.snapshot import Snapshot


class SeriesRule:
    """`later` marks the volumes that are no place to begin."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._contents = snapshot.contents
        series, first, audiences = self._contents.series, self._contents.first, snapshot.audiences
        volumes = np.flatnonzero(series >= 0)
        cells = series[volumes], volumes
        self._volumes = sp.csr_array((np.ones(len(volumes), bool), cells), (series.max(initial=0) + 1, len(series)))
        # A prequel is a place to begin only if it is its series' best-known book, as "I, Robot" is.
        is_best_known = audiences == pd.Series(audiences).groupby(series).transform("max").to_numpy()
        self.later = (series >= 0) & (first != 1) & ~((first < 1) & is_best_known)

    def changes(self, histories: Shelves) -> Cells:
        """Readers by books: -1 where a reader has come to a `later` volume, and 1 where they have shut out another."""
        series, *progress = self._progress(histories)
        places, entries = entries_of(self._volumes.indptr, series)
        readers, reached, stop = (values[places] for values in progress)
        books = self._volumes.indices[entries]
        first, last, later = self._contents.first[books], self._contents.last[books], self.later[books]
        # Novellas such as #2.5 and #0.5 are on offer beside the next volume, and never stand in its way.
        is_next = (reached >= 1) & (first <= reached + 1) & ((first > reached) | (first < 1))
        is_barred = (later & ~is_next) | (last > stop)
        return Cells(readers, books, is_barred.astype(np.float32) - later)

    def _progress(self, histories: Shelves) -> tuple[np.ndarray, ...]:
        """Each series and a reader who has begun it; the last whole volume behind them, and the first not loved."""
        contents, readers = self._contents, histories.shape[0]
        begun = histories.only(histories.are(*BEGUN) & (contents.series[histories.books] >= 0))
        first, last = contents.first[begun.books], contents.last[begun.books]
        is_novella = (first == last) & (first % 1 > 0)
        behind = np.where(is_novella, 0, np.where(begun.are(*FINISHED), np.floor(last), np.ceil(first) - 1))
        keys, groups = np.unique(contents.series[begun.books] * readers + begun.readers, return_inverse=True)
        reached, stop = np.full(len(keys), -np.inf), np.full(len(keys), np.inf)
        np.maximum.at(reached, groups, behind)
        np.minimum.at(stop, groups, np.where(begun.opinions == HATE, first, np.inf))
        return *np.divmod(keys, readers), reached, stop
