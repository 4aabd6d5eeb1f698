"""Books as a Finder compares them."""

from dataclasses import dataclass, replace

import pandas as pd

from booklook_loaders.names import Name, parse_names
from booklook_loaders.titles import Title, parse_titles


@dataclass(frozen=True, eq=False)
class Work:
    id: str
    title: Title
    original_title: Title | None
    authors: tuple[Name, ...]
    year: int | None
    identifiers: tuple[str, ...]  # of its editions, the most trusted first


def describe_works(books: pd.DataFrame) -> list[Work]:
    """`books` has the columns of a Catalogue's, with `authors` and `identifiers` as sequences."""
    names = parse_names(name for authors in books["authors"] for name in authors)
    titles = parse_titles(books["title"], books["series"], books["number"])
    retitled = books[books["original_title"].notna()]
    parsed = parse_titles(retitled["original_title"], retitled["series"], retitled["number"])
    originals = dict(zip(retitled.index, parsed, strict=True))
    columns = (books[name].tolist() for name in ("book", "authors", "year", "identifiers"))
    return [
        Work(
            book,
            title,
            _as_other_name(originals.get(row), title),
            tuple(names[name] for name in authors if names[name]),
            None if pd.isna(year) else year,
            tuple(identifiers),
        )
        for row, title, book, authors, year, identifiers in zip(books.index, titles, *columns, strict=True)
    ]


def _as_other_name(original: Title | None, title: Title) -> Title | None:
    """An anthology, an adaptation or one volume often gives another work's title as its original one."""
    if original is None or (original.whole in title.whole and original.whole != title.main):
        return None
    is_numbered = title.is_numbered or original.is_numbered
    return replace(original, kinds=title.kinds, volume=title.volume, is_numbered=is_numbered, unit=title.unit)
