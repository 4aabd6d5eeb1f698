"""What readers call their shelves."""

import re

import pandas as pd

from booklook_loaders.columns import map_distinct
from booklook_loaders.layout import header_key
from booklook_loaders.sheet import Sheet
from booklook_loaders.shelves import State

MEANINGS = {
    State.ABANDONED: r"(dnf(e?d|s)?|abandon(ed)?|dropped|discontinued|quit|stopped|(gave|given?)up(on)?|unfinished"
    r"|(started)?(but)?((did|could|can|will|wo|would)n?(not|n?t)|never|not|unableto)(going?to)?finish(ed|ing)?)(reading)?",
    State.READING: r"(currently|now)?(re)?reading|inprogress|paused|onhold",
    State.WANTS: r"(want)?to(be)?read|tbr|wishlist|tobuy",
    State.READ: r"read(butunowned)?|finished",
}
# A whole name must fit, so "abandoned-places" and "unfinished-series" are only topics.
NAMES = {
    state: re.compile(rf"\d*(books?)?i?({name})(books?|pile|shelf|it)?(in)?\d*") for state, name in MEANINGS.items()
}
DNF = re.compile(r"(?i)(?<![a-z])dnf(?![a-z])")


def meaning(name: str) -> State | None:
    key = header_key(name)
    return (
        State.ABANDONED if DNF.search(name) else next((s for s, names in NAMES.items() if names.fullmatch(key)), None)
    )


def named_shelves(cells: pd.Series) -> pd.Series:
    """The meaning of each cell's shelves, which are separated by commas; of several, the first in MEANINGS."""

    def foremost(cell: str) -> str | None:
        meant = set(map(meaning, cell.split(",")))
        return next((state.value for state in MEANINGS if state in meant), None)

    return map_distinct(cells, foremost)


def shelves_of(sheet: Sheet, named: pd.Series) -> pd.Series:
    """Complete the `named` shelves from each row's dates and rating, and from a "dnf" among its `tags`."""
    evident = pd.Series(State.WANTS.value, sheet.rows.index, dtype="str").case_when(
        [
            (sheet["finished"].notna(), State.READ.value),
            (sheet["stopped"].notna(), State.ABANDONED.value),
            (sheet.numbers("rating") > 0, State.READ.value),
            (sheet["started"].notna(), State.READING.value),
        ]
    )
    if own := sheet["shelf"][named.isna()].dropna().unique().tolist():
        sheet.report.assumed.append(f"that dates and ratings tell which books on {', '.join(map(repr, own))} were read")
    given_up = (named_shelves(sheet["tags"]) == State.ABANDONED) & ~named.isin([State.WANTS, State.READING])
    return named.fillna(evident).mask(given_up, State.ABANDONED.value)


def stated_shelves(sheet: Sheet) -> pd.Series:
    reject_cut_short(sheet, "shelf")
    return shelves_of(sheet, named_shelves(sheet["shelf"]))


def reject_cut_short(sheet: Sheet, shelf_column: str) -> None:
    sheet.reject(sheet[shelf_column].isna() & sheet["added"].isna(), "no shelf and no date; the row may be cut short")
