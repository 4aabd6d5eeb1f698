"""A Catalogue as the rows of the graph's nodes and relationships. Both writers take these."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from booklook.errors import BookLookError
from booklook.text import search_text
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.columns import look_up
from booklook_loaders.shelves import State

Elements = dict[str, pd.DataFrame]

RELATIONSHIP_TYPES = {state.value: state.name for state in State} | {State.ABANDONED.value: State.HATES.name}
LONGEST_KEY = 1000  # characters; Neo4j cannot index more than 8 kB
KEYS = {
    "readers": "id",
    "books": "id",
    "editions": "id",
    "wrote": "author",
    "in_series": "series",
    "tagged": "tag",
}


def elements(catalogue: Catalogue) -> Elements:
    """The tables come in an order that they can be written in."""
    books = catalogue.books
    in_series = books["series"].notna()
    return {
        "readers": catalogue.readers.rename(columns={"reader": "id"}),
        "books": books.drop(columns="series")
        .rename(columns={"book": "id"})
        .assign(number=books["number"].mask(in_series), search=_search_texts(catalogue)),
        "editions": catalogue.editions.rename(columns={"edition": "id"}),
        "wrote": catalogue.authors,
        "in_series": books.loc[in_series, ["book", "series", "number"]],
        "tagged": catalogue.tags,
        "friends": catalogue.friends,
        "shelves": _shelves(catalogue.ratings),
    }


def check_keys(tables: Elements) -> None:
    for name, column in KEYS.items():
        keys = tables[name][column]
        if len(too_long := keys[keys.str.len() > LONGEST_KEY]):
            raise BookLookError(
                f"Ids and names can have {LONGEST_KEY:,} characters, and {too_long.iloc[0][:40]!r}... is longer. "
                "Shorten it and load again."
            )


def _search_texts(catalogue: Catalogue) -> pd.Series:
    books, credits = catalogue.books, catalogue.authors.sort_values("position", kind="stable")
    # One thread keeps each book's authors in order.
    written = pa.table(credits[["book", "author"]]).group_by("book", use_threads=False).aggregate([("author", "list")])
    bylines = pc.binary_join(written["author_list"], pa.scalar(" ", pa.large_string()))
    return search_text(books["title"], look_up(books["book"], written["book"].to_pandas(), bylines.to_pandas()))


def _shelves(ratings: pd.DataFrame) -> pd.DataFrame:
    states = ratings["state"].astype("category")
    dated = ratings["at"].dropna()
    times = np.datetime_as_string(dated.dt.tz_localize(None).to_numpy(), timezone="UTC")
    return ratings.drop(columns="state").assign(
        type=pd.array([RELATIONSHIP_TYPES[state] for state in states.cat.categories], dtype="str")[states.cat.codes],
        at=pd.Series(times, dated.index, dtype="str"),
        abandoned=pd.Series(True, ratings.index[states == State.ABANDONED], dtype="boolean"),
    )
