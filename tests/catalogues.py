"""Small Catalogues, spelled out in a test."""

import pandas as pd

from booklook_loaders.assemble import assemble
from booklook_loaders.format import Draft
from booklook_loaders.report import Report
from booklook_loaders.scale import Scale

FIVE_STARS = Scale(1, 5)


def catalogue(ratings=(), *, books=(), friends=()):
    """`ratings` holds (reader, book, stars or a state), `books` (book, title, author), `friends` (reader, friend)."""
    shelved = [
        (reader, book, mark, None) if isinstance(mark, str) else (reader, book, _state(mark), mark)
        for reader, book, mark in ratings
    ]
    described = pd.DataFrame(books, columns=["book", "title", "author"], dtype="str")
    tables = {
        "ratings": pd.DataFrame(shelved, columns=["reader", "book", "state", "rating"]),
        "books": described,
        "authors": described.dropna(subset="author").assign(position=0),
        "friends": pd.DataFrame(friends, columns=["reader", "friend"]),
    }
    return assemble(Draft(FIVE_STARS, tables), "generic", Report())


def _state(stars):
    return "loves" if stars > FIVE_STARS.love_above else "hates"
