"""Ask boosted trees that LightGBM grew, after QuickScorer (Lucchese and others, 2015).

Every split is tried on every row, and rules out the leaves on the side not taken. That has no branches, so it is many
times faster than LightGBM's own walk, and answering need not import LightGBM, which takes a second.
"""

import re

import numpy as np

from booklook.numerics.compiling import compiled
from booklook.numerics.rows import in_parallel

MOST_LEAVES = 32  # a bit to each
SLOTS = 37  # the 32 powers of two all leave different remainders
ROWS_AT_ONCE = 256  # so that their features stay in the processor's cache
ZERO = np.float32(1e-35)  # to LightGBM, any value this near to zero is zero
NAN_GOES_LEFT, KNOWS_NAN = 2, 8  # bits of a decision_type


class Trees:
    def __init__(self, text: str) -> None:
        """`text` is from `Booster.model_to_string`, of trees with numerical splits."""
        features, left, right, kinds = (
            _table(text, key).astype(np.int64)
            for key in ("split_feature", "left_child", "right_child", "decision_type")
        )
        used, places = np.unique(features, return_inverse=True)
        self.inputs: list[str] = np.array(_lines(text, "feature_names")[0].split())[used].tolist()
        exact = _table(text, "threshold")
        with np.errstate(over="ignore"):
            nearest = exact.astype(np.float32)
        thresholds = np.where(nearest > exact, np.nextafter(nearest, np.float32(-np.inf)), nearest)
        near_zero = np.where(exact >= 0, ZERO, np.nextafter(-ZERO, np.float32(-1)))
        thresholds = np.where(np.abs(thresholds) <= ZERO, near_zero, thresholds)
        nan_goes_left = np.where(kinds & KNOWS_NAN, kinds & NAN_GOES_LEFT > 0, exact >= 0)
        sizes = np.array(_lines(text, "num_leaves"), np.int64) - 1
        self._splits = sizes, places.reshape(features.shape), thresholds, nan_goes_left, *_leaves_below(left, right)
        self._leaves = np.zeros((len(sizes), SLOTS))
        self._leaves[:, 2 ** np.arange(MOST_LEAVES) % SLOTS] = _table(text, "leaf_value")

    def sums(self, columns: list[np.ndarray]) -> np.ndarray:
        """The raw score of each row, given a column for each of the `inputs`."""
        values = np.array(columns, np.float32)
        sums = np.zeros(values.shape[1])
        blocks = -(-len(sums) // ROWS_AT_ONCE)
        in_parallel(_add_leaves, blocks, values, self._splits, self._leaves, sums)
        return sums


def _lines(text: str, key: str) -> list[str]:
    return re.findall(f"\n{key}=(.*)", text)


def _table(text: str, key: str) -> np.ndarray:
    """A row to each tree, filled out with zeros."""
    lines = _lines(text, key)
    table, sizes = np.zeros((len(lines), MOST_LEAVES)), np.array([line.count(" ") + bool(line) for line in lines])
    table[np.arange(MOST_LEAVES) < sizes[:, None]] = np.fromstring(" ".join(filter(None, lines)), sep=" ")
    return table


def _leaves_below(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As bits, for the two sides of each split. A child is a later split or, if negative, the leaf `~child`."""
    trees, children = np.arange(len(left)), np.array([left, right])
    below = np.where(children < 0, 1 << (~children).clip(0), 0).astype(np.uint32)
    for split in reversed(range(MOST_LEAVES)):
        child = children[:, :, split]
        below[:, :, split] |= (child > 0) * (below[0] | below[1])[trees, child]
    return below[0], below[1]


@compiled
def _add_leaves(first: int, end: int, values: np.ndarray, splits: tuple, leaves: np.ndarray, sums: np.ndarray) -> None:
    sizes, features, thresholds, nan_goes_left, lefts, rights = splits
    possible = np.empty(ROWS_AT_ONCE, np.uint32)
    for start in range(first * ROWS_AT_ONCE, end * ROWS_AT_ONCE, ROWS_AT_ONCE):
        own = sums[start : start + ROWS_AT_ONCE]
        for tree in range(len(sizes)):
            possible[:] = lefts[tree, 0] | rights[tree, 0] | 1
            for split in range(sizes[tree]):
                column = values[features[tree, split]][start:]
                threshold, nan_left = thresholds[tree, split], nan_goes_left[tree, split]
                not_left, not_right = np.uint32(~lefts[tree, split]), np.uint32(~rights[tree, split])
                for row in range(len(own)):
                    goes_left = (column[row] <= threshold) | (nan_left & np.isnan(column[row]))
                    possible[row] &= not_right if goes_left else not_left
            for row in range(len(own)):
                own[row] += leaves[tree, possible[row] % np.uint32(SLOTS)]
