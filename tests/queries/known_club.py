"""The files that a served library reads with, each with its answer on the library in corner.py."""

from unittest.mock import ANY

from tests.queries.corner import ISBN


class ByBook(list):
    def __eq__(self, other):
        return list(self) == sorted(other, key=lambda row: row["book"])


ANN = {"reader": "ann"}
NO_DETAILS = dict.fromkeys(["publisher", "description", "original_title", "series", "number"]) | {"source": "generic"}
OWN_DATA = [
    [{"reader": "ann", "age": 30, "location": None, "source": "generic"}, {"reader": "bob", "source": "generic"}],
    [{"reader": "ann", "friend": "bob"}],
    ByBook(
        [
            NO_DETAILS | {"book": "dune", "title": "Dune", "year": 1965, "series": "Arrakis", "number": 1.0},
            NO_DETAILS | {"book": "emma", "title": "Emma", "year": 1815},
            NO_DETAILS | {"book": "pers", "title": "Persuasion", "year": 1817},
        ]
    ),
    ByBook(
        {"book": book, "author": author, "position": 0}
        for book, author in {"dune": "Herbert", "emma": "Austen", "pers": "Austen"}.items()
    ),
    [],
    [{"edition": "penguin", "isbn": ISBN, "book": "emma"}],
]
DIARY = {"id": "diary", "title": "Diary", "year": 2020, "source": "personal", "search": ANY}
DIARY_ROWS = {
    "put_books": [DIARY | {"neighbours": None, "similarities": None}],
    "put_wrote": [],
    "put_in_series": [],
    "put_editions": [],
    "put_tagged": [{"book": "diary", "tag": "secret"}],
}

# file: (parameters, rows)
CLUB_READS = {
    "club/circle": (ANN, [[[], ["bob"], [], []]]),
    "club/divisive": ({"without": "personal", "min_raters": 2, "limit": 5}, [["dune"], ["emma"]]),
    "club/get_relation": (ANN | {"friend": "bob"}, [[True, False, False, False]]),
    "club/get_shelf_record": ({"reader": "cy", "book": "diary"}, [[{"type": "READ", "at": None}, DIARY_ROWS]]),
    "club/own_data": (ANN, [OWN_DATA]),
    "club/shelf": (
        {"reader": "bob", "books": ["emma", "dune"], "states": ["loves"], "skip": 0, "limit": 5},
        [["emma", "loves", 4.0, "Sly."]],
    ),
    "club/shelf_sizes": (ANN, [["hates", 1], ["loves", 1], ["wants", 1]]),
    "store/count_imported": ({"reader": "cy"}, [[1]]),
    "store/get_keepers": ({"books": ["emma", "diary"], "min_owners": 2}, [[[["diary", ["cy"]]]]]),
    "store/seen_authors": ({"names": ["Austen", "Nobody"], "readers": [], "min_owners": 2}, [[["Austen"]]]),
}
