"""Book-Crossing, in its original files or Kaggle's. It is keyed by ISBN, so editions are merged into works."""

from collections.abc import Mapping

import ftfy
import pandas as pd

from booklook_loaders import isbn
from booklook_loaders.columns import look_up, matches, mend, missing_if_empty, replace
from booklook_loaders.entities import unescaped
from booklook_loaders.format import Draft, Format
from booklook_loaders.generic import YEARS, read_years
from booklook_loaders.layout import Layout
from booklook_loaders.ratings import read_ratings
from booklook_loaders.scale import Scale
from booklook_loaders.series import series_in
from booklook_loaders.sheet import Sheet
from booklook_loaders.works import work_keys

SCALE = Scale(1.0, 10.0)
AGES = range(5, 111)

RATINGS = Layout(
    "ratings",
    {"reader": "userid", "book": "isbn", "rating": "bookrating"},
    needs="reader book rating",
    names="bx-book-ratings ratings",
    mark="book-rating",
    backslashes=True,
)
BOOKS = Layout(
    "books",
    {
        "book": "isbn",
        "title": "booktitle",
        "author": "bookauthor",
        "year": "yearofpublication",
        "publisher": "publisher",
    },
    needs="book title author",
    names="bx-books books",
    mark="book-title",
    backslashes=True,
)
READERS = Layout(
    "readers",
    {"reader": "userid", "location": "location", "age": "age"},
    needs="reader location|age",
    names="bx-users users",
    mark="user-id",
    backslashes=True,
)


def read(sheets: Mapping[str, Sheet], scale: Scale | None) -> Draft:
    draft = Draft()
    described = pd.DataFrame(columns=["spelling", "edition", "book"], dtype="str")
    if readers := sheets.get("readers"):
        draft.tables["readers"] = _read_readers(readers)
    if books := sheets.get("books"):
        described = _read_editions(books)
        works = _merge(described)
        books.report.note_merged("further editions of a work", described["edition"].nunique() - len(works))
        draft.tables |= {"books": works, "authors": works[["book", "author"]].dropna()}

    spellings = described["spelling"]
    if sheet := sheets.get("ratings"):
        ratings, draft.scale = read_ratings(sheet, scale or SCALE)
        spellings = pd.concat([spellings, ratings["book"]], ignore_index=True)
    ids = pd.DataFrame({"spelling": spellings.unique()})
    ids["edition"] = _normalise(ids["spelling"])
    ids["book"] = look_up(ids["edition"], described["edition"], described["book"]).fillna(ids["edition"])
    respelled = ids[ids["spelling"] != ids["edition"]]
    if sheet:
        sheet.report.note_merged("other spellings of an ISBN", len(respelled))
        draft.tables["ratings"] = ratings.assign(book=look_up(ratings["book"], ids["spelling"], ids["book"]))
    draft.tables["editions"] = _edition_rows(described, respelled)
    return draft


def _merge(described: pd.DataFrame) -> pd.DataFrame:
    """One row for each work: what its first edition says, with gaps filled from the others, and the earliest year."""
    by_work = described.groupby("book", sort=False)
    return by_work.first().assign(year=by_work["year"].min()).reset_index()


def _edition_rows(described: pd.DataFrame, respelled: pd.DataFrame) -> pd.DataFrame:
    """Every id that must stay usable: each described ISBN, and each spelling that was changed."""
    rows = pd.concat([described.assign(spelling=described["edition"]), respelled], ignore_index=True)
    rows = rows.drop_duplicates("spelling")
    isbns = rows["edition"].where(matches(rows["edition"], f"^({isbn.SHAPE})$"))
    return rows[["book"]].assign(edition=rows["spelling"], isbn=isbns)


def _normalise(ids: pd.Series) -> pd.Series:
    """Each ISBN as an ISBN-10 where it has one. Anything malformed stays as it is."""
    return mend(ids, r"[^0-9X]|^.{11}", lambda text: min(isbn.spellings(text), key=len, default=text))


def _read_editions(sheet: Sheet) -> pd.DataFrame:
    """One row for each described ISBN, in their order. `book` is the lowest ISBN of its work."""
    sheet.require("book")
    sheet.keep_first("book")
    editions = pd.DataFrame({column: _repair(sheet.text(column)) for column in ("title", "author", "publisher")})
    editions = editions.assign(spelling=sheet["book"], edition=_normalise(sheet["book"]))
    editions = editions.assign(year=read_years(sheet, range(YEARS.stop))).sort_values(["edition", "spelling"])
    editions = editions.join(series_in(editions["title"]))
    keys = work_keys(editions["title"], editions["author"], editions["number"])
    works = look_up(keys, keys, editions["edition"]).where(keys.notna(), editions["edition"])
    # Two spellings of one ISBN are one book, whatever their titles say.
    return editions.assign(book=look_up(editions["edition"], editions["edition"], works))


def _read_readers(sheet: Sheet) -> pd.DataFrame:
    sheet.require("reader")
    sheet.keep_first("reader")
    # The sign-up form left "n/a", or nothing, for a town, region or country that was not given.
    places = mend(_repair(sheet.text("location")), r"n/a|^,|,\s*(,|$)|\n", _without_gaps)
    return sheet.rows.assign(age=sheet.whole_numbers("age", AGES), location=places)


def _without_gaps(location: str) -> str | None:
    parts = (part.strip() for part in location.split(","))
    return ", ".join(part for part in parts if part.strip('\\"() ') not in ("", "n/a")) or None


def _repair(texts: pd.Series) -> pd.Series:
    """Undo what the crawl did to text: HTML entities, stray backslashes, and UTF-8 read as Latin-1 once or twice."""
    # The second misreading turned the byte between these two letters into a question mark.
    texts = replace(texts, r"Ã\?Â", "Ã")
    texts = unescaped(texts)
    texts = mend(texts, r"[ÂÃÅâ]", ftfy.fix_encoding)
    return missing_if_empty(replace(texts, r'\\(")|\\', r"\1").str.strip())


FORMAT = Format("book-crossing", (RATINGS, BOOKS, READERS), read)
