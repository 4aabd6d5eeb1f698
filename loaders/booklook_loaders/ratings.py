"""From a sheet of ratings to checked rows, each with its state."""

import numpy as np
import pandas as pd

from booklook_loaders.columns import map_distinct
from booklook_loaders.dates import read_dates
from booklook_loaders.errors import InputError
from booklook_loaders.layout import header_key
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet
from booklook_loaders.shelves import State

USUAL_TOPS = (5, 10)
STATE_NAMES = {state.value: state for state in State} | {
    "loved": State.LOVES,
    "hated": State.HATES,
    "dnf": State.ABANDONED,
    "didnotfinish": State.ABANDONED,
    "finished": State.READ,
    "currentlyreading": State.READING,
    "want": State.WANTS,
    "toread": State.WANTS,
    "wanttoread": State.WANTS,
}


def read_ratings(sheet: Sheet, scale: Scale | None) -> tuple[pd.DataFrame, Scale | None]:
    """The sheet's sound rows and their scale, which is found from the highest rating if none is given."""
    sheet.require("reader", "book")
    stated = read_states(sheet)
    rating = sheet.numbers("rating")
    sheet.reject(np.isinf(rating), "the rating is not a number")
    scale = scale or _find_scale(rating[np.isfinite(rating)], sheet)

    if (scale is None or scale.low > 0) and (zeros := rating == 0).any():
        sheet.report.assumed.append(f"that a rating of 0 in {sheet.name} means read but not rated")
        rating = rating.mask(zeros)
    if scale:
        sheet.reject(rating.notna() & ~rating.between(scale.low, scale.top), f"the rating is outside the scale {scale}")
    sheet.reject(stated.isin([State.LOVES, State.HATES]) & rating.isna(), "loves or hates, but no rating")

    rating, stated = rating.reindex(sheet.rows.index), stated.reindex(sheet.rows.index)
    rows = sheet.rows[["reader", "book"]].assign(state=states_of(rating, stated, scale), rating=rating)
    if "at" in sheet:
        rows["at"] = read_dates(sheet, "at")
    if "review" in sheet:
        rows["review"] = sheet.text("review")
    return rows, scale


def states_of(ratings: pd.Series, stated: pd.Series, scale: Scale | None) -> pd.Series:
    """A rating decides between love and hate, whatever is stated, unless the book was abandoned."""
    loved = ratings > (scale.love_above if scale else np.inf)
    opinion = pd.Series(
        pd.array([State.HATES.value, State.LOVES.value], dtype="str").take(loved.astype(int)), loved.index
    )
    return opinion.where(ratings.notna() & (stated != State.ABANDONED), stated.fillna(State.READ.value))


def read_states(sheet: Sheet) -> pd.Series:
    """The `state` column in our own words. A row with an unknown state is rejected."""
    stated = map_distinct(sheet["state"], lambda cell: STATE_NAMES.get(header_key(cell)))
    sheet.reject(sheet["state"].notna() & stated.isna(), f"the state is none of {', '.join(State)}")
    return stated.reindex(sheet.rows.index)


def _find_scale(ratings: pd.Series, sheet: Sheet) -> Scale | None:
    given = ratings[ratings != 0]
    if given.empty:
        return None
    low, top = float(given.min()), float(given.max())
    if top not in USUAL_TOPS or low < 0:
        raise InputError(
            f"the ratings in {sheet.name} run from {ratings.min():g} to {top:g} (line {given.idxmax()}), "
            "which is no usual scale; name theirs, as in --scale 1-10"
        )
    scale = Scale(min(low, 1.0), top)
    sheet.report.assumed.append(f"the scale {scale}, as the highest rating is {top:g}; --scale names another")
    sheet.report.scale_is_guessed = True
    return scale
