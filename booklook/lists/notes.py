"""Say why a list is shorter than was hoped, and what would lengthen it."""

import numpy as np
import pandas as pd

from booklook.errors import BookLookError
from booklook.lists.filters import NO_FILTERS, Filters
from booklook.lists.ranker import disappoints
from booklook.models.candidates import Shortlist
from booklook.progress import note
from booklook.snapshot import Queries, Snapshot
from booklook.text import bare_titles
from booklook_loaders.columns import is_among
from booklook_loaders.shelves import State

BOOKS_NAMED = 3


def note_short_list(filters: Filters, found: int, top: int, *, variety: bool) -> None:
    if filters.among is not None and found < min(top, named := len(filters.among)):
        note(f"Of the {named:,} books named, {named - found:,} are shelved already, or {_left_out(variety)}.")
    elif filters.among is None and filters != NO_FILTERS and found < top:
        note(f"Books to offer: {found:,}. The rest are shelved already, or {_left_out(variety)}. Try fewer filters.")


def note_pile(snapshot: Snapshot, queries: Queries, ranked: Shortlist, top: int, *, variety: bool) -> None:
    """`ranked` is all of one reader's pile that may be offered, of which they will see the `top`."""
    pile = queries.histories.books[queries.histories.are(State.WANTS)]
    if not len(pile):
        raise BookLookError("The to-read pile is empty. Leave out --from, or `booklook import` shelves that have one.")
    if len(missing := np.setdiff1d(pile, ranked.pairs.books)):
        note(f"Shelved in part or in another edition, or {_left_out(variety)}: {_some(snapshot, missing)}.")
    if len(worst := ranked.pairs.books[top:][disappoints(ranked.scores[top:])][::-1]):
        note(f"Likely disappointments further down, which a larger --top shows: {_some(snapshot, worst)}.")


def note_empty_lists(queries: Queries, lists: pd.DataFrame) -> None:
    if len(without := queries.ids[~is_among(queries.ids, lists["reader"])]):
        note(f"Readers for whom the filters and rules leave no book: {len(without):,}, such as {without[0]!r}.")


def _left_out(variety: bool) -> str:
    return "left out by a filter" + (" or by the series and author rules, which --no-variety lifts" if variety else "")


def _some(snapshot: Snapshot, books: np.ndarray) -> str:
    first = snapshot.books.iloc[books[:BOOKS_NAMED]]
    names = "; ".join(bare_titles(first["title"]).fillna("book " + first["book"]))
    return names if len(books) == len(first) else f"{names}; and {len(books) - len(first):,} more"
