"""Look up many ids at once."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from booklook_loaders.columns import Ids


def positions(wanted: Ids, among: Ids) -> np.ndarray:
    """Where each wanted id stands, or -1. Arrow does this several times faster than a pandas index or `isin`."""
    found = pc.index_in(_texts(wanted), _texts(among))
    return np.asarray(found.fill_null(-1)).astype(np.int64)


class Finder:
    """For look-ups among the same ids, by bisection, where `positions` would go over them all each time."""

    def __init__(self, among: pd.Series | pd.Index) -> None:
        self._ids = pa.chunked_array(_texts(among)).combine_chunks()
        is_sorted = pc.all(pc.less(self._ids[:-1], self._ids[1:]), min_count=0).as_py()
        self._order = np.arange(len(among)) if is_sorted else np.asarray(pc.sort_indices(self._ids)).astype(np.int64)
        self._sorted = self._ids if is_sorted else self._ids.take(self._order)

    def positions(self, wanted: Ids) -> np.ndarray:
        if not len(self._ids):
            return np.full(len(wanted), -1)
        texts = _texts(wanted)
        nearest = np.asarray(pc.search_sorted(self._sorted[:-1], texts).fill_null(0))
        is_found = pc.equal(self._sorted.take(nearest), texts).fill_null(False)
        return np.where(np.asarray(is_found), self._order[nearest], -1)

    def has_all(self, wanted: Iterable[str]) -> bool:
        return bool((self.positions(list(wanted)) >= 0).all())

    def ids(self, places: np.ndarray) -> list[str]:
        return self._ids.take(places).to_pylist()


def _texts(ids: Ids) -> pa.Array | pa.ChunkedArray:
    return pa.array(ids, pa.large_string())
