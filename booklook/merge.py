"""What a library holds after a load: the stored Catalogue with the incoming one laid over it."""

from dataclasses import replace

import pandas as pd

from booklook.errors import BookLookError
from booklook.progress import note
from booklook_loaders import isbn_ids
from booklook_loaders.catalogue import Catalogue, table
from booklook_loaders.columns import is_among, look_up
from booklook_loaders.report import counted
from booklook_loaders.scale import Scale
from booklook_loaders.shelves import settle

FEWEST_TO_SHOW_A_SCALE = 100


def check_sources(stored: Catalogue, incoming: Catalogue) -> None:
    """Refuse to let one source's reader or book silently become another's."""
    for kind, ours, theirs in (
        ("reader", _reader_sources(stored), _reader_sources(incoming)),
        ("book", _book_sources(stored), _book_sources(incoming)),
    ):
        shared = theirs.merge(ours, on="id", suffixes=("", "_stored")).dropna()
        if len(clashes := shared[shared["source"] != shared["source_stored"]]):
            first = clashes.iloc[0]
            raise BookLookError(
                f"{clashes['id'].nunique():,} {kind} ids of this {first['source']} data, such as {first['id']!r}, are "
                f"already in the library from {first['source_stored']} data. Add --prefix TEXT to keep them apart, "
                "or --same-ids if they are the same."
            )


def check_guessed_scale(library_scale: Scale | None, incoming: Catalogue) -> None:
    """A few ratings of 5 or less may be low ones on the library's own scale, and hates must not become loves."""
    if not (library_scale and incoming.scale) or incoming.scale.top >= library_scale.top:
        return
    if incoming.ratings["rating"].count() < FEWEST_TO_SHOW_A_SCALE:
        raise BookLookError(
            f"These ratings could be on a scale of {incoming.scale}, or low ones on the library's {library_scale}. "
            f"Say which with --scale {incoming.scale} or --scale {library_scale}."
        )


def merge(stored: Catalogue, incoming: Catalogue) -> Catalogue:
    """Nothing stored is lost: a detail changes only for a new value, and a rating only as `settle` decides."""
    incoming, joined = isbn_ids.join_by_isbn(on_scale(_with_stored_ids(incoming, stored), stored.scale), stored)
    if joined:
        note(f"Merged {isbn_ids.MERGED}: {joined:,}")
    recredited = is_among(stored.authors["book"], incoming.authors["book"])

    def both(name: str) -> pd.DataFrame:
        return pd.concat([getattr(stored, name), getattr(incoming, name)], ignore_index=True)

    ratings = settle(both("ratings"))
    if outranked := len(incoming.ratings) - (ratings.index >= len(stored.ratings)).sum():
        note(f"Kept the library's newer or stronger record in place of {counted(outranked, 'row')}.")
    return Catalogue(
        scale=incoming.scale or stored.scale,
        ratings=table("ratings", ratings),
        readers=_updated("readers", both("readers"), key="reader", fixed="source"),
        books=_updated("books", both("books"), key="book", fixed="source"),
        editions=_updated("editions", both("editions"), key="edition", fixed="book"),
        authors=table("authors", pd.concat([stored.authors[~recredited], incoming.authors])),
        tags=table("tags", both("tags").drop_duplicates()),
        friends=table("friends", both("friends").drop_duplicates()),
    )


def _updated(name: str, rows: pd.DataFrame, key: str, fixed: str) -> pd.DataFrame:
    """One row to a key, with the last known value of each column, but the first of `fixed`."""
    versions = rows.groupby(key, sort=False)
    return table(name, versions.last().assign(**{fixed: versions[fixed].first()}).reset_index())


def on_scale(catalogue: Catalogue, scale: Scale | None) -> Catalogue:
    if scale is None or catalogue.scale is None:
        return catalogue
    ratio = scale.top / catalogue.scale.top
    ratings = catalogue.ratings["rating"]
    converted = ratings if ratio == 1 else (ratings * ratio).round(6)
    # The scale widens to hold what arrives: 1 of 10 is 0.5 of 5.
    widened = Scale(min(scale.low, round(catalogue.scale.low * ratio, 6)), scale.top)
    return replace(catalogue, scale=widened, ratings=catalogue.ratings.assign(rating=converted))


def _with_stored_ids(incoming: Catalogue, stored: Catalogue) -> Catalogue:
    """An id never changes its meaning, so a new work that shares an edition with a stored one is that one."""
    shared = _works_by_id(incoming).merge(_works_by_id(stored), on="id", suffixes=("", "_stored"))
    renamed = shared[~is_among(shared["book"], stored.books["book"])].drop_duplicates("book")

    def pointed(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.assign(book=look_up(rows["book"], renamed["book"], renamed["book_stored"]).fillna(rows["book"]))

    def others(rows: pd.DataFrame) -> pd.DataFrame:
        return rows[~is_among(rows["book"], renamed["book"])]

    editions = pointed(incoming.editions)
    names_another_book = is_among(editions["edition"], stored.books["book"]) & (editions["edition"] != editions["book"])
    return replace(
        incoming,
        ratings=pointed(incoming.ratings),
        tags=pointed(incoming.tags),
        editions=editions[~names_another_book],
        books=others(incoming.books),
        authors=others(incoming.authors),
    )


def _works_by_id(catalogue: Catalogue) -> pd.DataFrame:
    """Every id that names a work: its own, and its editions'."""
    own = catalogue.books[["book"]].assign(id=catalogue.books["book"])
    return pd.concat([own, catalogue.editions[["book", "edition"]].rename(columns={"edition": "id"})])


def _book_sources(catalogue: Catalogue) -> pd.DataFrame:
    return _works_by_id(catalogue).merge(catalogue.books[["book", "source"]], on="book")[["id", "source"]]


def _reader_sources(catalogue: Catalogue) -> pd.DataFrame:
    return catalogue.readers[["reader", "source"]].rename(columns={"reader": "id"})
