"""The parts of a matrix product that a recommender needs, without forming the whole."""

from functools import lru_cache

import numpy as np
import scipy.sparse as sp

from booklook.numerics.bars import Bars
from booklook.numerics.cells import from_rows
from booklook.numerics.compiling import compiled
from booklook.numerics.rows import Rows, in_parallel, rows_of

DENSE_CELLS_AT_ONCE = 4_000_000
TINY = np.finfo(np.float32).smallest_normal


def top_product(left: sp.csr_array, right: sp.csr_array, count: int, barred: Bars) -> sp.csr_array:
    """Each row's `count` largest positive values outside `barred`, largest first. A lower column wins a tie."""
    columns, values = _no_leaders(left.shape[0], min(count, right.shape[1]))
    operands = rows_of(left), rows_of(right), barred.usual, rows_of(barred.changes)
    in_parallel(_top_product, len(values), *operands, columns, values)
    return _as_matrix(columns, values, right.shape[1])


def top_of(matrix: sp.csr_array, count: int, barred: Bars) -> sp.csr_array:
    """As `top_product`, for one matrix."""
    return top_product(_identity(matrix.shape[0]), matrix, count, barred)


def top_dense_product(left: np.ndarray, right: np.ndarray, count: int, barred: Bars) -> sp.csr_array:
    """As `top_product`, for dense matrices."""
    columns, values = _no_leaders(len(left), min(count, right.shape[1]))
    step = max(1, DENSE_CELLS_AT_ONCE // max(1, right.shape[1]))
    for start in range(0, len(left), step):
        _top_of_dense(start, left[start : start + step] @ right, barred.usual, rows_of(barred.changes), columns, values)
    return _as_matrix(columns, values, right.shape[1])


def product_at(left: sp.csr_array, right: sp.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The values of `left @ right.T` at these places; 0 in column -1. It is fastest when equal rows lie together."""
    values = np.zeros(len(rows), np.float32)
    places = rows.astype(np.int64), columns.astype(np.int64)
    operands = rows_of(left), rows_of(right), left.shape[1]
    in_parallel(_product_at, len(rows), *operands, *places, values, rows=left.shape[0])
    return values


def products_at(
    stack: sp.csr_array, layers: int, right: sp.csr_array, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """`product_at` for each of several matrices that are stacked one above another."""
    stacked_rows = stack.shape[0] // layers * np.arange(layers)[:, None] + rows
    return product_at(stack, right, stacked_rows.ravel(), np.tile(columns, layers)).reshape(stacked_rows.shape)


def values_at(matrix: sp.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """As `product_at`, for one matrix."""
    return product_at(matrix, _identity(matrix.shape[1]), rows, columns)


@lru_cache(maxsize=16)
def _identity(size: int) -> sp.csr_array:
    return sp.eye_array(size, format="csr", dtype=np.float32)


def _no_leaders(rows: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    return np.zeros((rows, max(count, 1)), np.int32), np.zeros((rows, max(count, 1)), np.float32)


def _as_matrix(columns: np.ndarray, values: np.ndarray, width: int) -> sp.csr_array:
    filled = values > 0
    return from_rows(values[filled], columns[filled], np.append(0, filled.sum(axis=1).cumsum()), width)


@compiled
def add_row_of_product(sums: np.ndarray, left: Rows, right: Rows, row: int) -> np.int64:
    """Add one row of the product to `sums`, and give the number of terms."""
    terms = np.int64(0)
    for entry in range(left[0][row], left[0][row + 1]):
        weight, start, end = left[2][entry], right[0][left[1][entry]], right[0][left[1][entry] + 1]
        for term in range(start, end):
            sums[right[1][term]] += weight * right[2][term]
        terms += np.int64(end - start)
    return terms


@compiled
def _top_product(
    first: int,
    end: int,
    left: Rows,
    right: Rows,
    usual: np.ndarray,
    changes: Rows,
    columns: np.ndarray,
    values: np.ndarray,
) -> None:
    sums = np.zeros(len(usual), np.float32)
    for row in range(first, end):
        own_columns, own_values = columns[row], values[row]
        terms = add_row_of_product(sums, left, right, row)
        _offer_exceptions(sums, usual, changes, row, own_columns, own_values)
        if 2 * terms > len(sums):
            _offer_all(sums, usual, own_columns, own_values)
            sums[:] = 0
            continue
        # The row is sparse, so going over its terms again is cheaper than going over every column.
        least = own_values[-1]
        for entry in range(left[0][row], left[0][row + 1]):
            for term in range(right[0][left[1][entry]], right[0][left[1][entry] + 1]):
                column = right[1][term]
                if sums[column] >= least and sums[column] > 0 and not usual[column]:
                    least = _offer(column, sums[column], own_columns, own_values)
                sums[column] = 0


@compiled
def _top_of_dense(
    first: int, matrix: np.ndarray, usual: np.ndarray, changes: Rows, columns: np.ndarray, values: np.ndarray
) -> None:
    for row in range(first, first + len(matrix)):
        _offer_exceptions(matrix[row - first], usual, changes, row, columns[row], values[row])
        _offer_all(matrix[row - first], usual, columns[row], values[row])


@compiled
def _offer_exceptions(
    sums: np.ndarray, usual: np.ndarray, changes: Rows, row: int, columns: np.ndarray, values: np.ndarray
) -> None:
    """Deal with the columns whose bars this row changes, and wipe them, so that only the usual bars are left."""
    for entry in range(changes[0][row], changes[0][row + 1]):
        column = changes[1][entry]
        if sums[column] > 0 and usual[column] + changes[2][entry] <= 0:
            _offer(column, sums[column], columns, values)
        sums[column] = 0


@compiled
def _offer_all(sums: np.ndarray, usual: np.ndarray, columns: np.ndarray, values: np.ndarray) -> None:
    least = max(values[-1], TINY)
    for column in range(len(sums)):
        if sums[column] >= least and not usual[column]:
            least = max(_offer(column, sums[column], columns, values), TINY)


@compiled
def _offer(column: int, value: float, columns: np.ndarray, values: np.ndarray) -> float:
    """Put a value in its place among the sorted leaders, if it has one, and give the least of them."""
    place = len(values)
    while place and (values[place - 1] < value or (values[place - 1] == value and columns[place - 1] > column)):
        place -= 1
        if place + 1 < len(values):
            columns[place + 1], values[place + 1] = columns[place], values[place]
    if place < len(values):
        columns[place], values[place] = column, value
    return values[-1]


@compiled
def _product_at(
    first: int, end: int, left: Rows, right: Rows, width: int, rows: np.ndarray, columns: np.ndarray, found: np.ndarray
) -> None:
    dense = np.zeros(width, np.float32)
    for place in range(first, end):
        row, column = rows[place], columns[place]
        if place == first or rows[place - 1] != row:
            for entry in range(left[0][row], left[0][row + 1]):
                dense[left[1][entry]] = left[2][entry]
        if column >= 0:
            total = np.float32(0)
            for term in range(right[0][column], right[0][column + 1]):
                total += dense[right[1][term]] * right[2][term]
            found[place] = total
        if place + 1 == end or rows[place + 1] != row:
            for entry in range(left[0][row], left[0][row + 1]):
                dense[left[1][entry]] = 0
