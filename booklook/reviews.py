"""Review text, which is too large for a Snapshot and is fetched when a model asks for it."""

from typing import Literal, Protocol

import pandas as pd

from booklook.ids import Ids
from booklook_loaders.columns import is_among

type Side = Literal["reader", "book"]
COLUMNS = ["reader", "book", "review"]


class Reviews(Protocol):
    def of(self, side: Side, ids: Ids) -> pd.DataFrame:
        """The reviews by these readers, or of these books, in `COLUMNS`. Held-out ones are among them."""


class ReviewTable:
    """The reviews in a Catalogue's ratings table."""

    def __init__(self, ratings: pd.DataFrame, histories: pd.DataFrame | None = None) -> None:
        """`histories` is a newer table, of the readers who are asking."""
        self._tables = {"book": ratings, "reader": ratings if histories is None else histories}

    def of(self, side: Side, ids: Ids) -> pd.DataFrame:
        ratings = self._tables[side]
        return ratings.loc[ratings["review"].notna() & is_among(ratings[side], ids), COLUMNS]


NO_REVIEWS = ReviewTable(pd.DataFrame(columns=COLUMNS, dtype="str"))
