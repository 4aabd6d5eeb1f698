"""A few cells of a wide matrix. SciPy's sums and products take time for every column, and these only for each cell."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp


@dataclass(frozen=True)
class Cells:
    """In any order. A cell may be named more than once, and its values then add up."""

    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, matrix: sp.csr_array) -> Cells:
        rows, _ = entries_of(matrix.indptr, np.arange(matrix.shape[0]))
        return cls(rows, matrix.indices, matrix.data)

    @classmethod
    def joined(cls, parts: list[Cells]) -> Cells:
        return cls(*map(np.concatenate, zip(*((part.rows, part.columns, part.values) for part in parts), strict=True)))

    def only(self, kept: np.ndarray) -> Cells:
        return Cells(self.rows[kept], self.columns[kept], self.values[kept])

    def __matmul__(self, matrix: sp.csr_array) -> Cells:
        places, entries = entries_of(matrix.indptr, self.columns)
        return Cells(self.rows[places], matrix.indices[entries], self.values[places] * matrix.data[entries])

    def matrix(self, shape: tuple[int, int]) -> sp.csr_array:
        """With sorted columns and no zeros."""
        keys, places = np.unique(self.rows.astype(np.int64) * shape[1] + self.columns, return_inverse=True)
        sums = np.zeros(len(keys), np.float32)
        np.add.at(sums, places, self.values.astype(np.float32, copy=False))
        rows, columns = np.divmod(keys[sums != 0], shape[1])
        return from_rows(sums[sums != 0], columns, rows.searchsorted(np.arange(shape[0] + 1)), shape[1])


def from_rows(values: np.ndarray, columns: np.ndarray, starts: np.ndarray, width: int) -> sp.csr_array:
    """With indices of 32 bits, which the compiled loops take as they are."""
    indices = columns.astype(np.int32, copy=False), starts.astype(np.int32, copy=False)
    return sp.csr_array((values, *indices), (len(starts) - 1, width))


def compact(matrix: sp.csr_array) -> sp.csr_array:
    """A matrix that is kept must be made so, or its indices would be copied at every use."""
    return from_rows(matrix.data, matrix.indices, matrix.indptr, matrix.shape[1])


def entries_of(starts: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each entry of these rows in turn: its row's place in `rows`, and its own among all the entries."""
    firsts = starts[rows]
    sizes = starts[rows + 1] - firsts
    places = np.arange(len(rows), dtype=np.int32).repeat(sizes)
    return places, np.arange(len(places)) + (firsts - (sizes.cumsum() - sizes))[places]
