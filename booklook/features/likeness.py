"""What the reader thought of the books that are most like the one in question."""

import numpy as np
import scipy.sparse as sp

from booklook.features.columns import Columns, balance
from booklook.numerics.compiling import compiled
from booklook.numerics.products import products_at
from booklook.numerics.rows import in_parallel
from booklook.shelves import Shelves
from booklook.snapshot import Pairs


def by_weights(name: str, weights: sp.csr_array, histories: Shelves, residuals: np.ndarray, pairs: Pairs) -> Columns:
    """Row j of `weights` says how like book j each other book is."""
    signs = histories.signs
    said = np.array([signs > 0, signs < 0, (signs == 0) * histories.taste_weights, np.nan_to_num(residuals)])
    loves, hates, unrated, residual = products_at(
        histories.matrix(said), len(said), weights, pairs.queries, pairs.books
    )
    return {f"{name}.hates.unrated": unrated, **_opinions(name, loves, hates, residual, prior=0.03)}


def by_vectors(
    name: str,
    vectors: np.ndarray,
    rows: tuple[np.ndarray, np.ndarray],
    histories: Shelves,
    residuals: np.ndarray,
    pairs: Pairs,
) -> Columns:
    """`vectors` have length 1 or 0, and the last 0. `rows` has the row of each book in `histories`, then in `pairs`."""
    sums = np.zeros((len(pairs), 6), np.float32)
    kept = np.flatnonzero(rows[0] < len(vectors) - 1)
    said = histories.signs[kept], np.nan_to_num(residuals[kept]).astype(np.float32)
    own = kept.searchsorted(histories.starts), rows[0][kept], *said
    in_parallel(
        _compare, len(pairs), pairs.queries.astype(np.int64), rows[1], own, vectors, sums, rows=histories.shape[0]
    )
    loves, hates, residual, *nearest = sums.T
    return {
        **_opinions(name, loves, hates, residual, prior=0.1),
        **dict(
            zip(
                (f"{name}.hates.nearest", f"{name}.hates.nearest_unrated", f"{name}.nearest_love"), nearest, strict=True
            )
        ),
    }


def _opinions(name: str, loves: np.ndarray, hates: np.ndarray, residual: np.ndarray, prior: float) -> Columns:
    return {
        f"{name}.loves": loves,
        f"{name}.hates.weight": hates,
        f"{name}.hates.balance": balance(loves, hates, prior),
        f"{name}.hates.residual": residual / (loves + hates + prior),
    }


@compiled
def _compare(
    first: int, end: int, queries: np.ndarray, books: np.ndarray, own: tuple, vectors: np.ndarray, sums: np.ndarray
) -> None:
    starts, shelved, signs, residuals = own
    for pair in range(first, end):
        vector, total = vectors[books[pair]], sums[pair]
        for entry in range(starts[queries[pair]], starts[queries[pair] + 1]):
            other, cosine = vectors[shelved[entry]], np.float32(0)
            for k in range(len(vector)):
                cosine += vector[k] * other[k]
            weight = max(cosine, np.float32(0)) ** 4
            total[0] += weight * (signs[entry] > 0)
            total[1] += weight * (signs[entry] < 0)
            total[2] += weight * residuals[entry]
            total[4 + signs[entry]] = max(total[4 + signs[entry]], cosine)
