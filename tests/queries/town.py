"""A small library in plain Python: two camps of readers with some noise, and an answer planted for each query.

Even readers are young, live in France and love romances. Odd ones are old, live in Peru and love science fiction.
Friends are of one camp.
"""

import random

import pandas as pd

from booklook_loaders.assemble import assemble
from booklook_loaders.format import Draft
from booklook_loaders.report import Report
from tests.catalogues import FIVE_STARS

READERS = [f"r{n:02}" for n in range(60)]
ROMANCES, SAGA = ["rom1", "rom2", "rom3", "rom4"], ["saga1", "saga2", "saga3"]
AUTHORS = {
    **dict.fromkeys(ROMANCES, "Rose"),
    **dict.fromkeys(SAGA, "Sagan"),
    "hit": "Hitchens",
    "flop": "Flopp",
    "gem": "Gemma",
    "once": "Onslow",
    "007": "Onslow",
}
TITLES = {book: f"The {book}" for book in [*AUTHORS, "island"]} | {"007": "=SUM(A1) [bold]Bond[/bold]"}


def _shelves():
    chance, shelves = random.Random(1), {}
    for n, reader in enumerate(READERS):
        saga = SAGA[: 3 if n % 10 < 2 else 2 if n < 54 else 1]  # most stop at the second
        for book in [book for book in ROMANCES if chance.random() < 0.8] + saga:
            is_to_taste = (book in ROMANCES) == (n % 2 == 0)
            shelves[reader, book] = "loves" if is_to_taste == (chance.random() < 0.93) else "hates"
        shelves[reader, "hit"] = "loves" if n % 15 else "hates"
    shelves |= {(reader, "flop"): "hates" for reader in READERS[20:40]}
    shelves |= {(reader, "gem"): "loves" for reader in READERS[2:18:2]}
    shelves |= {("r02", "once"): "loves", ("r00", "once"): "wants", ("r00", "007"): "read", ("r59", "saga2"): "reading"}
    return shelves | {("hermit", "island"): "loves"}


SHELVES = _shelves()
OPINIONS = {pair: state == "loves" for pair, state in SHELVES.items() if state in ("loves", "hates")}
FRIENDS = {(READERS[n], READERS[(n + step) % 60]) for n in range(60) for step in (2, 4)}
EVERYONE = [*READERS, "hermit"]
BY_READER = {reader: {book: love for (who, book), love in OPINIONS.items() if who == reader} for reader in EVERYONE}
BY_BOOK = {book: {reader: love for (reader, what), love in OPINIONS.items() if what == book} for book in TITLES}


def friends_of(reader):
    return {friend for other, friend in FRIENDS if other == reader}


def squares(reader, book):
    """Each square as (configuration, shared book, neighbour)."""
    return [
        ("".join("HL"[love] for love in (a, b, BY_BOOK[book][neighbour])), shared, neighbour)
        for shared, a in BY_READER[reader].items()
        for neighbour, b in BY_BOOK[shared].items()
        if shared != book and neighbour != reader and neighbour in BY_BOOK[book]
    ]


def catalogue():
    ratings = [(*pair, state, {"loves": 5, "hates": 2}.get(state)) for pair, state in SHELVES.items()]
    readers = [(reader, *[(25, "lyon, France"), (61, "lima,peru")][n % 2]) for n, reader in enumerate(READERS)]
    books = [
        (book, title, *(("Saga", int(book[-1])) if book in SAGA else (None, None))) for book, title in TITLES.items()
    ]
    credits = [(book, author, 0) for book, author in AUTHORS.items()] + [("hit", "A. Translator", 1)]
    tables = {
        "ratings": pd.DataFrame(ratings, columns=["reader", "book", "state", "rating"]),
        "readers": pd.DataFrame(readers, columns=["reader", "age", "location"]),
        "books": pd.DataFrame(books, columns=["book", "title", "series", "number"]),
        "authors": pd.DataFrame(credits, columns=["book", "author", "position"]),
        "friends": pd.DataFrame(sorted(FRIENDS), columns=["reader", "friend"]),
    }
    return assemble(Draft(FIVE_STARS, tables), "generic", Report())
