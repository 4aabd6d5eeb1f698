"""The steps that every format shares, from its Draft to a Catalogue."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd

from booklook_loaders.authors import unify_spellings
from booklook_loaders.catalogue import COLUMNS, Catalogue, table
from booklook_loaders.columns import is_among
from booklook_loaders.format import Draft
from booklook_loaders.report import Report
from booklook_loaders.shelves import settle

ID_COLUMNS = ("reader", "friend", "book", "edition")


def assemble(draft: Draft, source: str, report: Report) -> Catalogue:
    """Shape the tables, merge what they repeat, and list every reader and book that they name."""
    tables = {name: table(name, draft.tables.get(name)) for name in COLUMNS}

    named_readers = [tables["ratings"]["reader"], tables["friends"]["reader"], tables["friends"]["friend"]]
    named_books = [tables[name]["book"] for name in ("ratings", "authors", "tags", "editions")]
    with ThreadPoolExecutor() as beside:  # mostly Arrow's work, which frees the interpreter
        readers = beside.submit(_completed, "readers", "reader", tables["readers"], named_readers, source)
        books = beside.submit(_completed, "books", "book", tables["books"], named_books, source)
        ratings = settle(tables["ratings"]).reset_index(drop=True)
    report.note_merged("repeated rows for one reader and book", len(tables["ratings"]) - len(ratings))
    friends = tables["friends"].drop_duplicates(ignore_index=True)
    report.note_merged("repeated friendships", len(tables["friends"]) - len(friends))
    return Catalogue(
        scale=draft.scale,
        ratings=ratings,
        readers=readers.result(),
        books=books.result(),
        authors=tables["authors"],
        tags=tables["tags"].drop_duplicates(ignore_index=True),
        editions=tables["editions"],
        friends=friends,
    )


def tidy_authors(authors: pd.DataFrame, report: Report) -> pd.DataFrame:
    """Give each author one spelling, and number each book's authors from 0 in the order given."""
    authors = table("authors", authors)
    names = unify_spellings(authors["author"])
    report.note_merged("other spellings of an author's name", authors["author"].nunique() - names.nunique())
    authors = authors.assign(author=names).drop_duplicates(["book", "author"])
    return authors.assign(position=authors.groupby("book", sort=False).cumcount())


def with_prefix(catalogue: Catalogue, prefix: str) -> Catalogue:
    if not prefix:
        return catalogue
    prefixed = {}
    for name in COLUMNS:
        rows = getattr(catalogue, name)
        prefixed[name] = rows.assign(**{column: prefix + rows[column] for column in ID_COLUMNS if column in rows})
    return replace(catalogue, **prefixed)


def _completed(name: str, column: str, described: pd.DataFrame, named: list[pd.Series], source: str) -> pd.DataFrame:
    """`described`, and a bare row for each id that is only named elsewhere."""
    ids = pd.Series(pd.concat(named, ignore_index=True).unique(), name=column)
    bare = table(name, ids[~is_among(ids, described[column])].to_frame())
    rows = pd.concat([described, bare], ignore_index=True)
    return rows.assign(source=rows["source"].fillna(source))
