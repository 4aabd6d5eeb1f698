"""Anyone's own files: ratings, books, readers and friends, under the usual column names."""

import re
from collections.abc import Mapping
from datetime import date

import numpy as np
import pandas as pd

from booklook_loaders import isbn
from booklook_loaders.authors import author_rows
from booklook_loaders.columns import map_distinct
from booklook_loaders.format import Draft, Format
from booklook_loaders.layout import Layout
from booklook_loaders.ratings import read_ratings
from booklook_loaders.scale import Scale
from booklook_loaders.series import series_in
from booklook_loaders.sheet import Sheet

READER = "reader readerid userid user memberid member patronid patron customerid customer username"
BOOK_ID = "book bookid itemid item workid productid movieid"
ISBN = "isbn isbn13 isbn10"
BOOK = f"{BOOK_ID} {ISBN} asin"
RATING = "rating bookrating myrating userrating ratings stars score"
FRIEND = "friend friendid trustee follows"
ABOUT_A_BOOK = {
    "title": "title booktitle",
    "author": "author authors bookauthor",
    "year": "year publicationyear yearofpublication yearpublished originalpublicationyear",
    "publisher": "publisher",
    "isbn": ISBN,
    "series": "series",
    "number": "number seriesnumber volume",
    "tags": "tags tag genres genre",
    "description": "description summary",
}
ABOUT_A_READING = {
    "rating": RATING,
    "state": "state shelf",
    "at": "at timestamp date datetime time ratedat dateread createdat",
    "review": "review reviewtext",
}

RATINGS = Layout(
    "ratings",
    {
        "reader": READER,
        "book": BOOK,
        **ABOUT_A_READING,
        "title": ABOUT_A_BOOK["title"],
        "author": ABOUT_A_BOOK["author"],
    },
    needs="reader book rating|state",
    names="ratings",
)
BOOKS = Layout(
    "books",
    {"book": f"{BOOK_ID} id {ISBN} asin", **ABOUT_A_BOOK},
    needs="book",
    names="books",
    unless=f"{READER} {RATING} reviewerid",
)
READERS = Layout(
    "readers",
    {"reader": f"{READER} id", "age": "age", "location": "location"},
    needs="reader",
    names="readers users",
    unless=f"{BOOK} {RATING}",
)
FRIENDS = Layout(
    "friends", {"reader": f"{READER} trustor truster", "friend": FRIEND}, needs="reader friend", names="friends"
)

AGES = range(1, 121)
YEARS = range(-3000, date.today().year + 3)


def read(sheets: Mapping[str, Sheet], scale: Scale | None) -> Draft:
    draft = Draft()
    if ratings := sheets.get("ratings"):
        draft.tables["ratings"], draft.scale = read_ratings(ratings, scale)
    if books := sheets.get("books"):
        draft.tables |= read_books(books)
    elif ratings and ("title" in ratings or "author" in ratings):
        described = ratings.rows.filter(["book", "title", "author"]).dropna(thresh=2).drop_duplicates("book")
        draft.tables |= read_books(Sheet(ratings.name, described, ratings.report))
    if readers := sheets.get("readers"):
        readers.require("reader")
        readers.keep_first("reader")
        ages, locations = readers.whole_numbers("age", AGES), readers.text("location")
        draft.tables["readers"] = readers.rows.assign(age=ages, location=locations)
    if friends := sheets.get("friends"):
        draft.tables["friends"] = read_friends(friends)
    return draft


def read_friends(sheet: Sheet) -> pd.DataFrame:
    sheet.require("reader", "friend")
    sheet.reject(sheet["reader"] == sheet["friend"], "a reader cannot be their own friend")
    return sheet.rows


def read_years(sheet: Sheet, plausible: range = YEARS) -> pd.Series:
    """Years of publication. There was no year 0: catalogues write it for one that they don't know."""
    return sheet.whole_numbers("year", plausible).replace(0, pd.NA)


def read_editions(sheet: Sheet) -> pd.DataFrame:
    """An edition for each book with an ISBN, under the book's own id."""
    isbns = map_distinct(sheet["isbn"], isbn.restore)
    sheet.note_cleared(isbns.isna() & sheet["isbn"].notna(), "not an ISBN")
    return pd.DataFrame({"edition": sheet["book"], "isbn": isbns, "book": sheet["book"]}).dropna()


def tag_rows(books: pd.Series, cells: pd.Series) -> pd.DataFrame:
    rows = pd.DataFrame({"book": books, "tag": map_distinct(cells, _split_tags, "object")})
    return rows.explode("tag").dropna()


def read_books(sheet: Sheet) -> dict[str, pd.DataFrame]:
    sheet.require("book")
    sheet.keep_first("book")
    books = sheet.rows[["book"]].assign(
        **{column: sheet.text(column) for column in ("title", "publisher", "description", "series")},
        year=read_years(sheet),
        number=sheet.numbers("number"),
    )
    sheet.note_cleared(np.isinf(books["number"]), "the number in the series is not a number")
    books["number"] = books["number"].replace([np.inf, -np.inf], np.nan)
    if "series" not in sheet:
        titled = series_in(books["title"])
        books = books.assign(series=titled["series"], number=books["number"].fillna(titled["number"]))
    return {
        "books": books,
        "authors": author_rows(sheet["book"], sheet.text("author")),
        "tags": tag_rows(sheet["book"], sheet.text("tags")),
        "editions": read_editions(sheet),
    }


def _split_tags(cell: str) -> list[str]:
    """A comma separates tags only in a cell with no plainer separator."""
    return [tag.strip() for tag in re.split("[|;]" if re.search("[|;]", cell) else ",", cell) if tag.strip()]


FORMAT = Format("generic", (RATINGS, FRIENDS, BOOKS, READERS), read)
