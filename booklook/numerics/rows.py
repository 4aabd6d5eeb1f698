"""Hand the rows of sparse matrices to compiled loops, on every core."""

import itertools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
import scipy.sparse as sp

from booklook.numerics.cells import from_rows

Rows = tuple[np.ndarray, np.ndarray, np.ndarray]  # where each row starts; then each entry's column, and its value

THREADS: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
FEWEST_TO_SHARE = 64
PARTS_PER_THREAD = 4  # rows differ in cost, so a thread that finishes early takes another part


def rows_of(matrix: sp.csr_array) -> Rows:
    """Unsigned, which spares the compiled loops a test for negative indices."""
    starts, columns = (part.astype(np.int32, copy=False).view(np.uint32) for part in (matrix.indptr, matrix.indices))
    return starts, columns, matrix.data.astype(np.float32, copy=False)


def in_parallel(kernel: Callable[..., None], count: int, *arguments: Any, rows: int | None = None) -> None:
    """Call `kernel(first, end, *arguments)` on parts of `range(count)`. No two parts may write to one place.

    `rows` is how many rows those places lie in, if fewer: a few readers are not worth sharing, whatever they ask.
    Plain threads, because numba's own pool cannot be entered from two threads at once.
    """
    if min(count, rows or count) < FEWEST_TO_SHARE or THREADS == 1:
        kernel(0, count, *arguments)
        return
    bounds = np.linspace(0, count, PARTS_PER_THREAD * THREADS + 1).astype(int).tolist()
    with ThreadPoolExecutor(THREADS) as pool:
        for part in [pool.submit(kernel, first, end, *arguments) for first, end in itertools.pairwise(bounds)]:
            part.result()


def row_numbers(matrix: sp.csr_array) -> np.ndarray:
    """The row of each entry."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def scaled(matrix: sp.csr_array, *, rows: np.ndarray | None = None, columns: np.ndarray | None = None) -> sp.csr_array:
    values = matrix.data.astype(np.float32)
    if rows is not None:
        values *= np.repeat(rows.astype(np.float32), np.diff(matrix.indptr))
    if columns is not None:
        values *= columns[matrix.indices].astype(np.float32)
    return with_values(matrix, values)


def with_values(matrix: sp.csr_array, values: np.ndarray) -> sp.csr_array:
    """The same entries, in the same order."""
    return from_rows(values, matrix.indices, matrix.indptr, matrix.shape[1])
