"""Which rows and columns of two sorted codebooks say the same thing."""

from dataclasses import dataclass

import numpy as np

BAND = 1  # how many places a cell may be warped from its own


@dataclass(frozen=True)
class Matching:
    """For each of the target's rows and columns, the source's that it shares, or -1 if it is private."""

    rows: np.ndarray
    columns: np.ndarray

    @classmethod
    def of(cls, source: np.ndarray, target: np.ndarray, threshold: float) -> Matching:
        # With differences capped, one private column cannot part two rows that agree on all the others.
        distances = (warped_distances(*pair, cap=2 * threshold) for pair in [(source, target), (source.T, target.T)])
        return cls(*(match_in_order(threshold - distance) for distance in distances))

    @property
    def shared(self) -> np.ndarray:
        """A mask of the target's cells."""
        return np.outer(self.rows >= 0, self.columns >= 0)

    def aligned(self, source: np.ndarray) -> np.ndarray:
        """The source's cells in the places of the target's. Only the shared ones mean anything."""
        return source[np.ix_(self.rows, self.columns)]


def warped_distances(source: np.ndarray, target: np.ndarray, cap: float) -> np.ndarray:
    """Source rows by target rows: the cost per cell of the best warping of one onto the other."""
    length = source.shape[1]
    costs = {(-1, -1): np.zeros((len(source), len(target)))}
    for one in range(length):
        for other in range(max(one - BAND, 0), min(one + BAND + 1, length)):
            before = [(one - 1, other - 1), (one - 1, other), (one, other - 1)]
            step = np.abs(np.subtract.outer(source[:, one], target[:, other])).clip(max=cap)
            costs[one, other] = step + np.min([costs[place] for place in before if place in costs], axis=0)
    return costs[length - 1, length - 1] / length


def match_in_order(gains: np.ndarray) -> np.ndarray:
    """Each column's row, or -1: the pairs with the greatest total gain, of which no two cross."""
    best = np.zeros(np.add(gains.shape, 1))
    for row, own in enumerate(gains):
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], best[row, :-1] + own))
    partners, (row, column) = np.full(gains.shape[1], -1), gains.shape
    while best[row, column] > 0:
        if best[row, column] == best[row - 1, column]:
            row -= 1
        elif best[row, column] == best[row, column - 1]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            partners[column] = row
    return partners
