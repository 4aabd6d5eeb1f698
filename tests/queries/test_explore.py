from collections import Counter
from math import sqrt

from pytest import approx  # noqa: PT013

from booklook.features.squares import CONFIGURATIONS
from tests.queries.answers import ask, columns
from tests.queries.town import BY_BOOK, BY_READER, READERS, SHELVES, TITLES, friends_of, squares


def agreements(reader, other):
    """For each book that both have judged, whether they agree."""
    return [love == BY_READER[other][book] for book, love in BY_READER[reader].items() if book in BY_READER[other]]


def test_shelf(town_library):
    rows = ask(town_library, "shelf", reader="r00")
    own = [(state, book) for (reader, book), state in SHELVES.items() if reader == "r00"]
    assert sorted(columns(rows, "shelf", "book")) == sorted(own)
    assert columns(rows, "path")[-1] == "(r00)-[WANTS]->(The once)"
    short = ask(town_library, "shelf", reader="r00", top=1)
    assert columns(short, "shelf", "rating") == [("loves", 5), ("hates", 2), ("read", None), ("wants", None)]


def test_twins_and_opposites(town_library):
    records = {other: agreements("r00", other) for other in READERS[1:]}
    likeness = {other: (2 * sum(met) - len(met)) / (len(met) + 10) for other, met in records.items() if len(met) > 1}
    twins, opposites = (sorted(likeness, key=lambda other: (way * likeness[other], other))[:3] for way in (-1, 1))
    rows = ask(town_library, "twins-and-opposites", reader="r00", top=3)
    assert columns(rows, "side", "reader") == [("twin", one) for one in twins] + [
        ("opposite", one) for one in opposites
    ]
    assert columns(rows, "likeness") == approx([likeness[other] for other in twins + opposites], abs=1e-3)
    assert [int(other[1:]) % 2 for other in columns(rows, "reader")] == [0, 0, 0, 1, 1, 1]


def test_squares_for_and_against(town_library):
    walks = squares("r00", "saga3")
    rows = ask(town_library, "squares-for-and-against", reader="r00", book="saga3", top=100)
    assert {(row["configuration"], row["shared_book"]): row["squares"] for row in rows} == Counter(w[:2] for w in walks)
    verbs = {"L": "LOVES", "H": "HATES"}
    drawn = {
        f"(r00)-[{verbs[a]}]->({TITLES[shared]})<-[{verbs[b]}]-({neighbour})-[{verbs[c]}]->(The saga3)": a + b + c
        for (a, b, c), shared, neighbour in walks
    }
    for row in rows:
        assert drawn[row["path"]] == row["configuration"]
        assert row["side"] == ("for" if row["configuration"] in ("LLL", "HHL", "LHH", "HLH") else "against")
    best = ask(town_library, "squares-for-and-against", reader="r00", book="saga3", top=1)
    assert columns(best, "side") == ["for", "against"]
    assert all(a == b for a, b, _ in columns(best, "configuration"))


def test_eight_counts(town_library):
    rows = ask(town_library, "eight-counts", reader="r00", books=["gem", "The hit"])
    assert len(rows) == 4
    for row in rows:
        circle = READERS if row["through"] == "everyone" else friends_of("r00")
        counts = Counter(name for name, _, neighbour in squares("r00", row["book"]) if neighbour in circle)
        assert [row[name] for name in CONFIGURATIONS] == [counts[name] for name in CONFIGURATIONS]


def test_recommend(town_library):
    net = {other: sum(1 if agreed else -1 for agreed in agreements("r00", other)) for other in READERS[1:]}
    weights = {other: net[other] / sqrt(len(BY_READER[other]) + 10) for other in net if net[other] > 0}
    scores = {
        book: sum(weights.get(voter, 0) * (1 if love else -1) for voter, love in votes.items()) / sum(weights.values())
        for book, votes in BY_BOOK.items()
        if ("r00", book) not in SHELVES
    }
    rows = ask(town_library, "recommend", reader="r00")
    assert columns(rows, "book") == sorted((book for book in scores if scores[book] > 0), key=scores.get, reverse=True)
    assert columns(rows, "score") == approx([scores[row["book"]] for row in rows], abs=1e-4)
    assert "gem" in columns(rows, "book")
    assert not {"flop", "once"} & set(columns(rows, "book"))


def test_friends(town_library):
    expected = []
    for circle, members in {"friends": ["r02", "r04"], "friends of friends": ["r06", "r08"]}.items():
        for side, way in (("love", 1), ("hate", -1)):
            votes = {book: [BY_BOOK[book][one] for one in members if one in BY_BOOK[book]] for book in TITLES}
            lead = {book: way * (2 * sum(loves) - len(loves)) for book, loves in votes.items()}
            books = sorted((book for book in lead if lead[book] > 0), key=lambda book: (-lead[book], book))
            expected += [(circle, side, book, votes[book].count(True), votes[book].count(False)) for book in books]
    rows = ask(town_library, "friends", reader="r00")
    assert columns(rows, "circle", "side", "book", "loved", "hated") == expected
    assert ("wants", "(r00)-[FRIEND_OF]->(r02)-[LOVES]->(The once)") in columns(rows, "own_shelf", "path")
    for row in rows:
        assert row["path"].count("FRIEND_OF") == row["circle"].count("friends")
        assert row["path"].endswith(f"-[{row['side'].upper()}S]->({row['title']})")


def test_path_between_books(town_library):
    assert ask(town_library, "path-between-books", book="007", other_book="gem") == [
        {
            "steps": 4,
            "path": f"({TITLES['007']})<-[WROTE]-(Onslow)-[WROTE]->(The once)<-[LOVES]-(r02)-[LOVES]->(The gem)",
        }
    ]
    assert ask(town_library, "path-between-books", book="gem", other_book="island") == []
    assert ask(town_library, "path-between-books", book="gem", other_book="gem") == []


def test_path_between_readers(town_library):
    friends = ask(town_library, "path-between-readers", reader="r02", other_reader="r00")
    assert friends == [{"steps": 1, "path": "(r02)<-[FRIEND_OF]-(r00)"}]
    strangers = ask(town_library, "path-between-readers", reader="r00", other_reader="r01")
    assert columns(strangers, "steps") == [2] * len(agreements("r00", "r01"))
    assert ask(town_library, "path-between-readers", reader="r00", other_reader="hermit") == []
