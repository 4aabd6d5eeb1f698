"""LibraryThing's tab-separated export. Its Book Id is its own, and not a Goodreads id."""

import pandas as pd

from booklook_loaders.columns import matches
from booklook_loaders.errors import InputError
from booklook_loaders.layout import Layout
from booklook_loaders.personal.service import Service
from booklook_loaders.personal.shelf_names import named_shelves, reject_cut_short, shelves_of
from booklook_loaders.sheet import Sheet
from booklook_loaders.shelves import State

LAYOUT = Layout(
    "shelves",
    {
        "entry": "bookid",
        "title": "title",
        "author": "primaryauthor",
        "isbn": "isbn",
        "isbn13": "isbns",
        "rating": "rating",
        "finished": "dateread",
        "started": "datestarted",
        "added": "entrydate",
        "collections": "collections",
        "tags": "tags",
        "review": "review",
    },
    needs="title author rating collections",
    mark="primary author",
    bare_tabs=True,
)


def shelves(sheet: Sheet) -> pd.Series:
    # A spreadsheet takes a review's lone quote for an opening one, and puts the next rows, notes and all, in its cell.
    if (swallowing := matches(sheet["review"], r"(\t[^\t]*){10}")).any():
        raise InputError(
            f"{sheet.name} line {swallowing.idxmax()} has other rows inside its review; import the original export"
        )
    # Nothing is quoted, so a tab or a line break in one cell moves all that follow.
    moved = matches(sheet["entry"], r"^[^0-9]+$") | matches(sheet["added"], r"^[^0-9]*\pL[^0-9]*$")
    sheet.reject(moved, "the cells are out of place; look for a stray tab or line break")
    reject_cut_short(sheet, "collections")
    named = named_shelves(sheet["collections"]).fillna(State.READ.value)
    left_on_the_pile = (named == State.WANTS) & sheet["finished"].notna()
    return shelves_of(sheet, named.mask(left_on_the_pile, State.READ.value))


SERVICE = Service("LibraryThing", LAYOUT, "primaryauthor sortcharacter", shelves, lambda cell: [cell])
