"""Libraries as earlier versions left them on disk must open. Never make these files again: add the next format's."""

import tarfile
from pathlib import Path

import pytest

from booklook import readers
from booklook.books import resolve
from booklook.club.friendships import Circle, circle_of
from booklook.club.invitations import Caller, Invitations
from booklook.graph.header import FORMAT_VERSION
from booklook.library import Library
from booklook.loading import export, load
from booklook.reading.books.standing import read_logs
from booklook.reading.feeds import visits
from booklook.reading.feeds.ranking import rank
from booklook.reading.feeds.subscriptions import all_feeds
from booklook.recommender import Recommender
from booklook_loaders.scale import Scale
from tests.catalogues import catalogue
from tests.graph.contents import ask
from tests.stored.make_library import ANNS_TOKEN, FEED


@pytest.fixture(scope="module", params=range(1, FORMAT_VERSION + 1))
def stored(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("stored")
    with tarfile.open(Path(__file__).with_name(f"v{request.param}") / "library.tar.xz") as archive:
        archive.extractall(home)
    with Library(home) as library:
        yield library
    library.server.stop()


def rows(table, *columns, **where):
    for column, value in where.items():
        table = table[table[column] == value]
    return sorted(tuple(row) for row in table[list(columns)].astype(object).fillna("").to_numpy())


def test_the_shelves_are_there(stored):
    whole = export(stored)
    assert (whole.scale, len(whole.ratings)) == (Scale(1, 5), 70)
    assert rows(whole.ratings, "book", "state", "rating", reader="bob") == [
        ("007", "dismissed", ""),
        ("iron", "reading", ""),
        ("kiln", "read", ""),
        ("moth", "wants", ""),
        ("salt", "abandoned", 2),
    ]
    hated, loved = rows(whole.ratings, "state", "rating", "review", "at", reader="ann")
    assert hated == ("hates", 1, "", "")
    assert (*loved[:3], loved[3].isoformat()) == ("loves", 5, "Briny and kind", "2024-01-31T00:00:00+00:00")
    assert rows(whole.readers, "age", "location", "source", reader="ann") == [(30, "Leeds", "generic")]
    assert rows(whole.ratings, "rating", "via", reader="cy") == [(4, "goodreads"), (5, "goodreads")]


def test_the_books_are_there_and_can_be_found(stored):
    whole = export(stored)
    facts = "title", "year", "publisher", "series", "number"
    assert rows(whole.books, *facts, book="salt") == [("The Salt Year", 1990, "Quay Press", "Tides", 1)]
    assert rows(whole.authors, "position", "author", book="kiln") == [(0, "Oto Brandt"), (1, "Zoë Fell")]
    assert rows(whole.tags, "tag", book="salt") == [("family",), ("sea",)]
    assert rows(whole.books, "title", source="personal") == [("Own Diary",)]
    assert [resolve(stored.graph, name).book for name in ("9780000000002", "long ebb", "007")] == ["salt", "ebb", "007"]


def test_the_club_is_there(stored):
    assert circle_of(stored.graph, "ann") == Circle(friends=["bob"], listens_to=["c0"], sent=[], received=["cy"])
    assert Invitations(stored.home, stored.header().id).holder(ANNS_TOKEN) == Caller("ann")


def test_what_was_read_is_there(stored):
    graph = stored.graph
    assert read_logs(graph, ["cy"]) == {"cy": {"moth": "held"}}
    assert [(feed.address, feed.title, feed.items) for feed in all_feeds(graph)] == [(FEED, "Quay Notes", 2)]
    assert [(v.reader, v.title, v.seconds, v.feedback) for v in visits.read_log(graph)] == [
        ("ann", "Mending nets", 40, True)
    ]
    ranking = rank(graph, "ann", 5)
    assert [headline.title for headline in ranking.headlines] == ["Rocket fuel"]
    assert (ranking.is_recording, ranking.is_personal) == (True, True)


def test_the_stored_model_gives_a_list_with_reasons(stored):
    best = Recommender.open(stored).recommend("ann", 2, variety=False).set_index("book")
    assert set(best.index) == {"ebb", "kiln"}
    assert "6 readers" in best["reason"]["kiln"]


def test_it_takes_new_writes_and_then_has_todays_schema(stored, library):
    readers.rate(stored, "dee", "dust", 1)
    for each in (stored, library):
        load(each, catalogue([("eve", "salt", 4)]), "more")
    ratings = export(stored).ratings
    assert rows(ratings, "book", "state", reader="dee") == [("dust", "hates")]
    assert rows(ratings, "book", "state", reader="eve") == [("salt", "loves")]
    indexes = "SHOW INDEXES YIELD type, labelsOrTypes, properties, owningConstraint, state"
    assert set(map(repr, ask(library, indexes))) <= set(map(repr, ask(stored, indexes)))
