"""Divide a ratings table into what models learn from and what they are tested on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from booklook.errors import BookLookError

METHODS = ("random", "time", "last", "given")
USUALLY_GIVEN = 10


@dataclass(frozen=True)
class Split:
    method: str = "random"
    seed: int = 0
    share: float = 0.2  # of the ratings to hold out; `last` takes one a reader instead, and `given` a share of readers
    given: int | None = None  # how many ratings each tested reader keeps, in the split of that name

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise BookLookError(f"There is no split {self.method!r}. Choose from: {', '.join(METHODS)}.")
        if self.seed < 0:
            raise BookLookError(f"The seed must be 0 or more, and you gave {self.seed}.")
        if not 0 < self.share < 1:
            raise BookLookError(f"The share to hold out must lie between 0 and 1, and you gave {self.share}.")
        if self.given is not None and self.method != "given":
            raise BookLookError(f"The {self.method} split has no number of given ratings. Choose the split `given`.")
        if self.given is not None and self.given < 1:
            raise BookLookError(f"At least 1 rating must be given, and you asked for {self.given}.")

    @property
    def kept(self) -> int:
        """The N of Given-N."""
        return self.given or USUALLY_GIVEN

    def divide(self, ratings: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The training rows and the held-out rows. Only rated rows are held out, and never for what they say."""
        rows = ratings.sort_values(["reader", "book"], ignore_index=True)  # so that the order of a file is no matter
        rated, lots = rows["rating"].notna(), np.random.default_rng(self.seed).random(len(rows))
        if not rated.any():
            raise BookLookError("There are no ratings to evaluate on. Load some first.")
        if self.method == "random":
            hidden = rated & (lots < self.share)
        elif self.method == "time":
            hidden = _after_a_moment(rows, rated, self.share)
        elif self.method == "given":
            hidden = _beyond_the_given(rows["reader"], rated, lots, self)
        else:
            hidden = _from_each_readers_last(rows, rated, lots)
        return rows[~hidden], rows[hidden & rated]


def _after_a_moment(rows: pd.DataFrame, rated: pd.Series, share: float) -> pd.Series:
    """Unrated rows are hidden too, as they would tell of the future. Undated rows count as the oldest."""
    times = rows["at"][rated].sort_values(na_position="first")
    moment = times.iloc[max(round((1 - share) * len(times)) - 1, 0)]
    if pd.isna(moment):
        raise _undated(times)
    if moment == times.iloc[-1]:
        raise BookLookError(
            f"No rating is later than {moment:%Y-%m-%d %H:%M:%S}, where this split by time would cut. "
            "Hold out a larger share, or use the random split."
        )
    return rows["at"] > moment


def _from_each_readers_last(rows: pd.DataFrame, rated: pd.Series, lots: np.ndarray) -> pd.Series:
    """Each reader's latest rating, drawn by lot among those of one moment, and whatever they shelved after it."""
    dated = rows.assign(lot=lots)[rated & rows["at"].notna()]
    if dated.empty:
        raise _undated(rows["at"][rated])
    last = dated.sort_values(["at", "lot"]).drop_duplicates("reader", keep="last")
    moments = last["at"].reindex(rows.index).groupby(rows["reader"]).transform("max")
    return (rows["at"] > moments) | rows.index.isin(last.index)


def _beyond_the_given(readers: pd.Series, rated: pd.Series, lots: np.ndarray, split: Split) -> pd.Series:
    """All but N ratings of a share of the readers who have more. A larger N keeps the same ratings, and others."""
    places = pd.Series(lots).where(rated).groupby(readers).rank(method="first")
    testable = readers[places > split.kept].drop_duplicates()
    if testable.empty:
        raise BookLookError(f"No reader has more than {split.kept:,} ratings, so there is nothing to test. Give fewer.")
    random = np.random.default_rng([split.seed, *b"given"])
    tested = testable.sample(max(round(split.share * len(testable)), 1), random_state=random)
    return (places > split.kept) & readers.isin(tested)


def _undated(times: pd.Series) -> BookLookError:
    return BookLookError(
        f"This split needs dates, and {times.isna().sum():,} of the {len(times):,} ratings have none. "
        "Give the ratings an `at` column, or use the random split."
    )
