"""The tables that every loader gives and the graph stores."""

from dataclasses import dataclass

import pandas as pd

from booklook_loaders.scale import Scale

TIME = "datetime64[us, UTC]"
COLUMNS = {
    "ratings": {
        "reader": "str",
        "book": "str",
        "state": "str",
        "rating": "float64",
        "at": TIME,
        "review": "str",
        "via": "str",
    },
    "readers": {"reader": "str", "age": "Int64", "location": "str", "source": "str"},
    "books": {
        "book": "str",
        "title": "str",
        "year": "Int64",
        "publisher": "str",
        "description": "str",
        "series": "str",
        "number": "float64",
        "source": "str",
        "original_title": "str",
    },
    "authors": {"book": "str", "author": "str", "position": "Int64"},
    "tags": {"book": "str", "tag": "str"},
    "editions": {"edition": "str", "isbn": "str", "book": "str"},
    "friends": {"reader": "str", "friend": "str"},
}
# An export has these only when it has something to put in them.
OPTIONAL_COLUMNS = ("via", "original_title")
GOODREADS = "goodreads:"  # begins the id of an edition that Goodreads numbered
PERSONAL = "personal"  # the source of the readers and books that personal imports add


def table(name: str, rows: pd.DataFrame | None = None) -> pd.DataFrame:
    """`rows` with exactly the named table's columns and types; a column that it lacks is all missing."""
    rows = pd.DataFrame() if rows is None else rows.reset_index(drop=True)
    return pd.DataFrame(
        {
            column: rows[column].astype(kind) if column in rows else pd.Series(index=rows.index, dtype=kind)
            for column, kind in COLUMNS[name].items()
        }
    )


@dataclass(frozen=True)
class Catalogue:
    """A library as tables, each shaped by `table`.

    `readers` and `books` hold, once each, every id that another table names. `ratings` has one row a pair, and names
    works, never editions. What is unknown is missing, never an empty string.
    """

    scale: Scale | None  # None when nothing is rated
    ratings: pd.DataFrame
    readers: pd.DataFrame
    books: pd.DataFrame
    authors: pd.DataFrame
    tags: pd.DataFrame
    editions: pd.DataFrame
    friends: pd.DataFrame
