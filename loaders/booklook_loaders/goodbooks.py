"""goodbooks-10k: ratings, to-read piles, and Goodreads shelves as tags."""

from collections.abc import Mapping

import pandas as pd

from booklook_loaders.authors import author_rows, split_at_commas
from booklook_loaders.catalogue import GOODREADS
from booklook_loaders.columns import look_up, replace
from booklook_loaders.format import Draft, Format
from booklook_loaders.generic import read_editions, read_years
from booklook_loaders.layout import Layout
from booklook_loaders.ratings import read_ratings
from booklook_loaders.scale import Scale
from booklook_loaders.series import series_in
from booklook_loaders.sheet import Sheet
from booklook_loaders.shelves import State
from booklook_loaders.tags import clean_shelf_names, strongest_tags
from booklook_loaders.volumes import BRACKETS

SCALE = Scale(1.0, 5.0)

# Only this file gives the format away: the ratings have the headers of many a generic file.
BOOKS = Layout(
    "books",
    {
        "book": "bookid",
        "goodreads": "goodreadsbookid",
        "title": "title",
        "original_title": "originaltitle",
        "author": "authors",
        "year": "originalpublicationyear",
        "isbn": "isbn",  # the isbn13 column was rounded when it was stored as a float
    },
    needs="book goodreads title author year",
    names="books",
    mark="goodreads_book_id",
)
RATINGS = Layout("ratings", {"reader": "userid", "book": "bookid", "rating": "rating"}, "reader book rating", "ratings")
TO_READ = Layout("to_read", {"reader": "userid", "book": "bookid"}, "reader book", "to_read")
SHELVES = Layout("tags", {"shelf": "tagid", "name": "tagname"}, "shelf name", "tags")
SHELVINGS = Layout(
    "book_tags",
    {"goodreads": "goodreadsbookid", "shelf": "tagid", "count": "count"},
    "goodreads shelf count",
    "book_tags",
)


def read(sheets: Mapping[str, Sheet], scale: Scale | None) -> Draft:
    books = sheets["books"]
    books.require("book")
    books.keep_first("book")
    titles = books.text("title")
    originals = books.text("original_title")
    originals = originals.mask(originals == replace(titles, BRACKETS).str.strip())
    draft = Draft()
    draft.tables = {
        "books": series_in(titles).assign(
            book=books["book"], title=titles, original_title=originals, year=read_years(books)
        ),
        "authors": author_rows(books["book"], books.text("author"), split_at_commas),
        "editions": pd.concat([read_editions(books), _goodreads_editions(books)]),
    }

    shelved = []
    if "ratings" in sheets:
        ratings, draft.scale = read_ratings(sheets["ratings"], scale or SCALE)
        shelved.append(ratings)
    if to_read := sheets.get("to_read"):
        to_read.require("reader", "book")
        shelved.append(to_read.rows.assign(state=State.WANTS.value))
    if shelved:
        draft.tables["ratings"] = pd.concat(shelved)

    if "tags" in sheets and "book_tags" in sheets:
        draft.tables["tags"] = _read_tags(books, sheets["tags"], sheets["book_tags"], draft.tables["authors"]["author"])
    elif half := sheets.get("tags") or sheets.get("book_tags"):
        books.report.unused.append(f"{half.name} (tags need both tags.csv and book_tags.csv)")
    return draft


def _goodreads_editions(books: Sheet) -> pd.DataFrame:
    """Goodreads' own ids, by which a reader's export names its books."""
    editions = pd.DataFrame({"edition": GOODREADS + books["goodreads"], "book": books["book"]})
    return editions.dropna().drop_duplicates("edition")


def _read_tags(books: Sheet, shelves: Sheet, shelvings: Sheet, authors: pd.Series) -> pd.DataFrame:
    shelvings.require("goodreads", "shelf")
    tags = clean_shelf_names(shelves.text("name"), authors)
    votes = pd.DataFrame(
        {
            "book": look_up(shelvings["goodreads"], books["goodreads"], books["book"]),
            "tag": look_up(shelvings["shelf"], shelves["shelf"], tags),
            "count": shelvings.numbers("count"),
        }
    )
    return strongest_tags(votes.dropna())


FORMAT = Format("goodbooks", (BOOKS, RATINGS, TO_READ, SHELVES, SHELVINGS), read)
