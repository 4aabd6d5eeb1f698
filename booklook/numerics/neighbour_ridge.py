"""Ridge regression of each column of a matrix on the few other columns that are most like it."""

import numpy as np
import scipy.sparse as sp

from booklook.numerics.bars import Bars
from booklook.numerics.compiling import compiled
from booklook.numerics.products import add_row_of_product, top_product
from booklook.numerics.rows import Rows, in_parallel, row_numbers, rows_of, scaled, with_values


def neighbour_ridge(matrix: sp.csr_array, neighbours: int, ridge: float, dropout: float) -> sp.csr_array:
    """Row j holds the weights that predict column j. A column's penalty is ridge + dropout * its squared length."""
    by_column, width = matrix.T.tocsr(), matrix.shape[1]
    lengths = np.bincount(matrix.indices, matrix.data**2, width)
    penalties = (ridge + dropout * lengths).astype(np.float32)
    likeness = scaled(matrix, columns=(lengths + penalties) ** -0.5)
    near = top_product(by_column, likeness, neighbours, Bars.at(sp.eye_array(width, format="csr")))

    # Each column has a small system: the lower triangle of its neighbours' Gram matrix, and its products with them.
    sizes = np.diff(near.indptr).astype(np.int64)
    triangle_starts = np.append(0, np.cumsum(sizes * (sizes + 1) // 2))
    triangles, weights = np.empty(triangle_starts[-1], np.float32), np.empty(near.nnz, np.float32)
    systems = near.indptr.astype(np.int64), near.indices.astype(np.uint32), triangle_starts, triangles, weights
    uses = with_values(near, np.arange(near.nnz)).T.tocsr()
    uses_by_column = uses.indptr.astype(np.int64), uses.data, row_numbers(near)
    in_parallel(_fill, width, rows_of(by_column), rows_of(matrix), penalties, uses_by_column, systems)
    in_parallel(_solve, width, systems)
    return with_values(near, weights)


@compiled
def _fill(
    first: int, end: int, by_column: Rows, by_row: Rows, penalties: np.ndarray, uses: tuple, systems: tuple
) -> None:
    """Work out one row of the whole Gram matrix at a time, and hand its cells to every system that needs them."""
    use_starts, use_entries, owners = uses
    starts, near, triangle_starts, triangles, products = systems
    gram = np.zeros(len(penalties), np.float32)
    for column in range(first, end):
        if use_starts[column] == use_starts[column + 1]:
            continue
        add_row_of_product(gram, by_column, by_row, column)
        gram[column] += penalties[column]
        for entry in use_entries[use_starts[column] : use_starts[column + 1]]:
            owner = owners[entry]
            place = entry - starts[owner]
            products[entry] = gram[owner]
            line, others = triangles[triangle_starts[owner] + place * (place + 1) // 2 :], near[starts[owner] :]
            for other in range(place + 1):
                line[other] = gram[others[other]]
        gram[:] = 0


@compiled
def _solve(first: int, end: int, systems: tuple) -> None:
    """Cholesky's method in place, which turns the products into weights. LAPACK's overhead exceeds systems so small."""
    starts, _, triangle_starts, triangles, products = systems
    for column in range(first, end):
        factor, weights = triangles[triangle_starts[column] :], products[starts[column] : starts[column + 1]]
        for p in range(len(weights)):
            line = factor[p * (p + 1) // 2 :]
            for q in range(p + 1):
                above, rest = factor[q * (q + 1) // 2 :], line[q]
                for r in range(q):
                    rest -= line[r] * above[r]
                line[q] = np.sqrt(rest) if p == q else rest / above[q]
            rest = weights[p]
            for r in range(p):
                rest -= line[r] * weights[r]
            weights[p] = rest / line[p]
        for p in range(len(weights) - 1, -1, -1):
            line = factor[p * (p + 1) // 2 :]
            weights[p] = solved = weights[p] / line[p]
            for r in range(p):
                weights[r] -= line[r] * solved
