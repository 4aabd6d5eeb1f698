"""What every model must do."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from booklook.archive import read_archive, write_archive
from booklook.batches import lists_table
from booklook.errors import BookLookError
from booklook.evaluation.metrics import classification_metrics
from booklook.ids import positions
from booklook.models.registry import MODELS, model_type
from booklook.models.squares import CLASSIFIERS
from booklook.numerics.bars import Bars
from booklook.snapshot import Pairs, Snapshot
from booklook_loaders.catalogue import table
from tests.catalogues import FIVE_STARS, catalogue
from tests.models.planted import CASES, READER_MARK, live_community, snapshot_of, split, whole_library

SEEN, HELD_OUT, NEWCOMERS = split()
SMALL_LIBRARIES = {
    "one rating": [("ann", "a", 5)],
    "a love and a hate": [("ann", "a", 5), ("ann", "b", 1)],
    "no shared book": [("ann", "a", 5), ("bob", "b", 1)],
    "one book": [("ann", "a", 5), ("bob", "a", 1), ("cat", "a", 4)],
    "only loves": [(reader, book, 5) for reader in ("ann", "bob", "cat") for book in "abc"],
    "only hates": [(reader, book, 2) for reader in ("ann", "bob", "cat") for book in "abc"],
    "only abandoned": [("ann", "a", "abandoned"), ("bob", "b", "abandoned")],
    "no opinions": [("ann", "a", "read"), ("bob", "b", "wants")],
}


@pytest.fixture(scope="session", params=CASES, ids=str)
def case(request):
    return request.param


@pytest.fixture(scope="session")
def snapshot():
    return snapshot_of(SEEN)


@pytest.fixture(scope="session")
def model(case, snapshot):
    return case.build(snapshot).fit(snapshot)


def predict(model, asked, histories=None):
    """For the readers and books of a ratings table. `histories` replaces those of the model's Snapshot."""
    snapshot = model.snapshot
    query_of_row, readers = pd.factorize(asked["reader"])
    queries = snapshot.queries(readers, None if histories is None else live_community(snapshot, histories))
    return model.predict(queries, Pairs(query_of_row, positions(asked["book"], snapshot.books["book"])))


def auc(asked, prediction):
    return classification_metrics((asked["state"] == "loves").to_numpy(), prediction.love)["auc"]


def restored(case, model, snapshot):
    return case.build(snapshot).restore(snapshot, model.parameters, model.calibration)


def reversed_opinion(ratings, row):
    loved = ratings.loc[row, "state"] == "loves"
    changed = ratings.copy()
    changed.loc[row, ["state", "rating"]] = ("hates", 1.0) if loved else ("loves", 5.0)
    return changed


def assert_usable(prediction, size):
    assert prediction.love.shape == prediction.rating.shape == (size,)
    assert ((prediction.love >= 0) & (prediction.love <= 1)).all()
    assert ((prediction.rating >= FIVE_STARS.low) & (prediction.rating <= FIVE_STARS.top)).all()


def assert_alike(one, other, tolerance=1e-6):
    np.testing.assert_allclose(one.love, other.love, rtol=0, atol=tolerance)
    np.testing.assert_allclose(one.rating, other.rating, rtol=0, atol=4 * tolerance)  # the scale is 4 stars wide


def test_every_model_and_classifier_has_a_floor():
    assert {case.name for case in CASES} == set(MODELS)
    squares = [model_type("squares").settings_type.parse(case.settings) for case in CASES if case.name == "squares"]
    assert {settings.classifier for settings in squares} == set(CLASSIFIERS)


def test_it_beats_the_constant_answer_on_held_out_ratings(case, model):
    prediction, loved = predict(model, HELD_OUT), (HELD_OUT["state"] == "loves").to_numpy()
    assert_usable(prediction, len(HELD_OUT))
    metrics = classification_metrics(loved, prediction.love)
    assert metrics["auc"] > case.floor
    assert metrics["accuracy"] >= max(loved.mean(), 1 - loved.mean())
    assert np.mean((prediction.love - loved) ** 2) < loved.var()
    assert np.mean((prediction.rating - HELD_OUT["rating"]) ** 2) < HELD_OUT["rating"].var()


def test_newcomers_are_answered_from_their_histories(case, model):
    asked = NEWCOMERS.dropna(subset="rating")
    with_histories = auc(asked, predict(model, asked, pd.concat([SEEN, NEWCOMERS])))
    assert with_histories > case.floor
    if case.name != "popular":  # which tells everyone the same
        assert with_histories > auc(asked, predict(model, asked, SEEN[:0])) + 0.01


def test_the_same_seed_gives_the_same_model(case, model, snapshot):
    again = case.build(snapshot).fit(snapshot)
    np.testing.assert_equal(*({name: np.asarray(a) for name, a in one.parameters.items()} for one in (model, again)))
    assert_alike(predict(model, HELD_OUT), predict(again, HELD_OUT), tolerance=0)


def test_an_answer_does_not_depend_on_the_rest_of_its_batch(model):
    together = predict(model, HELD_OUT).love
    for row in (0, 700, 1400):
        assert predict(model, HELD_OUT.iloc[[row]]).love == pytest.approx(together[row], abs=1e-6)


def test_the_pairs_own_rating_in_the_query_changes_nothing(model):
    for row in SEEN.dropna(subset="rating").sample(6, random_state=0).index:
        asked = SEEN.loc[[row]]
        usual = predict(model, asked, SEEN)
        assert_alike(predict(model, asked, reversed_opinion(SEEN, row)), usual)
        assert_alike(predict(model, asked, SEEN.drop(index=row)), usual)


def test_the_pairs_own_rating_in_the_snapshot_changes_next_to_nothing(case, model):
    """Not exactly nothing: it is one of the thousands in the library's love rate, and a part of its reader's bias,
    which touches the prior of the book's author. The books are the rarest, where a leak would show most.
    """
    rated = SEEN.dropna(subset="rating")
    for row in rated.groupby("book")["book"].transform("size").nsmallest(3).index:
        other = restored(case, model, snapshot_of(reversed_opinion(SEEN, row)))
        assert_alike(predict(other, SEEN.loc[[row]]), predict(model, SEEN.loc[[row]]), tolerance=0.01)


def test_an_empty_history_gets_well_loved_books(model, snapshot):
    queries = snapshot.queries(NEWCOMERS["reader"][:1], live_community(snapshot, SEEN[:0]))
    books = np.arange(len(snapshot.books))
    assert_usable(model.predict(queries, Pairs(np.zeros_like(books), books)), len(books))
    first = model.shortlist(queries, Bars.at(sp.csr_array((1, len(books)))), 10).pairs.books[:10]
    assert snapshot.shelves.loves[:, first].sum() > 10 * snapshot.shelves.loves.sum() / len(books)


def test_an_unknown_book_is_answered_like_one_that_nobody_has_read(case, model):
    books = whole_library().books
    unread = table("books", pd.DataFrame({"book": ["b150 and a half"]}))
    other = restored(case, model, snapshot_of(SEEN, pd.concat([books, unread], ignore_index=True)))
    asked = HELD_OUT.drop_duplicates("reader")
    prediction = predict(other, asked.assign(book="no such book"))
    assert_usable(prediction, len(asked))
    assert_alike(prediction, predict(other, asked.assign(book="b150 and a half")))


def test_no_pairs_get_no_answers(model):
    assert_usable(predict(model, HELD_OUT[:0]), 0)


def test_shortlists_are_ordered_and_hold_no_barred_book(model, snapshot):
    queries, books = snapshot.queries(snapshot.community.ids[:4]), len(snapshot.books)
    barred = np.zeros((4, books), bool)
    favourites = model.shortlist(queries, Bars.at(sp.csr_array(barred)), 20).pairs
    barred[0, favourites.books[favourites.queries == 0][:20]] = True
    barred[1, 5:] = barred[2] = True
    usual = np.arange(books) % 3 == 0  # which the changes must lift
    shortlist = model.shortlist(queries, Bars(usual.astype(np.int8), sp.csr_array(1.0 * barred - usual)), 20)
    assert not barred[shortlist.pairs.queries, shortlist.pairs.books].any()
    assert (np.diff(shortlist.pairs.queries) >= 0).all()
    for query, fewest in enumerate([20, 5, 0, 20]):
        own = shortlist.pairs.queries == query
        assert len(set(shortlist.pairs.books[own])) == own.sum() >= fewest
        assert (np.diff(shortlist.scores[own]) <= 0).all()


def test_its_file_holds_no_reader_and_restores_it_exactly(case, model, snapshot, tmp_path):
    path = tmp_path / "model.npz"
    write_archive(path, asdict(model.settings), model.parameters)
    assert READER_MARK.encode() not in path.read_bytes()
    settings, parameters = read_archive(path)
    assert not any(len(snapshot.community.ids) in values.shape for values in parameters.values())
    assert model.settings_type.parse(settings) == model.settings
    opened = case.build(snapshot).restore(snapshot, parameters, model.calibration)
    assert_alike(predict(opened, HELD_OUT), predict(model, HELD_OUT), tolerance=0)


def test_it_is_restored_on_a_snapshot_with_other_readers_and_books(case, model):
    books = whole_library().books
    added = table("books", pd.DataFrame({"book": [f"added {n}" for n in range(7)]}))  # these sort first
    books = pd.concat([books.drop(index=books.index[::20]), added], ignore_index=True)
    ratings = pd.concat([SEEN[~SEEN["reader"].isin(SEEN["reader"].unique()[::20])], NEWCOMERS])
    other = restored(case, model, snapshot_of(ratings[ratings["book"].isin(books["book"])], books))
    asked = HELD_OUT[HELD_OUT["reader"].isin(ratings["reader"]) & HELD_OUT["book"].isin(books["book"])]
    assert auc(asked, predict(other, asked)) > case.floor
    assert_usable(predict(other, asked.assign(book="added 0")), len(asked))


def test_an_unknown_setting_is_an_error(case):
    with pytest.raises(BookLookError, match=r"no setting 'colour'.*seed"):
        model_type(case.name).settings_type.parse({"colour": "red"})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SMALL_LIBRARIES)
def test_a_tiny_or_one_sided_library_gets_an_answer_or_a_way_out(case, name):
    snapshot = Snapshot.from_catalogue(catalogue(SMALL_LIBRARIES[name], friends=[("ann", "bob")]), FIVE_STARS)
    try:
        model = case.build(snapshot).fit(snapshot)
    except BookLookError as error:
        refusal = str(error)
    else:
        queries, books = snapshot.queries(["ann"]), np.arange(-1, len(snapshot.books))
        prediction = model.predict(queries, Pairs(np.zeros_like(books), books))
        assert_usable(prediction, len(books))
        if name.startswith("only"):
            assert ((prediction.love > 0.5) == (name == "only loves")).all()
        assert sorted(model.shortlist(queries, Bars.at(sp.csr_array((1, len(books) - 1))), 10).pairs.books) == list(
            books[1:]
        )
        return
    assert "`popular`" in refusal or "`booklook rate`" in refusal
    assert case.name != "popular" or name == "no opinions"  # it is the way out that the others offer


def test_its_lists_find_held_out_loves(case, model, snapshot):
    loves = HELD_OUT[HELD_OUT["state"] == "loves"]
    lists = lists_table(model, snapshot.queries(loves["reader"].unique()), 10, variety=False)
    assert len(lists.merge(loves, on=["reader", "book"])) / len(loves) > case.recall_floor
