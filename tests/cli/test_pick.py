import pytest

from booklook.loading import load
from tests.titled import catalogue_with_series

BOOKS = [
    ("all", "Crowd Pleaser", "A. One"),
    ("all2", "Crowd Pleaser (Anniversary Edition)", "A. One"),
    ("v1", "Dawn (Day, #1)", "B. Two"),
    ("v2", "Dusk (Day, #2)", "B. Two"),
]


@pytest.fixture
def pair(club, booklook):
    """ann and bob are of opposite camps, and both camps love a few more books."""
    ratings = [(f"{camp}{n}", book, 5) for camp in "ps" for n in range(12) for book in ("all", "v1", "v2")]
    load(club, catalogue_with_series([*ratings, ("bob", "emma", 1), ("bob", "dune", 5)], books=BOOKS), "more")
    booklook("train", "squares")


def by_book(rows):
    return {row["book"]: row for row in rows}


@pytest.mark.usefixtures("pair")
def test_a_pick_suits_everyone_and_is_new_to_a_pair(booklook):
    rows = booklook.json("pick", "ann", "bob")
    assert {row["book"] for row in rows[:2]} == {"all", "v1"}
    assert {"emma", "dune", "v2", "all2"}.isdisjoint(by_book(rows))
    assert (rows[0]["likely_dislikes"], rows[0]["read"], by_book(rows)["pers"]["likely_dislikes"]) == (0, 0, 1)
    assert rows == booklook.json("pick", "bob", "ann", "bob")
    assert "Of 2 members" in booklook("pick", "ann", "bob")

    booklook("rate", "ann", "v1", 5)
    assert {"v1", "v2"}.isdisjoint(by_book(booklook.json("pick", "ann", "bob")))
    booklook("rate", "bob", "v1", 4)
    assert "v2" in by_book(booklook.json("pick", "ann", "bob"))


@pytest.mark.usefixtures("pair")
def test_a_verdict_on_any_edition_counts_as_it_is(booklook, tmp_path):
    booklook("rate", "bob", "id:all2", 1)
    assert "all" not in by_book(booklook.json("pick", "ann", "bob"))
    [row] = booklook.json("pick", "ann", "bob", "--book", "id:all", "--max-read", 0.5)
    assert (row["score"], row["read"], row["likely_dislikes"]) == (0, 1, 1)

    (tmp_path / "members.csv").write_text("reader\n" + "".join(f"p{n}\n" for n in range(9)))
    shortlist = ["--book", "sol", "--book", "pers", "--max-read", 1]
    rows = booklook.json("pick", "s0", "--members", tmp_path / "members.csv", *shortlist)
    assert [
        (row["book"], row["score"], row["expected_loves"], row["likely_dislikes"], row["read"]) for row in rows
    ] == [
        ("pers", 1, 9, 1, 10),
        ("sol", 0, 1, 9, 10),
    ]
    assert "'nobody'" in booklook.error("pick", "ann", "nobody")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["ann", "ann"], "named 1"), (range(301), "named 301"), (["a", "b", "--max-read", 25], "from 0 to 1")],
)
def test_a_wrong_group_is_refused_before_the_library_is_opened(booklook, arguments, cause):
    assert cause in booklook.error("pick", *arguments)
