import subprocess
import sys

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from booklook.api import evaluate, fit
from booklook.errors import BookLookError
from booklook.invented import invent_library
from booklook_loaders.errors import InputError
from booklook_loaders.frames import load_tables

# Two camps with opposite tastes. ann has so far sided with the first, and bob with the second.
PARLOUR = {"emma": 5, "pers": 5, "007": 4, "dune": 2, "mess": 1, "7": 2}
RATINGS = pd.DataFrame(
    [(f"p{n}", book, stars) for n in range(12) for book, stars in PARLOUR.items()]
    + [(f"s{n}", book, 6 - stars) for n in range(12) for book, stars in PARLOUR.items()]
    + [("ann", "emma", 5), ("ann", "dune", 1), ("bob", "emma", 1), ("bob", "dune", 5)],
    columns=["user_id", "item_id", "stars"],
)
BOOKS = pd.DataFrame(
    {"id": list(PARLOUR), "Title": ["Emma", "Persuasion", "Casino", "Dune", "Messiah (Dune, #2)", "7"]}
)


@pytest.fixture(scope="module")
def club():
    return fit("squares", RATINGS, books=BOOKS)


def books_for(fitted, reader, **news):
    return set(fitted.recommend(reader, top=2, variety=False, **news)["book"])


def test_each_reader_gets_their_own_camps_books(club):
    lists = club.recommend(["bob", "ann", "bob"], top=2)
    assert list(lists) == ["reader", "rank", "book", "title", "score"]
    assert lists[["reader", "rank"]].to_numpy().tolist() == [["bob", 1], ["bob", 2], ["ann", 1], ["ann", 2]]
    assert set(lists["book"][:2]) == {"mess", "7"}
    assert set(lists["title"][2:]) == {"Persuasion", "Casino"}
    assert club.model.snapshot.books.set_index("book").loc["mess", "number"] == 2


def test_predictions_keep_the_order_and_the_index_of_the_question(club):
    pairs = pd.DataFrame({"user": ["bob", "ann", "bob", "ann"], "item": ["007", "007", 7, "unheard of"]}, [9, 3, 3, 0])
    with pytest.warns(UserWarning, match="unheard of"):
        predictions = club.predict(pairs)
    assert list(predictions) == ["reader", "book", "rating", "love"]
    assert list(predictions.index) == [9, 3, 3, 0]
    assert list(predictions["book"]) == ["007", "007", "7", "unheard of"]
    assert list(predictions["love"][:3] > 0.5) == [False, True, True]
    assert predictions.notna().all(axis=None)


def test_a_newcomer_is_answered_from_the_ratings_that_come_with_them(club):
    ratings = pd.DataFrame({"reader": 42, "book": ["emma", "dune"], "rating": [1, 4]})  # no 5 to give the scale away
    assert books_for(club, 42, ratings=ratings) == {"mess", "7"}
    love = club.predict(pd.DataFrame({"reader": 42, "book": ["mess", "pers"]}), ratings=ratings)["love"]
    assert list(love > 0.5) == [True, False]
    with pytest.warns(UserWarning, match="Readers with no history"):
        assert len(club.recommend(42, variety=False, ratings=ratings[:0])) == len(PARLOUR)  # and is not remembered


def test_new_ratings_add_to_a_known_readers_history_and_replace_old_ones(club):
    ratings = pd.DataFrame({"reader": "ann", "book": ["emma", "dune"], "rating": [1, 5]})
    assert books_for(club, "ann", ratings=ratings) == {"mess", "7"}
    one_more = pd.DataFrame({"reader": ["ann"], "book": "pers", "rating": 5})
    assert set(club.recommend("ann", variety=False, ratings=one_more)["book"]) == {"007", "mess", "7"}


def test_friends_count_whether_they_came_with_training_or_with_the_question():
    fitted = fit("friends", RATINGS, friends=pd.DataFrame({"reader": ["cy"], "friend": "s0"}))
    assert books_for(fitted, "cy") <= {"dune", "mess", "7"}
    friends = pd.DataFrame({"reader": ["di"], "friend": "p0"})
    assert books_for(fitted, "di", friends=friends) <= {"emma", "pers", "007"}


def test_files_and_frames_mean_the_same(club, tmp_path):
    RATINGS.to_csv(tmp_path / "ratings.csv", index=False)
    BOOKS.to_csv(tmp_path / "books.csv", index=False)
    for fitted in (
        fit("squares", tmp_path),
        fit("squares", str(tmp_path / "ratings.csv"), books=BOOKS.set_index("id")),
        fit("squares", RATINGS.astype("category"), books=tmp_path / "books.csv"),
    ):
        assert_frame_equal(fitted.recommend(["ann", "bob"]), club.recommend(["ann", "bob"]))


def test_a_whole_number_is_the_same_id_in_any_type_of_column():
    ratings = pd.DataFrame({"reader": [1, 1, 2], "book": [10.0, 11.0, 9780441013593.0], "rating": [5, 4, 5]})
    assert list(fit("popular", ratings).recommend(1.0)["book"]) == ["9780441013593"]


def test_periods_are_dates_and_other_columns_may_hold_anything():
    ratings = RATINGS[:2].assign(date=pd.period_range("2024-03-01", periods=2), notes=[{}, {}], more=[object(), 1j])
    assert list(load_tables({"ratings": ratings})[0].ratings["at"].dt.strftime("%F")) == ["2024-03-01", "2024-03-02"]


@pytest.mark.parametrize("scale", ["1-10", (1, 10)])
def test_the_scale_decides_what_is_loved(scale):
    assert not fit("popular", RATINGS, scale=scale).model.snapshot.shelves.loves.nnz


def test_a_rejected_row_is_a_warning():
    faulty = pd.concat([RATINGS, pd.DataFrame([("ann", "pers", "great")], columns=RATINGS.columns)])
    with pytest.warns(UserWarning, match=rf"1 row of ratings: the rating is not a number \(line {len(faulty)}\)"):
        fit("popular", faulty)


def test_a_setting_whose_name_is_taken_comes_in_settings():
    settings = fit("als", RATINGS, books=BOOKS, settings={"books": 3}, factors=2).model.settings
    assert (settings.books, settings.factors) == (3, 2)


def test_no_questions_get_no_answers(club):
    assert club.recommend([]).shape == (0, 5)
    assert club.predict(RATINGS[:0]).shape == (0, 4)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda club: fit("magic", "nowhere"), "no model 'magic'"),
        (lambda club: fit("svd", "nowhere", magic=1), "no setting 'magic'"),
        (lambda club: fit("svd", RATINGS.drop(columns="user_id")), "ratings has no reader column"),
        (lambda club: fit("svd", RATINGS.assign(stars=7)), "no usual scale"),
        (lambda club: fit("svd", RATINGS.assign(stars=0)), "no ratings to learn from"),
        (lambda club: fit("svd", [("ann", "emma", 5)]), "ratings is a list"),
        (lambda club: fit("svd", RATINGS, books="nowhere"), "nowhere is not a file of books"),
        (lambda club: fit("svd", invent_library(), books=BOOKS), "Give it by itself"),
        (lambda club: fit("svd", RATINGS, source=RATINGS), "no use to svd"),
        (lambda club: fit("cbt", RATINGS, source=RATINGS), "at least 200 ratings, and this one has 148"),
        (lambda club: fit("cbt", RATINGS, source=RATINGS.assign(stars=0)), "source has no ratings"),
        (lambda club: fit("cbt", RATINGS, rows=65), "at most 64 rows"),
        (lambda club: club.recommend("ann", top=0), "at least 1 book"),
        (lambda club: club.recommend("ann", top=2.5), "a whole number"),
        (lambda club: club.recommend("ann", caution=2), "Only the hybrid"),
        (lambda club: club.predict(pd.DataFrame({"reader": ["ann"], "book": None})), "line 1: no book"),
        (lambda club: club.predict(pd.DataFrame({"reader": ["a", None], "book": ["b", None]})), "neither"),
        (lambda club: evaluate("nowhere", "svd", split="magic"), "no split 'magic'"),
        (lambda club: evaluate("nowhere", "svd", report="nowhere/report.html"), "cannot be written"),
    ],
)
def test_a_mistake_is_named(club, mistake, complaint):
    with pytest.raises((BookLookError, InputError), match=complaint):
        mistake(club)


def test_evaluate_takes_dates_from_a_frame():
    ratings = invent_library().ratings
    ratings = ratings.assign(at=pd.date_range("2024", periods=len(ratings), freq="min")).rename(columns={"at": "date"})
    results = evaluate(ratings, "bias", split="last", settings={"bias": {"passes": 2}})
    assert results.setup["held_out_ratings"] == results.setup["readers_tested"] == ratings["reader"].nunique()
    assert results.setup["models"]["bias"]["settings"]["passes"] == 2


def test_a_source_is_a_table_on_its_own_scale():
    source = pd.concat([RATINGS, RATINGS.assign(user_id="other " + RATINGS["user_id"])]).eval("stars = 4 * stars")
    options = {"source": source, "source_scale": (4, 20)}
    fitted = fit("kscbt", RATINGS, largest=4, **options)
    assert books_for(fitted, "bob") == {"mess", "7"}
    assert fitted.findings["cells_matched"] > 0.5
    results = evaluate(RATINGS, "cbt", split="given", given=3, **options)
    assert results.summary.loc["cbt", "mae"] < results.summary.loc["constant", "mae"] / 2
    assert [(grid["model"], len(grid["ratings"])) for grid in results.as_dict()["grids"]] == [("cbt", 8)]


def test_the_api_imports_neither_a_driver_nor_a_plotter():
    check = "import sys, booklook.api; assert not {'neo4j', 'matplotlib', 'jinja2'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
