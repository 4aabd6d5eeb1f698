"""Ratings that name a known book by its ISBN, where the catalogue gave that book another id."""

from dataclasses import replace

import pandas as pd

from booklook_loaders import isbn
from booklook_loaders.catalogue import PERSONAL, Catalogue, table
from booklook_loaders.columns import is_among, look_up, map_distinct, matches
from booklook_loaders.shelves import settle

MERGED = "ids that are the ISBN of a known book"


def join_by_isbn(catalogue: Catalogue, known: Catalogue | None = None) -> tuple[Catalogue, int]:
    """Make each bare id that is the ISBN of just one work an edition of it, and count them.

    The works are those of `known`, whose own ids keep their meaning, or else the catalogue's own.
    """
    isbns = (known or catalogue).editions.dropna()
    # Where the ids are themselves ISBNs, another spelling is another id, as in any generic file.
    isbns = isbns[~matches(isbns["book"], rf"^(?i:{isbn.SHAPE})$")]
    if isbns.empty:
        return catalogue, 0
    books = catalogue.books
    taken = [catalogue.authors["book"], catalogue.tags["book"], catalogue.editions["book"]]
    taken += [known.books["book"], known.editions["edition"]] if known else []
    is_bare = books.drop(columns=["book", "source"]).isna().all(axis=1) & ~is_among(books["book"], pd.concat(taken))
    bare = books.loc[is_bare, "book"]
    spelled = pd.DataFrame({"edition": bare, "isbn": map_distinct(bare, _spellings, "object")}).explode("isbn")
    found = spelled.astype("str").merge(isbns[["isbn", "book"]], on="isbn").drop_duplicates(["edition", "book"])
    # A book that a reader imported gives way to the catalogue's own.
    works = (known or catalogue).books
    imported = is_among(found["book"], works.loc[works["source"] == PERSONAL, "book"])
    found = found[~(imported & is_among(found["edition"], found.loc[~imported, "edition"]))]
    found = found.drop_duplicates("edition", keep=False)
    if found.empty:
        return catalogue, 0

    ids = catalogue.ratings["book"]
    ratings = catalogue.ratings.assign(book=look_up(ids, found["edition"], found["book"]).fillna(ids))
    joined = replace(
        catalogue,
        ratings=table("ratings", settle(ratings)),
        books=table("books", books[~is_among(books["book"], found["edition"])]),
        editions=table("editions", pd.concat([catalogue.editions, found])),
    )
    return joined, len(found)


def _spellings(text: str) -> list[str]:
    return isbn.spellings(isbn.restore(text) or "")
