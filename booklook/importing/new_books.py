"""The books that an import adds to a library."""

import hashlib
from collections import defaultdict

import pandas as pd

from booklook.importing.candidates import IMPORTED, Candidates
from booklook_loaders.catalogue import GOODREADS, PERSONAL
from booklook_loaders.columns import look_up
from booklook_loaders.names import Name, parse_names, same_person
from booklook_loaders.titles import series_keys
from booklook_loaders.works import work_keys

ID_BYTES = 6


def new_ids(books: pd.DataFrame) -> pd.Series:
    """Ids that depend on the book alone, so that every import, into any library, arrives at the same."""
    first_authors = pd.Series([next(iter(names), None) for names in books["authors"]], books.index, dtype="str")
    first_identifiers = pd.Series([next(iter(own), "") for own in books["identifiers"]], books.index, dtype="str")
    keys = work_keys(books["title"], first_authors, books["number"]).astype("str") + "|" + series_keys(books["series"])
    keys = keys.fillna(books["title"] + "|" + first_authors.fillna("") + "|" + first_identifiers)
    digests = [hashlib.blake2b(key.encode(), digest_size=ID_BYTES).hexdigest() for key in keys.tolist()]
    return IMPORTED + pd.Series(digests, books.index, dtype="str")


def describe_new_books(rows: pd.DataFrame, known: Candidates) -> dict[str, pd.DataFrame]:
    """Authors and series are spelled as the library spells them, which is what ties a new book to its kin."""
    books = rows.drop_duplicates("book")
    authors = books[["book", "authors"]].explode("authors").dropna().astype("str").rename(columns={"authors": "author"})
    spellings = _author_spellings(authors["author"].tolist(), known.authors)
    authors = authors.assign(author=authors["author"].map(spellings)).drop_duplicates()
    series = pd.concat([known.books["series"], books["series"]]).dropna().drop_duplicates()
    return {
        "books": books.assign(
            series=look_up(series_keys(books["series"]), series_keys(series), series).where(books["series"].notna()),
            source=PERSONAL,
        ),
        "authors": authors.assign(position=authors.groupby("book").cumcount()),
        "editions": _editions(rows),
    }


def _author_spellings(new: list[str], known: list[str]) -> dict[str, str]:
    """With no title to confirm it, only punctuation and middle names may differ: J. Smith need not be John Smith."""
    names = parse_names([*known, *new])
    by_letters: dict[str, str] = {}
    by_ends: dict[Name, list[str]] = defaultdict(list)
    for spelling in known:
        by_letters.setdefault("".join(names[spelling]), spelling)
        by_ends[names[spelling][:1] + names[spelling][-1:]].append(spelling)

    def usual(spelling: str) -> str:
        if not (name := names[spelling]):
            return spelling
        alike = (other for other in by_ends[name[:1] + name[-1:]] if same_person(name, names[other]))
        return by_letters.setdefault("".join(name), next(alike, spelling))

    return {spelling: usual(spelling) for spelling in new}


def _editions(rows: pd.DataFrame) -> pd.DataFrame:
    """An ISBN is kept in its longer form only, as look-ups try both."""
    editions = [
        (IMPORTED + identifier, None if identifier.startswith(GOODREADS) else identifier, book)
        for book, identifiers in zip(rows["book"].tolist(), rows["identifiers"], strict=True)
        for identifier in identifiers
        if identifier.startswith(GOODREADS) or len(identifier) == 13
    ]
    return pd.DataFrame(editions, columns=["edition", "isbn", "book"]).drop_duplicates("edition")
