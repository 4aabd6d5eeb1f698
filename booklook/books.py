"""Find books by what a person types.

To a `viewer`, a book that is hidden from them does not exist.
"""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from booklook.errors import BookLookError, NotFoundError
from booklook.graph.runner import Graph
from booklook.progress import note
from booklook.text import TITLE_END, bare_titles, fold, fold_one
from booklook.visibility import UNRESTRICTED, Viewer
from booklook_loaders.isbn import spellings

ID_PREFIX = "id:"
MATCHES_CONSIDERED = 50
MATCHES_LISTED = 6
FAR_BETTER_KNOWN = 5  # times as many ratings


@dataclass(frozen=True)
class Book:
    book: str
    title: str | None
    year: int | None
    number: float | None  # within its series
    authors: list[str]
    loves: int
    hates: int
    circle_only: bool = False  # `loves` and `hates` count only the viewer and their mutual friends

    @property
    def name(self) -> str:
        return self.title or f"book {self.book}"

    @property
    def byline(self) -> str:
        return ", ".join(self.authors)

    @property
    def ratings(self) -> int:
        return self.loves + self.hates

    def as_dict(self) -> dict[str, Any]:
        return {
            "book": self.book,
            "title": self.title,
            "author": self.byline or None,
            "year": self.year,
            "loves": self.loves,
            "hates": self.hates,
        }

    def __str__(self) -> str:
        return f"{self.name} by {self.byline}" if self.authors else self.name


def describe(graph: Graph, ids: list[str], *, viewer: Viewer = UNRESTRICTED) -> list[Book]:
    """The books in the order of `ids`, less any that the library lacks."""
    rows = graph.read("store/describe_books", books=ids, viewer=viewer.parameter)[0]["rows"] if ids else []
    books = {book.book: book for book in (Book(*row) for row in rows)}
    return [books[book] for book in ids if book in books]


def existing(graph: Graph, ids: list[str], *, viewer: Viewer = UNRESTRICTED) -> list[str]:
    """Those of `ids` that are books' ids, in no order."""
    return graph.read("store/find_ids", ids=ids, viewer=viewer.parameter)[0]["ids"] if ids else []


def name_columns(books: list[Book]) -> dict[str, pd.Series]:
    return {
        "book": pd.Series([book.book for book in books], dtype="str"),
        "title": pd.Series([book.title for book in books], dtype="str"),
        "author": pd.Series([book.byline or None for book in books], dtype="str"),
    }


def search(graph: Graph, text: str, limit: int, *, viewer: Viewer = UNRESTRICTED) -> list[Book]:
    """The book with this id or ISBN, then those whose title and authors hold every word."""
    ids = dict.fromkeys([*_by_id(graph, text), *_by_words(graph, text, limit, viewer)])
    return describe(graph, list(ids), viewer=viewer)[:limit]


def resolve(graph: Graph, text: str, *, may_guess: bool = False, viewer: Viewer = UNRESTRICTED) -> Book:
    """The one book that `text` names by id, ISBN or title. `id:` in front rules out the title.

    `may_guess` is for a question that stores nothing: of several books by that title, one far better known is meant.
    """
    found = _by_id(graph, text) or (_by_id(graph, text.removeprefix(ID_PREFIX)) if text.startswith(ID_PREFIX) else [])
    by_id = describe(graph, found, viewer=viewer)
    by_words = [] if text.startswith(ID_PREFIX) else _by_words(graph, text, MATCHES_CONSIDERED, viewer)
    near = describe(graph, by_words, viewer=viewer)
    exact, loose = _called(near, text) if near else ([], [])
    matches = list({book.book: book for book in [*by_id, *exact]}.values()) or loose
    if len(matches) == 1:
        return matches[0]
    if may_guess and exact:
        *_, second, first = sorted(matches, key=lambda book: book.ratings)
        if first in exact and first.ratings >= FAR_BETTER_KNOWN * max(second.ratings, 1):
            note(f"Took {text!r} to mean {first}. For another, give its id from `booklook search`.")
            return first
    if matches:
        raise BookLookError(f"{text!r} names {len(matches)} books. Give one of: {_listed(matches)}")
    advice = f"The nearest are: {_listed(near)}" if near else "Try `booklook search` with a word of its title."
    raise NotFoundError(f"No book has the id, ISBN or title {text!r}. {advice}")


def works_of(graph: Graph, ids: pd.Series) -> pd.Series:
    """`ids`, with each id of an edition replaced by that of its work."""
    works = {row["edition"]: row["book"] for row in graph.read("store/find_works", ids=ids.unique().tolist())}
    return ids.map(works).astype("str").fillna(ids)


def _by_id(graph: Graph, text: str) -> list[str]:
    rows = graph.read("store/find_book", id=text, isbns=spellings(text))
    return sorted(rows[0]["books"]) if rows else []


def _by_words(graph: Graph, text: str, limit: int, viewer: Viewer) -> list[str]:
    phrase = fold_one(text)
    # We print "Emma by Jane Austen", but store no "by".
    if not (words := [word for word in phrase.split() if word != "by"] or phrase.split()):
        return []
    phrase, rarest = phrase + TITLE_END, max(words, key=len)
    rows = graph.read("store/search", words=words, rarest=rarest, phrase=phrase, limit=limit, viewer=viewer.parameter)
    return [row["book"] for row in rows]


def _called(books: list[Book], text: str) -> tuple[list[Book], list[Book]]:
    """The books with just this title; and those whose main title it holds whole, with more of their own words."""
    titles = pd.Series([book.title or "" for book in books], dtype="str")
    bare = bare_titles(titles)
    typed = fold_one(text)
    is_exact = (fold(titles) == typed) | (fold(bare) == typed)
    main_titles = fold(bare.str.replace(":.*", "", regex=True)).str.replace("^(the|an?) ", "", regex=True)
    everything = fold(pd.Series([str(book) for book in books], dtype="str"))
    return (
        [book for book, exact in zip(books, is_exact, strict=True) if exact],
        [
            book
            for book, main, whole in zip(books, main_titles, everything, strict=True)
            if main and set(main.split()) <= set(typed.split()) <= set(whole.split())
        ],
    )


def _listed(books: list[Book]) -> str:
    more = "; ..." if len(books) > MATCHES_LISTED else ""
    return "; ".join(f"{ID_PREFIX}{book.book} ({book})" for book in books[:MATCHES_LISTED]) + more
