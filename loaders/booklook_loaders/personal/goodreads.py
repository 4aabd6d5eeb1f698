"""Goodreads' library export, which has had 31, 24 and 23 columns."""

import pandas as pd

from booklook_loaders.columns import matches
from booklook_loaders.errors import InputError
from booklook_loaders.layout import Layout
from booklook_loaders.personal.service import Service
from booklook_loaders.personal.shelf_names import named_shelves, shelves_of, stated_shelves
from booklook_loaders.sheet import Sheet
from booklook_loaders.shelves import State

LAYOUT = Layout(
    "shelves",
    {
        "goodreads": "bookid",
        "title": "title",
        "author": "author authorlf",  # the additional authors are mostly translators and illustrators
        "isbn": "isbn",
        "isbn13": "isbn13",
        "rating": "myrating",
        "year": "originalpublicationyear",
        "finished": "dateread",
        "added": "dateadded",
        "shelf": "exclusiveshelf",
        "tags": "bookshelves",
        "review": "myreview",
    },
    needs="title author rating shelf|tags",
    mark="exclusive shelf",
)

# With no header, the columns are known by their order, so the first row must have the shape of one.
CELL = r'(?:"(?:[^"]|"")*"|(?!")(?:(?!(?P=sep)).)*)'
DATE = r"(?:\d[\d/.: -]{4,})?"
SHAPES = {
    **dict.fromkeys(["title", "author", "inverted", "others", "isbn", "isbn13"], CELL),
    "rating": r"[0-5](?:\.0)?",
    "average": r"\d(?:[.,]\d+)?",
    **dict.fromkeys(["publisher", "binding"], CELL),
    **dict.fromkeys(["pages", "printed", "year"], r"(?:-?\d+(?:\.0)?)?"),
    **dict.fromkeys(["finished", "added"], DATE),
    **dict.fromkeys(["tags", "positions"], CELL),
    "shelf": r"[^\W\d][\w-]*",
}
LAST_COLUMNS = ["review", "spoiler", *(f"unused {number}" for number in range(10))]


def _headerless(*, without: str = "") -> Layout:
    shapes = {column: shape for column, shape in SHAPES.items() if column != without}
    cells = (CELL if shape == CELL else f'"?{shape}"?' for shape in shapes.values())
    row = r'"?\d+"?(?P<sep>[,;\t])' + "(?P=sep)".join(cells) + r"(?:(?P=sep).*)?"
    return Layout("shelves", dict.fromkeys(["goodreads", *shapes, *LAST_COLUMNS], ""), row=row, mark=LAYOUT.mark)


def shelves(sheet: Sheet) -> pd.Series:
    # Were the review's column deleted from a file with no header, private notes could take its place.
    if (sheet["spoiler"].notna() & ~matches(sheet["spoiler"], "(?i)^(true|false)$")).any():
        raise InputError(f"{sheet.name} has no header, and its columns have moved; put the header back")
    if "shelf" not in sheet:  # the other shelves repeat the exclusive one, unless that is "read"
        return shelves_of(sheet, named_shelves(sheet["tags"]).fillna(State.READ.value))
    return stated_shelves(sheet)


SERVICE = Service(
    "Goodreads",
    LAYOUT,
    signs="exclusiveshelf bookshelves bookshelveswithpositions authorlf",
    shelves=shelves,
    split_authors=lambda cell: [cell],
    headerless=(_headerless(), _headerless(without="average")),
)
