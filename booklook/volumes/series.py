"""Where each book stands in its series, however its editions name the series."""

import numpy as np
import pandas as pd

from booklook.text import bare_titles
from booklook_loaders.titles import series_keys
from booklook_loaders.works import fold, title_key


def places_in_series(books: pd.DataFrame, series_names: pd.Index) -> pd.DataFrame:
    """For each of a Snapshot's books: its `series` as a code or -1, that series' `name`, and its `number`."""
    listed = books[books["series"] >= 0]
    listed = listed.assign(name=series_keys(pd.Series(series_names)).array[listed["series"].to_numpy()])
    # Several authors may carry one series on, but where each has a first volume they only share a name.
    openers = listed[(listed["number"] == 1) & (listed["author"] >= 0)].drop_duplicates(["name", "author"])
    is_shared = listed["name"].isin(openers["name"][openers["name"].duplicated()])
    listed["series"] = listed.groupby(["name", listed["author"].where(is_shared, -1)]).ngroup()
    listed = pd.concat([listed, _unmarked_openers(books, listed)])
    places = listed[["series", "name", "number"]].reindex(books.index).iloc[_leading_editions(books, listed)]
    return places.reset_index(drop=True).fillna({"series": -1}).astype({"series": int})


def _unmarked_openers(books: pd.DataFrame, listed: pd.DataFrame) -> pd.DataFrame:
    """Where a series has no first volume, its author's book of the same name is that volume: "Dune" is Dune #1."""
    headless = listed[~listed["series"].isin(listed["series"][listed["number"] == 1])]
    loose = books[(books["series"] < 0) & books["title"].notna() & books["author"].isin(headless["author"])]
    names = title_key(fold(bare_titles(loose["title"])))
    known = dict(zip(zip(headless["name"], headless["author"], strict=True), headless["series"], strict=True))
    series = np.array([known.get(key, -1) for key in zip(names, loose["author"], strict=True)], int)
    return loose.assign(name=names, series=series, number=1.0)[series >= 0]


def _leading_editions(books: pd.DataFrame, listed: pd.DataFrame) -> np.ndarray:
    """For each book, the row of its edition that is numbered in the longest series; or else its own."""
    lengths = listed.groupby("series")["book"].transform("size")
    leaders = listed.assign(is_numbered=listed["number"].notna(), length=lengths)[listed["work"] >= 0]
    leaders = leaders.sort_values(["is_numbered", "length"], ascending=False).drop_duplicates("work")
    found = pd.Index(leaders["work"]).get_indexer(books["work"])
    return np.where(found >= 0, np.append(leaders.index, -1)[found], books.index)
