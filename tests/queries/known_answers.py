"""The files that the product runs for itself, each with its answer on the library in corner.py."""

from unittest.mock import ANY

from booklook.visibility import UNRESTRICTED, Viewer
from tests.queries.corner import ISBN


class AnyOrder(list):
    def __eq__(self, other):
        return sorted(self, key=repr) == sorted(other, key=repr)


def one_list(*items):
    return [[AnyOrder(items)]]


def anchor(book, reader_loved):
    return {"anchor": book, "title": book.title(), "reader_loved": reader_loved, "loved": 1, "hated": 0} | FRIENDS


ANN = {"reader": "ann", "loves": ["emma"], "hates": ["dune"], "books": ["pers"]}
FRIENDS = {"friends_only": True}
AS_ANN = {"viewer": Viewer("ann", ("bob",)).parameter}
AS_OPERATOR = {"viewer": UNRESTRICTED.parameter}
DUNE = {"book": "dune", "title": "Dune", "year": 1965, "series": "Arrakis", "number": 1.0, "source": "generic"}

# file: (name, label, property, kind of index)
SCHEMA = {
    "schema/author": ("author_name", "Author", "name", "unique"),
    "schema/book": ("book_id", "Book", "id", "unique"),
    "schema/edition": ("edition_id", "Edition", "id", "unique"),
    "schema/feed": ("feed_address", "Feed", "address", "unique"),
    "schema/item": ("item_id", "Item", "id", "unique"),
    "schema/item_date": ("item_date", "Item", "published", "RANGE"),
    "schema/isbn": ("edition_isbn", "Edition", "isbn", "RANGE"),
    "schema/library": ("one_library", "Library", "format_version", "unique"),
    "schema/reader": ("reader_id", "Reader", "id", "unique"),
    "schema/search": ("book_search", "Book", "search", "TEXT"),
    "schema/series": ("series_name", "Series", "name", "unique"),
    "schema/tag": ("tag_name", "Tag", "name", "unique"),
}

# file: (parameters, rows)
READS = {
    "examples/books": ({}, [["emma"], ["pers"], ["diary"], ["dune"]]),
    "examples/nearby": ({"reader": None, "book": "pers"}, [["ann", "dune"]]),
    "examples/readers": ({}, [["ann"], ["bob"], ["cy"]]),
    "explain/anchors": (
        ANN | AS_ANN | {"limit": 2},
        [["pers", [1, 0, 1, 0], [anchor("emma", True), anchor("dune", False)], [], anchor("dune", False)]],
    ),
    "explain/friends": (ANN | {"mutual": False}, [["pers", ["bob"], []]]),
    "explain/opinions": ({"reader": "bob"}, [[["pers", "emma"], ["dune"], False]]),
    "explain/same_author": (
        {"places": {"emma": 0, "dune": 1}, "loved": 1, "books": ["pers"]},
        [["pers", "Austen", "emma", "Emma", True, False]],
    ),
    "explain/second_anchor": (
        ANN | AS_OPERATOR | {"pairs": [{"book": "pers", "anchor": "emma"}], "fewest": 1},
        [["pers", "dune", "Dune", False, 1, 0]],
    ),
    "explain/similar": (
        AS_ANN | {"book": "emma", "limit": 1},
        AnyOrder(
            [[True, [{"book": "pers", "loved": 1, "hated": 0}]], [False, [{"book": "dune", "loved": 0, "hated": 2}]]]
        ),
    ),
    "store/author_names": ({}, one_list("Austen", "Herbert")),
    "store/await_indexes": ({}, []),
    "store/books_by_author": ({"authors": [{"name": "Austen", "stems": ["emm"]}]}, one_list("emma")),
    "store/books_by_edition": (
        {"editions": ["penguin"], "isbns": [ISBN], "books": ["dune", "none"]},
        one_list(["penguin", "emma"], [ISBN, "emma"], ["dune", "dune"]),
    ),
    "store/count": ({}, [[3, 4, 3, 2, 1]]),
    "store/count_books": ({}, [[4]]),
    "store/describe_books": (
        AS_ANN | {"books": ["dune", "diary"]},
        one_list(["dune", "Dune", 1965, 1, ["Herbert"], 0, 2, True]),
    ),
    "store/find_book": ({"id": "none", "isbns": [ISBN]}, one_list("emma")),
    "store/find_ids": (
        {"ids": ["emma", "penguin", "diary"], "viewer": Viewer("cy").parameter},
        one_list("emma", "diary"),
    ),
    "store/find_works": ({"ids": ["emma", "penguin"]}, [["penguin", "emma"]]),
    "store/get_authors": ({}, one_list(["emma", "Austen", 0], ["pers", "Austen", 0], ["dune", "Herbert", 0])),
    "store/get_book_ids": ({}, one_list("emma", "pers", "dune", "diary")),
    "store/get_books": (
        {},
        one_list(
            ["emma", "Emma", 1815, None, None, None, None, "generic", None],
            ["pers", "Persuasion", 1817, None, None, None, None, "generic", None],
            ["dune", "Dune", 1965, None, None, "Arrakis", 1.0, "generic", None],
            ["diary", "Diary", 2020, None, None, None, None, "personal", None],
        ),
    ),
    "store/get_candidates": (
        {"books": ["dune"]},
        one_list(["dune", "Dune", None, 1965, "Arrakis", 1.0, "generic", [[0, "Herbert"]]]),
    ),
    "store/get_circles": (
        {"readers": ["ann", "none"], "mutual": False},
        [
            [
                [["ann", ["bob"]]],
                [
                    ["ann", AnyOrder(["emma", "dune", "pers"]), AnyOrder(["LOVES", "HATES", "WANTS"]), ANY],
                    ["bob", AnyOrder(["emma", "dune", "pers"]), ANY, AnyOrder([4.0, 2.0, 5.0])],
                ],
                [],
            ]
        ],
    ),
    "store/get_editions": ({}, one_list(["penguin", ISBN, "emma"])),
    "store/get_friends": ({}, one_list(["ann", "bob"])),
    "store/get_library": (
        {},
        [
            [
                {"id": ANY, "format_version": 1, "revision": ANY, "epoch": 1, "unfinished_loads": []}
                | {"scale": [1, 5], "love_above": 3.5},
                True,
            ]
        ],
    ),
    "store/get_readers": (
        {},
        one_list(["ann", 30, None, "generic"], ["bob", None, None, "generic"], ["cy", None, None, "generic"]),
    ),
    "store/get_reader_reviews": ({"ids": ["ann", "bob"]}, one_list(["bob", "emma", "Sly."])),
    "store/get_book_reviews": ({"ids": ["emma", "dune"]}, one_list(["bob", "emma", "Sly."])),
    "store/get_shelves": (
        {"readers": ["ann"]},
        one_list(
            ["ann", "emma", "LOVES", 5.0, None, None, None],
            ["ann", "dune", "HATES", 1.0, None, None, None],
            ["ann", "pers", "WANTS", None, None, None, None],
        ),
    ),
    "store/get_some_books": (
        {"books": ["dune"]},
        [[[DUNE | {"publisher": None}], [{"book": "dune", "author": "Herbert", "position": 0}], []]],
    ),
    "store/get_sources": ({"readers": ["ann", "none"]}, [["ann", "generic"]]),
    "store/get_tags": ({}, one_list(["diary", "secret"])),
    "store/last_year": ({"without": "personal"}, [[1965]]),
    "store/search": (
        {"words": ["austen"], "rarest": "austen", "phrase": "persuasion |", "limit": 5} | AS_OPERATOR,
        [["pers"], ["emma"]],
    ),
}
