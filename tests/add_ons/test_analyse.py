from collections import Counter

import pandas as pd
import pytest

from booklook.errors import BookLookError
from booklook.exploring import analysis
from booklook.exploring.analysis import analyse
from booklook.graph.add_ons import GDS
from booklook.library import Library
from booklook.loading import export, load
from booklook.readers import forget, rate
from booklook_loaders.catalogue import COLUMNS
from tests.catalogues import catalogue
from tests.graph.contents import ask, contents

CAMPS = {"a": 12, "b": 9, "c": 6}  # readers, by the letter that begins their ids and their books'
# Everyone loves their camp's first book, and three of its other four. They hate the next camp's first.
RATINGS = [
    (f"{camp}{reader}", f"{camp}-{book}", 5)
    for camp, readers in CAMPS.items()
    for reader in range(readers)
    for book in range(5)
    if book != 1 + reader % 4
]
RATINGS += [(f"{camp}{n}", f"{other}-0", 1) for camp, other in ["ab", "bc", "ca"] for n in range(CAMPS[camp])]
RATINGS += [("a0", "b-0", 5), ("a0", "secret", 5), ("grump", "a-0", 1)]
FOLLOWERS = [(f"a{n}", "c0") for n in range(12)] + [("lurker", "c0")]
PLANTED = catalogue(
    [row for row in RATINGS if row != ("a0", "b-0", 1)], books=[("a-0", "Emma", "Jane Austen")], friends=FOLLOWERS
)


@pytest.fixture
def camps(own):
    load(own, PLANTED, "the camps")
    return own


def members(library):
    rows = ask(library, "MATCH (n) WHERE n.community IS NOT NULL RETURN n.community, collect(n.id)")
    return {number: set(ids) for number, ids in rows}


def projections(library):
    return ask(library, "CALL gds.graph.list() YIELD graphName RETURN graphName")


def test_planted_communities_come_back_largest_first(camps, booklook):
    summary = booklook.json("analyse")
    camps.disconnect()  # the first use restarts the server
    planted = {
        number: {f"{camp}{n}" for n in range(readers)} | {f"{camp}-{n}" for n in range(5)}
        for number, (camp, readers) in enumerate(CAMPS.items(), 1)
    }
    planted[1].add("secret")
    assert members(camps) == planted
    assert {id for [id] in ask(camps, "MATCH (n:Community2) RETURN n.id")} == planted[2]
    assert (summary["community_count"], summary["books_with_neighbours"]) == (3, 15)
    rows = booklook.json("query", "communities")
    assert [(row["readers"], row["books"], row["leading_books"][0]) for row in rows] == [
        (12, 6, "Emma"),
        (9, 5, "b-0"),
        (6, 5, "c-0"),
    ]
    assert projections(camps) == []


def test_the_reader_whom_most_listen_to_is_the_most_influential(camps, booklook):
    assert "Taste communities: 3." in booklook("analyse")
    camps.disconnect()
    [reader] = [row for row in camps.graph.read("analytics/influence", top=1) if row["kind"] == "reader"]
    assert (reader["id"], reader["loves"]) == ("c0", 4)
    assert ask(camps, "MATCH (n) RETURN avg(n.influence)") == [(pytest.approx(1, abs=1e-3),)]


def test_neighbours_are_those_of_a_plain_jaccard_count(camps):
    analyse(camps)
    lovers = PLANTED.ratings.query("state == 'loves'").groupby("book")["reader"].apply(set).to_dict()
    for book, own in lovers.items():
        alike = {other: theirs for other, theirs in lovers.items() if other != book and len(own & theirs) >= 2}
        expected = [(other, round(len(own & theirs) / len(own | theirs), 4)) for other, theirs in alike.items()]
        found = [(row["book"], row["similarity"]) for row in camps.graph.read("analytics/neighbours", book=book)]
        assert found == sorted(expected, key=lambda pair: (-pair[1], pair[0]))


def test_past_the_limit_the_most_loved_books_get_neighbours_and_a_note_says_so(camps, monkeypatch, capfd):
    monkeypatch.setattr(analysis, "MOST_BOOKS", 3)
    analyse(camps)
    assert {id for [id] in ask(camps, "MATCH (b:Book) WHERE b.neighbours IS NOT NULL RETURN b.id")} == {"a-0", "a-1"}
    assert "the 3 most loved books, of 15" in capfd.readouterr().err


def test_a_second_run_repeats_the_first_or_replaces_it(camps):
    first = analyse(camps), contents(camps)
    assert (analyse(camps), contents(camps)) == first

    ask(camps, "MATCH (reader)-[love:LOVES]->() WHERE reader.id STARTS WITH 'a' DELETE love")
    analyse(camps)
    assert [{id[0] for id in ids} for _, ids in sorted(members(camps).items())] == [{"b"}, {"c"}]
    [(labels, keys)] = ask(camps, "MATCH (book:Book {id: 'a-0'}) RETURN labels(book), keys(book)")
    assert labels == ["Book"]
    assert not {"community", "influence", "neighbours", "similarities"} & set(keys)
    assert ask(camps, "MATCH (n:Community3) RETURN n") == []


def test_nothing_else_is_disturbed(camps):
    census = "RETURN COUNT { () }, COUNT { ()-->() }"
    counts, exported = ask(camps, census), export(camps)
    analyse(camps)
    assert ask(camps, census) == counts
    for name in COLUMNS:
        pd.testing.assert_frame_equal(getattr(export(camps), name), getattr(exported, name))
    assert not load(camps, PLANTED, "the camps")

    ask(camps, "MATCH (book:Book {id: 'secret'}) SET book.source = 'personal'")
    forget(camps, "a0")
    assert [item for item in contents(camps) if "'a0'" in item or "secret" in item] == []


def test_a_failed_run_keeps_the_last_results_and_frees_its_memory(camps, monkeypatch):
    analyse(camps)
    before = contents(camps)
    monkeypatch.setattr(analysis, "NEIGHBOURS", -1)
    with pytest.raises(BookLookError):
        analyse(camps)
    assert (contents(camps), projections(camps)) == (before, [])


def test_a_library_with_no_love_is_refused_and_one_love_is_enough(own, booklook):
    assert "empty" in booklook.error("analyse")
    own.disconnect()
    load(own, catalogue([("ann", "emma", 1)]), "ratings.csv")
    assert "nothing to analyse" in booklook.error("analyse")
    rate(own, "bob", "emma", 5)
    assert "Books with neighbours: 0." in booklook("analyse")
    assert members(own) == {1: {"bob", "emma"}}


def test_another_server_is_used_if_it_has_gds(camps, tmp_path):
    camps.server.add(GDS)
    camps.disconnect()
    with Library(tmp_path, camps.graph.address) as remote:
        assert Counter(row["kind"] for row in analyse(remote)["influence"]) == {"book": 5, "reader": 5}


def test_another_server_that_lacks_gds_is_named(library, booklook):
    if library.graph.read("analyse/has_gds")[0]["has_gds"]:
        pytest.skip("the server under test has Graph Data Science")
    load(library, PLANTED, "the camps")
    assert "lacks Graph Data Science" in booklook.error("analyse")
