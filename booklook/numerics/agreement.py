"""The rows of a sparse matrix that agree best with some others, where any two have few columns in common."""

import numpy as np
import scipy.sparse as sp

from booklook.numerics.compiling import compiled
from booklook.numerics.rows import Rows, in_parallel, rows_of


def closest_rows(
    asked: sp.csr_array, columns: sp.csr_array, lengths: np.ndarray, barred: np.ndarray, count: int, half_trusted: float
) -> sp.csr_array:
    """For each row of `asked`, the `count` highest likenesses above zero, leaving out its one `barred` row.

    `columns` is the other matrix transposed, and `lengths` are those of its rows. Over n common columns, a likeness is

        w * (mean product of signs + cosine) / 2  +  (1 - w) * n / (columns of either),  with w = n / (n + half_trusted)
    """
    shape = asked.shape[0], count
    rows, likenesses = np.zeros(shape, np.int32), np.zeros(shape)
    arguments = rows_of(asked), rows_of(columns), lengths.astype(np.int64), barred.astype(np.int64), half_trusted
    in_parallel(_closest_rows, len(rows), *arguments, rows, likenesses)
    found = likenesses > 0
    starts = np.append(0, found.sum(axis=1).cumsum())
    return sp.csr_array((likenesses[found], rows[found], starts), (len(rows), len(lengths)))


@compiled
def _closest_rows(
    first: int,
    end: int,
    asked: Rows,
    columns: Rows,
    lengths: np.ndarray,
    barred: np.ndarray,
    half_trusted: float,
    rows: np.ndarray,
    likenesses: np.ndarray,
) -> None:
    tallies, met = np.zeros((len(lengths), 5)), np.zeros(len(lengths), np.int64)
    for row in range(first, end):
        meetings = 0
        for entry in range(asked[0][row], asked[0][row + 1]):
            column, ours = asked[1][entry], asked[2][entry]
            for term in range(columns[0][column], columns[0][column + 1]):
                other, theirs = columns[1][term], columns[2][term]
                if tallies[other, 0] == 0:
                    met[meetings] = other
                    meetings += 1
                tallies[other, 0] += 1
                tallies[other, 1] += 1 if (ours > 0) == (theirs > 0) else -1
                tallies[other, 2] += ours * theirs
                tallies[other, 3] += ours * ours
                tallies[other, 4] += theirs * theirs

        length, weakest = asked[0][row + 1] - asked[0][row], 0
        for other in met[:meetings]:
            common, signs, products, our_squares, their_squares = tallies[other]
            tallies[other] = 0
            trust = common / (common + half_trusted)
            agreement = (signs / common + products / np.sqrt(our_squares * their_squares + 1e-12)) / 2
            likeness = trust * agreement + (1 - trust) * common / (length + lengths[other] - common)
            if likeness > likenesses[row, weakest] and other != barred[row]:
                rows[row, weakest], likenesses[row, weakest] = other, likeness
                weakest = likenesses[row].argmin()
