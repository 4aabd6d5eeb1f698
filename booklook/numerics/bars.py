"""Which columns each row may not have."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp


@dataclass(frozen=True)
class Bars:
    """A cell is barred where `usual` + `changes` is above zero. What all rows share is thus held only once."""

    usual: np.ndarray  # how many bars each column has, as int8
    changes: sp.csr_array  # rows by columns; a negative one lifts a usual bar

    @classmethod
    def at(cls, marked: sp.csr_array) -> Bars:
        return cls(np.zeros(marked.shape[1], np.int8), marked)

    @classmethod
    def in_every_row(cls, marked: np.ndarray, rows: int) -> Bars:
        return cls(marked.astype(np.int8), sp.csr_array((rows, len(marked)), dtype=np.float32))

    @property
    def shape(self) -> tuple[int, int]:
        return self.changes.shape

    def __getitem__(self, rows: np.ndarray) -> Bars:
        return Bars(self.usual, self.changes[rows])

    def allows(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        changes = self.changes[rows, columns] if len(rows) else 0  # SciPy would give an empty matrix
        return self.usual[columns] + changes <= 0

    def exceptions(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """Of the columns that this row changes, the allowed and the barred. Slicing the matrix is far slower."""
        own = slice(*self.changes.indptr[row : row + 2])
        columns = self.changes.indices[own]
        is_allowed = self.usual[columns] + self.changes.data[own] <= 0
        return columns[is_allowed], columns[~is_allowed]
