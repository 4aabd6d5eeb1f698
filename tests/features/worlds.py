"""Small random libraries as plain Python, and the definition of a square followed to the letter."""

import random
from dataclasses import dataclass

import numpy as np

from booklook.features.squares import CONFIGURATIONS
from booklook.ids import positions
from booklook.snapshot import Community, Pairs, Snapshot
from tests.catalogues import FIVE_STARS, catalogue

MARKS = [1, 3, 3.5, 4, 4, 5, 5, "abandoned", "read", "reading", "wants", "dismissed"]
LETTERS = {1: "H", 3: "H", 3.5: "H", "abandoned": "H", 4: "L", 5: "L"}


@dataclass
class World:
    readers: list
    books: list
    shelves: dict  # stars or a state, by (reader, book)
    friends: set  # of (reader, whom they listen to)

    def catalogue(self):
        return catalogue(
            [(*pair, mark) for pair, mark in self.shelves.items()],
            books=[(book, book, None) for book in self.books],
            friends=sorted(self.friends),
        )

    def snapshot(self):
        return Snapshot.from_catalogue(self.catalogue(), FIVE_STARS)

    def queries(self, snapshot, readers):
        """Queries that carry this world's histories, which need not be the Snapshot's."""
        tables = self.catalogue()
        members = sorted({*self.readers, *readers}, reverse=True)  # so that no row number fits by luck
        community = Community.from_tables(members, tables.ratings, tables.friends, snapshot.books["book"])
        return snapshot.queries(readers, community)

    def squares(self, reader, book):
        """Walk every reader -a- shared -b- neighbour -c- book."""
        counts = np.zeros((2, 8), int)
        for shared in set(self.books) - {book}:
            for neighbour in set(self.readers) - {reader}:
                steps = (reader, shared), (neighbour, shared), (neighbour, book)
                walk = "".join(LETTERS.get(self.shelves.get(step), "-") for step in steps)
                if "-" not in walk:
                    counts[0, CONFIGURATIONS.index(walk)] += 1
                    counts[1, CONFIGURATIONS.index(walk)] += (reader, neighbour) in self.friends
        return counts


def drawn_world(friends, **histories):
    """Each keyword is a reader, with their stars or states by book."""
    shelves = {(reader, book): mark for reader, history in histories.items() for book, mark in history.items()}
    return World(list(histories), sorted({book for _, book in shelves}), shelves, friends)


def random_world(seed):
    draw = random.Random(seed)
    readers, books = [f"r{n}" for n in range(draw.randint(6, 12))], [f"b{n}" for n in range(draw.randint(6, 12))]
    density = draw.uniform(0.35, 0.9)
    # The last reader has shelved nothing, and nobody has shelved the last book.
    shelves = {(r, b): draw.choice(MARKS) for r in readers[:-1] for b in books[:-1] if draw.random() < density}
    friends = {(reader, friend) for reader in readers for friend in readers if reader != friend and draw.random() < 0.3}
    return World(readers, books, shelves, friends)


def pairs_for(asked, readers, snapshot):
    """`asked`, which holds (reader, book), as Pairs of the queries for `readers`."""
    return Pairs(
        positions([reader for reader, _ in asked], readers),
        positions([book for _, book in asked], snapshot.books["book"]),
    )
