"""The love-hate square counts, and the features made from them. `cypher/squares/count.cypher` defines a square."""

from typing import Protocol

import numpy as np
import pandas as pd

from booklook.snapshot import Pairs, Queries

CONFIGURATIONS = ("LLL", "LLH", "LHL", "LHH", "HLL", "HLH", "HHL", "HHH")
THROUGH = ("everyone", "friends")
PRIOR_SQUARES = 2  # pulls the shares of a pair with few squares towards zero


class SquareCounter(Protocol):
    def count(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """Counts by pair, `THROUGH` and `CONFIGURATIONS`."""


def square_features(counts: np.ndarray) -> pd.DataFrame:
    """Each count's logarithm says how much evidence there is, and its share says which way it points."""
    shares = counts / (counts.sum(axis=2, keepdims=True) + PRIOR_SQUARES)
    return pd.DataFrame(
        np.hstack(
            [values.reshape(len(counts), len(THROUGH) * len(CONFIGURATIONS)) for values in (np.log1p(counts), shares)]
        ),
        columns=[
            f"{kind}_{through}_{name}" for kind in ("log", "share") for through in THROUGH for name in CONFIGURATIONS
        ],
    )
