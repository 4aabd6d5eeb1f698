"""One half of alternating least squares: the best vector for each row, given those of the columns."""

import numpy as np
import scipy.sparse as sp

from booklook.numerics.compiling import compiled
from booklook.numerics.rows import Rows, in_parallel, rows_of


def improve(
    vectors: np.ndarray, weights: sp.csr_array, targets: np.ndarray, fixed: np.ndarray, ridges: np.ndarray, steps: int
) -> np.ndarray:
    """Take `steps` of conjugate gradients from each row's vector x, in place, towards the least of

        the sum over the row's entries of  weight * (x . f)^2 - 2 * target * (x . f),  plus  sum(ridge * x^2)

    where f is the `fixed` vector of the entry's column. `ridges` is broadcast to the shape of `vectors`.
    """
    ridges = np.broadcast_to(ridges.astype(np.float32), vectors.shape)
    fixed = np.ascontiguousarray(fixed, np.float32)
    in_parallel(_improve, len(vectors), vectors, rows_of(weights), targets.astype(np.float32), fixed, ridges, steps)
    return vectors


@compiled
def _improve(
    first: int,
    end: int,
    vectors: np.ndarray,
    weights: Rows,
    targets: np.ndarray,
    fixed: np.ndarray,
    ridges: np.ndarray,
    steps: int,
) -> None:
    starts, columns, values = weights
    size = vectors.shape[1]
    ridge, residual, direction, bent = np.empty((4, size), np.float32)
    for row in range(first, end):
        vector, entries = vectors[row], range(starts[row], starts[row + 1])
        for k in range(size):
            ridge[k] = ridges[row, k]
            residual[k] = -ridge[k] * vector[k]
        for entry in entries:
            other = fixed[columns[entry]]
            _add(residual, targets[entry] - values[entry] * _dot(vector, other), other)
        # Dividing by the ridge is a cheap preconditioner, and makes a row of n entries exact in n + 1 steps.
        direction[:], error = 0, np.float32(1)
        for _ in range(steps):
            previous, error = error, np.float32(0)
            for k in range(size):
                error += residual[k] * residual[k] / ridge[k]
            if error < 1e-12:
                break
            for k in range(size):
                direction[k] = residual[k] / ridge[k] + error / previous * direction[k]
                bent[k] = ridge[k] * direction[k]
            for entry in entries:
                other = fixed[columns[entry]]
                _add(bent, values[entry] * _dot(direction, other), other)
            length = error / _dot(direction, bent)
            _add(vector, length, direction)
            _add(residual, -length, bent)


@compiled
def _dot(one: np.ndarray, other: np.ndarray) -> np.float32:
    total = np.float32(0)
    for k in range(len(one)):
        total += one[k] * other[k]
    return total


@compiled
def _add(vector: np.ndarray, times: np.float32, other: np.ndarray) -> None:
    for k in range(len(vector)):
        vector[k] += times * other[k]
