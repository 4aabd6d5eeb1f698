import csv
import io

import pytest

from booklook.loading import load
from tests.catalogues import catalogue

pytestmark = pytest.mark.usefixtures("club")


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_list_holds_unread_books_with_the_likeliest_loves_first(booklook):
    booklook("train", "squares")
    rows = booklook.json("recommend", "ann")
    assert [row["rank"] for row in rows] == [1, 2, 3, 4, 5]
    assert {row["book"] for row in rows[:2]} == {"pers", "mill"}
    assert {row["book"] for row in rows[3:]} == {"mess", "sol"}
    assert rows[1]["love"] > 0.7 > 0.3 > rows[3]["love"]


def test_reasons_quote_the_graph(booklook):
    booklook("train", "squares")
    booklook("befriend", "ann", "p3")
    booklook("befriend", "ann", "s1")
    reasons = {row["book"]: row["reason"] for row in booklook.json("recommend", "ann")}
    friends = "Your friend p3 loved it; s1 didn't."
    like_you = "12 readers who, like you, loved Emma and didn't love Dune loved this"
    assert reasons["mill"] == f"{like_you}; 1 didn't. {friends}"
    assert reasons["pers"] == f"{like_you}. {friends} You loved Emma, also by Jane Austen."
    assert reasons["007"] == "Nobody has rated this yet."


def test_a_new_rating_changes_the_next_list_without_training(booklook):
    booklook("train", "squares")
    booklook("rate", "newcomer", "Emma", "5")
    assert booklook.json("recommend", "newcomer")[0]["book"] in {"pers", "mill"}
    booklook("rate", "newcomer", "Emma", "1")
    for counter in ("cypher", "matrix"):
        assert booklook.json("recommend", "newcomer", "--counter", counter)[0]["book"] in {"dune", "mess", "sol"}


def test_train_shows_the_model_beside_the_constant_answer(booklook):
    model, constant = booklook.json("train", "squares", "--set", "classifier=svm")
    assert (model["model"], model["auc"], model["hate_recall"]) == ("squares", 1, 1)
    assert (constant["auc"], constant["love_recall"] + constant["hate_recall"]) == (0.5, 1)
    assert "hate precision" in booklook("train", "popular")


def test_the_default_model_is_the_one_trained_last(booklook):
    for model in ("popular", "bias", "friends", "popular"):
        booklook("train", model)
        assert booklook.json("explain", "ann", "sol")["model"] == model
    assert booklook.json("explain", "ann", "sol", "--model", "bias")["model"] == "bias"


def test_lists_for_a_file_of_readers(booklook, tmp_path):
    booklook("train", "squares")
    (tmp_path / "readers.csv").write_text("reader\nann\nstranger\nann\n")
    booklook("recommend", "--readers", tmp_path / "readers.csv", "--top", 2, "--output", tmp_path / "lists.csv")
    rows = rows_of((tmp_path / "lists.csv").read_text())
    assert list(rows[0]) == ["reader", "rank", "book", "title", "score"]
    assert [(row["reader"], row["rank"]) for row in rows] == [
        ("ann", "1"),
        ("ann", "2"),
        ("stranger", "1"),
        ("stranger", "2"),
    ]
    assert [row["book"] for row in rows[:2]] == [row["book"] for row in booklook.json("recommend", "ann", "--top", 2)]


def test_every_pair_is_answered_in_order_with_its_own_ids(booklook, tmp_path):
    booklook("train", "squares")
    pairs = [("ann", "sol"), ("NA", "007"), ("ann", "pers"), ("ann", "no such book"), ("ann", "sol")]
    (tmp_path / "pairs.csv").write_text("user_id,item_id\n" + "".join(f"{reader},{book}\n" for reader, book in pairs))
    rows = rows_of(booklook("predict", tmp_path / "pairs.csv"))
    assert list(rows[0]) == ["reader", "book", "rating", "love"]
    assert [(row["reader"], row["book"]) for row in rows] == pairs
    assert float(rows[0]["rating"]) < 2.5 < 3.5 < float(rows[2]["rating"])
    assert "also the input" in booklook.error("predict", tmp_path / "pairs.csv", "--output", tmp_path / "pairs.csv")


@pytest.mark.parametrize("counter", ["cypher", "matrix"])
def test_squares_shows_the_eight_counts(booklook, counter):
    booklook("befriend", "ann", "odd")
    none = dict.fromkeys(["LLL", "LLH", "LHL", "LHH", "HLL", "HLH", "HHL", "HHH"], 0)
    assert booklook.json("squares", "ann", "Middlemarch", "--counter", counter) == (
        none | {"LLL": 12, "LLH": 1, "LHH": 12, "HLH": 12, "HHL": 12, "HHH": 1, "friends": none | {"LLH": 1, "HHH": 1}}
    )


def test_explain_gives_the_case_against_even_with_no_model(booklook):
    case = booklook.json("explain", "ann", "Solaris")
    assert (case["love"], case["for"]) == (None, [])
    assert {(anchor["anchor"], anchor["hated"]) for anchor in case["against"]} == {("emma", 12), ("dune", 12)}
    assert "  12 readers who, like you, loved Emma didn't love this." in booklook("explain", "ann", "sol").splitlines()


@pytest.mark.parametrize(
    ("typed", "found"),
    [("dune", ["dune", "mess"]), ("AUSTEN persuasion", ["pers"]), ("007", ["007"]), ("7", []), ("') //", [])],
)
def test_search(booklook, typed, found):
    assert [row["book"] for row in booklook.json("search", typed)] == found


def test_an_ambiguous_title_lists_its_matches(booklook, club):
    load(club, catalogue(books=[("emma2", "Emma", "Kaoru Mori")]), "more")
    message = booklook.error("rate", "ann", "Emma", 4)
    assert "id:emma (Emma by Jane Austen)" in message
    assert "id:emma2 (Emma by Kaoru Mori)" in message
    assert "Kaoru Mori" in booklook("rate", "ann", "emma mori", 4)
    assert "Jane Austen" in booklook("rate", "ann", "id:emma", 4)


def test_a_title_stays_text_in_a_terminal_and_a_spreadsheet(booklook, club, tmp_path):
    load(club, catalogue(books=[("x", "=1+1 [bold]Red\x1b[31m :smile:", "A. Writer")]), "more")
    booklook("train", "popular")
    for printed in (booklook("search", "red"), booklook("recommend", "ann"), booklook("explain", "ann", "x")):
        assert "=1+1 [bold]Red [31m :smile:" in printed
    booklook("recommend", "ann", "--output", tmp_path / "list.csv")
    assert {row["book"]: row["title"] for row in rows_of((tmp_path / "list.csv").read_text())}["x"].startswith("'=1+1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["recommend", "ann"], "No model has been trained"),
        (["recommend", "ann", "--model", "bias"], "booklook train bias"),
        (["recommend"], "either a READER or --readers"),
        (["recommend", "ann", "--top", "0"], "--top"),
        (["recommend", "--readers", "absent.csv"], "absent.csv"),
        (["train", "oracle"], "no model 'oracle'"),
        (["train", "squares", "--set", "depth=3"], "no setting 'depth'"),
        (["train", "squares", "--set", "svm"], "NAME=VALUE"),
        (["squares", "nobody", "emma"], "no reader 'nobody'"),
        (["explain", "ann", "Ulysses"], "No book has"),
        (["rate", "ann", "emma", "6"], "from 1 to 5"),
        (["rate", "ann", "emma", "nan"], "from 1 to 5"),
        (["rate", "ann", "emma", "good"], "not a number"),
        (["rate", "\udcff", "emma", "3"], "not valid text"),
        (["unrate", "ann", "sol"], "not on the shelves"),
        (["befriend", "ann", "ann"], "their own friend"),
        (["unfriend", "ann", "odd"], "does not listen"),
        (["db", "reset", "--yes"], "NEO4J_URI"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(booklook, arguments, cause):
    assert cause in booklook.error(*arguments)


def test_similar_gives_both_sides_without_other_editions(booklook, club):
    twin = [(f"p{n}", "emma2", 5) for n in range(12)]
    load(club, catalogue(twin, books=[("emma2", "Emma (Penguin Classics)", "Jane Austen")]), "more")
    rows = [
        (row["side"], row["book"], row["loved"], row["hated"])
        for row in booklook.json("similar", "id:emma", "--top", 2)
    ]
    assert rows == [
        ("also loved", "pers", 12, 0),
        ("also loved", "mill", 12, 1),
        ("didn't love", "dune", 0, 14),
        ("didn't love", "mess", 0, 12),
    ]
    assert booklook.json("similar", "007") == []


def test_the_hybrid_is_the_default_and_works_on_a_tiny_library(booklook):
    booklook("train", "hybrid")
    booklook("train", "popular")
    assert booklook.json("explain", "ann", "sol")["model"] == "hybrid"
    assert {row["book"] for row in booklook.json("recommend", "ann", "--top", 2)} == {"pers", "mill"}
    assert "Only the hybrid" in booklook.error("recommend", "ann", "--model", "popular", "--caution", 1)
    assert "from 0 to 100" in booklook.error("recommend", "ann", "--caution", "nan")
