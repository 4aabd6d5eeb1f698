import subprocess
import sys

import pytest

from booklook.graph.runner import Graph
from booklook.loading import load
from booklook.recommender import Recommender
from booklook.training import train
from booklook_loaders.catalogue import PERSONAL
from tests.titled import catalogue_with_series

pytestmark = pytest.mark.usefixtures("club")

MODELS = ("hybrid", "svd", "ease", "popular")  # one of each way to make a shortlist
ARRIVAL = """
MATCH (reader:Reader {id: $reader})
CREATE (book:Book {id: $book, title: $title, source: $source})<-[:$($shelf) {rating: $rating}]-(reader)
MERGE (author:Author {name: $author})
CREATE (author)-[:WROTE {position: 0}]->(book)
WITH book WHERE $series IS NOT NULL
MERGE (series:Series {name: $series})
CREATE (book)-[:IN_SERIES {number: $number}]->(series)
"""


def arrive(library, reader, shelf, book, title, author, series=None, number=None):
    """A book that the Snapshot lacks."""
    about = {"book": book, "title": title, "author": author, "series": series, "number": number, "source": PERSONAL}
    rating = {"LOVES": 5.0, "HATES": 1.0}.get(shelf)
    library.graph.driver.execute_query(ARRIVAL, reader=reader, shelf=shelf, rating=rating, **about)


def books_in(rows):
    return [row["book"] for row in rows]


def test_books_newer_than_the_snapshot_inform_lists_before_and_after_training(club):
    more = [
        ("sea2", "Deep (Sea, #2)", "A. Tar"),
        ("sky1", "Up (Sky, #1)", "B. Ace"),
        ("sky3", "High (Sky, #3)", "B. Ace"),
    ]
    load(club, catalogue_with_series(books=more), "more")
    for model in MODELS:
        train(club, model, {})
    recommenders, cache = [Recommender.open(club, model) for model in MODELS], club.snapshot_file.read_bytes()
    arrive(club, "ann", "LOVES", "n1", "Shallow (Sea, #1)", "A. Tar", "Sea", 1.0)
    arrive(club, "ann", "HATES", "n2", "Higher (Sky, #2)", "B. Ace", "Sky", 2.0)
    arrive(club, "ann", "READ", "n3", "Solaris (Faber Classics)", "Stanislaw Fan")
    arrive(club, "ann", "READING", "n4", "Middlemarch (Penguin Classics)", "George Eliot")
    arrive(club, "odd", "LOVES", "n5", "My Own Memoir", "Jane Austen")

    def check(recommender):
        rows = recommender.recommend("ann", 20).set_index("book")
        assert set(rows.index) == {"pers", "mess", "sol", "007", "sea2", "sky1"}, recommender.model.name
        assert "You loved Shallow, earlier in this series." in rows["reason"]["sea2"]

    for recommender in recommenders:
        check(recommender)
    assert club.snapshot_file.read_bytes() == cache
    train(club, "hybrid", {})
    check(Recommender.open(club))


def test_a_pile_is_ranked_with_its_new_books_and_disappointments_marked(booklook, club, tmp_path):
    shelves = [("ann", "pers", "wants"), ("ann", "sol", "wants")]
    shelves += [(f"q{n}", book, stars) for n in range(12) for book, stars in (("pers", 5), ("emma", 5), ("sol", 1))]
    load(club, catalogue_with_series(shelves), "more")
    booklook("train", "hybrid")
    arrive(club, "ann", "WANTS", "sand", "Sanditon", "Jane Austen")
    arrive(club, "ann", "WANTS", "eden", "Eden", "Stanisław Lem")
    rows = booklook.json("recommend", "ann", "--from", "to-read")
    order = books_in(rows)
    assert sorted(order) == ["eden", "pers", "sand", "sol"]
    assert order.index("sand") < order.index("eden")
    assert {row["book"]: row["disappointment"] for row in rows}.items() >= {"pers": False, "sol": True}.items()
    assert "a likely disappointment" in booklook("recommend", "ann", "--from", "to-read")
    assert "pile is empty" in booklook.error("recommend", "odd", "--from", "to-read")

    (tmp_path / "readers.csv").write_text("reader\nann\nodd\n")
    assert books_in(booklook.json("recommend", "--readers", tmp_path / "readers.csv", "--from", "to-read")) == order
    (tmp_path / "among.txt").write_text("sand\neden\n")
    assert books_in(booklook.json("recommend", "odd", "--among", tmp_path / "among.txt")) == ["sand", "eden"]
    assert set(books_in(booklook.json("pick", "odd", "p1", "--among", tmp_path / "among.txt"))) == {"sand", "eden"}


def test_filters_apply_before_the_cut_off(booklook, club, tmp_path):
    more = catalogue_with_series(
        books=[("new", "Fresh", "N. Ovice")], tags=[("new", "science-fiction"), ("new", "debut")]
    )
    more.books["year"] = more.books["year"].fillna(2015)
    load(club, more, "more")
    booklook("train", "ease")
    (tmp_path / "readers.csv").write_text("reader\nann\n")
    (tmp_path / "lines.txt").write_text("emma\nSolaris\nNo such book, sadly\n")
    (tmp_path / "table.csv").write_text("note,book\nlent,007\n")
    for steering, best in (
        (["--tag", "Sci-Fi", "--tag", "debut"], "new"),
        (["--since", 2015], "new"),
        (["--new-authors"], "mill"),
        (["--among", tmp_path / "lines.txt"], "sol"),
        (["--among", tmp_path / "table.csv"], "007"),
    ):
        for asker in (["ann"], ["--readers", tmp_path / "readers.csv"]):
            assert books_in(booklook.json("recommend", *asker, "--top", 1, *steering)) == [best]
    assert "new" not in books_in(booklook.json("recommend", "ann", "--not-tag", "debut"))
    assert booklook.json("recommend", "ann", "--tag", "debut", "--not-tag", "debut") == []
    assert "nearest are: debut" in booklook.error("recommend", "ann", "--tag", "debit")
    assert "from 2015" in booklook.error("recommend", "ann", "--since", 2016)
    assert "None of the books" in booklook.error("recommend", "ann", "--among", tmp_path / "readers.csv")


def test_a_dismissal_can_be_undone_and_never_replaces_a_rating(booklook):
    booklook("train", "popular")
    booklook("dismiss", "ann", "Persuasion")
    booklook("dismiss", "ann", "Persuasion")
    assert "pers" not in books_in(booklook.json("recommend", "ann"))
    booklook("dismiss", "ann", "Persuasion", "--undo")
    assert "pers" in books_in(booklook.json("recommend", "ann"))
    assert "nothing changed" in booklook.error("dismiss", "ann", "Emma")
    assert "has not dismissed" in booklook.error("dismiss", "ann", "Emma", "--undo")
    assert "no reader" in booklook.error("dismiss", "nobody", "Emma")
    assert "You loved Emma" in booklook.json("explain", "ann", "pers")["reason"]


def test_a_guest_gets_true_reasons_and_leaves_no_trace(booklook, club, monkeypatch):
    load(club, catalogue_with_series(books=[("manga", "Emma", "Kaoru Mori")]), "a namesake that nobody knows")
    booklook("train", "squares")
    monkeypatch.delattr(Graph, "write")
    rows = booklook.json("recommend", "--love", "Emma", "--hate", "Dune", "--counter", "cypher")
    assert set(books_in(rows[:2])) == {"pers", "mill"}
    assert {"emma", "dune"}.isdisjoint(books_in(rows))
    mill = next(row for row in rows if row["book"] == "mill")
    assert mill["reason"] == "12 readers who, like you, loved Emma and didn't love Dune loved this; 1 didn't."
    assert books_in(booklook.json("recommend", "--love", "Dune", "--hate", "Emma"))[0] in {"mess", "sol"}
    assert "both loved and hated" in booklook.error("recommend", "--love", "Emma", "--hate", "emma")
    assert "either a READER" in booklook.error("recommend", "ann", "--love", "Emma")


def test_a_warning_marks_the_book_that_divides_like_minded_readers(booklook, club):
    load(club, catalogue_with_series([(f"p{n}", "007", 5 if n < 7 else 1) for n in range(12)]), "more")
    booklook("train", "popular")
    warnings = {row["book"]: row["warning"] for row in booklook.json("recommend", "ann")}
    assert warnings["pers"] is warnings["mill"] is None
    assert warnings["007"].startswith("Like-minded readers disagree.")
    assert warnings["007"].endswith("5 didn't love this; 7 did.")
    assert f"Warning: {warnings['007']}" in booklook("recommend", "ann")


def test_counting_squares_in_cypher_imports_no_model():
    check = "import sys, booklook.explanation; assert not {'numba', 'lightgbm'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
