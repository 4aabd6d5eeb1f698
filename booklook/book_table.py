"""What a Snapshot knows about its books, with names turned into codes."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.ids import positions
from booklook_loaders.works import work_keys

Names = dict[str, pd.Index]  # for `tag` and each coded column, what its codes stand for


def book_table(
    books: pd.DataFrame, authors: pd.DataFrame, tags: pd.DataFrame, known: Names
) -> tuple[pd.DataFrame, sp.csr_array, Names]:
    """A Catalogue's books in order of id, their tags, and every name. The `known` names keep their codes."""
    books = books.sort_values("book", ignore_index=True)
    credits = authors.sort_values(["position", "author"]).drop_duplicates("book")
    first_authors = pd.Series(credits["author"].array.take(positions(books["book"], credits["book"]), allow_fill=True))
    tags = tags.assign(row=positions(tags["book"], books["book"])).query("row >= 0").sort_values("tag")
    texts = {
        "author": first_authors,
        "work": work_keys(books["title"], first_authors, books["number"]),
        "tag": tags["tag"],
        **{kind: books[kind] for kind in ("publisher", "series", "source")},
    }
    codes, names = {}, {}
    for kind, text in texts.items():
        codes[kind], names[kind] = _encode(text, known.get(kind, pd.Index([], dtype="str")))
    cells = tags["row"].to_numpy(), codes.pop("tag")
    tagged = sp.csr_array((np.ones(len(tags), np.float32), cells), (len(books), len(names["tag"])))
    return books[["book", "title", "number"]].assign(year=books["year"].astype(float), **codes), tagged, names


def _encode(texts: pd.Series, known: pd.Index) -> tuple[np.ndarray, pd.Index]:
    codes, names = pd.factorize(pd.concat([pd.Series(known), texts.astype("str")]))
    return codes[len(known) :], names
