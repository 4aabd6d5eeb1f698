"""What the hybrid's features have in common.

A column's name is dotted, and any part of it may be a group that can be switched off: `authors.hates.count` goes
with either `authors` or `hates`.
"""

import numpy as np

Columns = dict[str, np.ndarray]


def of_books(values: np.ndarray, books: np.ndarray, unknown: float = 0) -> np.ndarray:
    """`values[books]`, where book -1 is one that nobody knows anything about."""
    return np.where(books >= 0, values[books], unknown)


def balance(loves: np.ndarray, hates: np.ndarray, prior: float) -> np.ndarray:
    """From -1 to 1, and nearer 0 the less evidence there is."""
    return (loves - hates) / (loves + hates + prior)


def mean(sums: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """NaN where there is nothing to take the mean of."""
    return np.where(counts > 0, sums / counts.clip(1), np.nan)
