"""Tiny libraries, each with one awkward case."""

import pytest

from booklook.exploring.named_queries import named_queries
from booklook.loading import load
from tests.catalogues import catalogue
from tests.queries.answers import ask, columns

BARE = {
    "only a wish": catalogue([("ann", "1", "wants")]),
    "only loves": catalogue([(reader, book, 5) for reader in "abcde" for book in "12"] + [("a", "3", 5)]),
}
ANSWERED = {
    "only a wish": {"degrees", "shelf"},
    "only loves": {
        *("degrees", "shelf", "eight-counts", "path-between-books", "path-between-readers", "recommend"),
        *("squares-for-and-against", "twins-and-opposites", "hidden-gems", "ranked-books", "square-census"),
    },
}


@pytest.mark.parametrize("kind", BARE)
def test_every_query_answers_what_it_can(library, kind):
    load(library, BARE[kind], kind)
    assert {name for name in named_queries() if ask(library, name)} == ANSWERED[kind]


def change(library, statement):
    library.graph.driver.execute_query(statement)


def test_an_average_book_or_author_is_neither_most_loved_nor_most_hated(library):
    ratings = [(reader, "1", 5) for reader in "abcd"] + [("e", "1", 1)]
    load(library, catalogue(ratings, books=[("1", "Emma", "Jane Austen")]), "one book")
    assert (ask(library, "ranked-books"), ask(library, "ranked-authors")) == ([], [])


def test_one_reader_who_loves_nothing(library):
    load(library, catalogue([("ann", "1", 1), ("ann", "2", "abandoned")], books=[("1", "Emma", "Austen")]), "hates")
    change(library, "MATCH (reader:Reader) SET reader.age = 30, reader.location = 'Peru'")
    for name in ("taste-by-age", "taste-by-country"):
        assert columns(ask(library, name, fewest=1), "love_share", "margin", "favourites") == [(0, None, [])]
    for name in ("ranked-books", "ranked-authors"):
        assert set(columns(ask(library, name, fewest=1), "list")) == {"most hated"}
    assert columns(ask(library, "shelf", reader="ann"), "shelf", "abandoned") == [("hates", None), ("hates", True)]
    with_fewest = [name for name, query in named_queries().items() if "fewest" in query.defaults]
    answered = {name for name in with_fewest if ask(library, name, fewest=1)}
    assert answered == {"taste-by-age", "taste-by-country", "ranked-books", "ranked-authors"}


def test_mutual_friendships_give_one_path(library):
    friends = [tuple(pair) for pair in ("ab", "ba", "bc", "cb", "dc")]
    load(library, catalogue([("a", "1", 5), ("d", "2", 1), ("e", "3", 5)], friends=friends), "a chain")
    chain = "(a)-[FRIEND_OF]->(b)-[FRIEND_OF]->(c)<-[FRIEND_OF]-(d)"
    assert columns(ask(library, "path-between-readers", reader="a", other_reader="d"), "path") == [chain]
    assert columns(ask(library, "path-between-books", book="1", other_book="2"), "path") == [
        f"(book 1)<-[LOVES]-{chain}-[HATES]->(book 2)"
    ]


def test_the_most_read_book_names_a_volume(library):
    books = [(book, f"The {book}", None) for book in "abcd"]
    load(library, catalogue([("ann", "b", 5), ("bob", "b", 5), ("bob", "a", 5), ("cy", "c", 1)], books=books), "saga")
    change(
        library,
        "CREATE (series:Series {name: 'Saga'}) WITH series MATCH (book:Book) "
        "CREATE (book)-[:IN_SERIES {number: CASE book.id WHEN 'd' THEN 2.0 ELSE 1.0 END}]->(series)",
    )
    assert columns(ask(library, "series-drop-off", fewest=1), "title", "readers", "stopped") == [("The b", 3, 3)]


def test_a_neighbour_that_has_gone_is_left_out(library):
    load(library, catalogue([("ann", "1", 5), ("ann", "2", 5)]), "two books")
    change(library, "MATCH (book:Book {id: '1'}) SET book.neighbours = ['gone', '2'], book.similarities = [0.9, 0.5]")
    assert columns(ask(library, "neighbours", book="1"), "book", "similarity") == [("2", 0.5)]
