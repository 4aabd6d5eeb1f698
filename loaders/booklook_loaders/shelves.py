"""What a reader can have to do with a book, and which of two records about one pair stands."""

from enum import StrEnum

import numpy as np
import pandas as pd


class State(StrEnum):
    LOVES = "loves"
    HATES = "hates"
    ABANDONED = "abandoned"
    READ = "read"
    READING = "reading"
    WANTS = "wants"
    DISMISSED = "dismissed"


STRENGTH = {
    State.LOVES: 5,
    State.HATES: 5,
    State.ABANDONED: 4,
    State.READ: 3,
    State.READING: 2,
    State.DISMISSED: 1,
    State.WANTS: 0,
}


def settle(ratings: pd.DataFrame) -> pd.DataFrame:
    """Keep one row a pair: the strongest state, then the newest (undated is oldest), then the later row.

    The rows that stand keep their order and their index labels, which must be unique.
    """
    pair = ["reader", "book"]
    (readers, _), (books, distinct_books) = (ratings[name].factorize() for name in pair)
    keys = readers * len(distinct_books) + books
    in_order = np.sort(keys)  # which finds repeats faster than hashing does
    repeated = in_order[1:][np.diff(in_order) == 0]
    if not len(repeated):
        return ratings
    rivals = ratings[[*pair, "state", "at"]][np.isin(keys, repeated)]
    ranked = rivals.assign(strength=rivals["state"].map(STRENGTH)).sort_values(
        ["strength", "at"], na_position="first", kind="stable"
    )
    stands = ~ratings.index.isin(ranked.index[ranked.duplicated(pair, keep="last")])
    # Filtering a column copies its text once, and filtering a table twice.
    return pd.DataFrame({name: column[stands] for name, column in ratings.items()}, copy=False)
