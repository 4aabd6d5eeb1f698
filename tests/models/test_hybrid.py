from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from booklook.errors import BookLookError
from booklook.features.matrix_counter import MatrixCounter
from booklook.models.hybrid.caution import choose_caution
from booklook.models.hybrid.examples import Fold
from booklook.models.hybrid.settings import GROUPS, HybridSettings
from booklook.models.hybrid.sources import Sources
from booklook.models.sampling import sample_opinions
from booklook.shelves import STATES
from booklook.snapshot import Pairs, Snapshot
from booklook_loaders.catalogue import table
from tests.catalogues import FIVE_STARS, catalogue
from tests.models.planted import Case, live_community, snapshot_of, split, whole_library


@pytest.fixture(scope="module")
def snapshot():
    return snapshot_of(whole_library().ratings)


@pytest.fixture(scope="module")
def trained():
    seen = snapshot_of(split()[0])
    return Case("hybrid", 0, 0).build(seen).fit(seen)


def features_of(snapshot, reader, books, settings=None):
    pairs = Pairs(np.zeros(len(books), int), pd.Index(snapshot.books["book"]).get_indexer(books))
    sources = Sources(settings or HybridSettings(), snapshot)
    return pd.DataFrame(sources.features(snapshot.queries([reader]), pairs, MatrixCounter(snapshot)), books)


def test_a_hidden_rating_reaches_no_feature(snapshot):
    shelves, readers = snapshot.shelves, np.arange(100)
    hidden = sample_opinions(shelves, 2000, 0, "test")
    opposite = np.where(shelves.signs > 0, STATES.index("hates"), STATES.index("loves"))

    def examples(changed):
        states, ratings = (
            np.where(changed, opposite, shelves.states),
            np.where(changed, 6 - shelves.ratings, shelves.ratings),
        )
        whole = snapshot.with_shelves(replace(shelves, states=states, ratings=ratings))
        fold = Fold(HybridSettings(), whole, hidden, np.zeros(shelves.shape[0], bool))
        return fold.pairs(fold.queries(readers)), fold.lists(fold.queries(readers))

    usual = examples(False)
    for before, after in zip(usual, examples(hidden), strict=True):
        pd.testing.assert_frame_equal(before.features, after.features, check_exact=True)
        assert (before.facts["sign"] == -after.facts["sign"]).all()
        assert before.facts["sign"].any()
    # The same comparison does see a change in the ratings that are not hidden.
    assert not usual[0].features.equals(examples(~hidden & (shelves.signs != 0))[0].features)


@pytest.mark.parametrize("known", [0, 2])
def test_a_newcomer_is_not_taken_for_a_hater(trained, known):
    """No reader in training has so short a history."""
    newcomers = split()[2].dropna(subset="rating").sample(frac=1, random_state=0)
    is_known = newcomers.groupby("reader").cumcount() < known
    asked = newcomers[~is_known]
    query_of_row, readers = pd.factorize(asked["reader"])
    queries = trained.snapshot.queries(
        readers, live_community(trained.snapshot, pd.concat([split()[0], newcomers[is_known]]))
    )
    pairs = Pairs(query_of_row, pd.Index(trained.snapshot.books["book"]).get_indexer(asked["book"]))
    usual = (whole_library().ratings.dropna(subset="rating")["state"] == "loves").mean()
    assert trained.predict(queries, pairs).love.mean() == pytest.approx(usual, abs=0.05)


def test_features_of_authors_series_tags_and_friends():
    books = [(f"s{n}", f"Saga {n}", "Ada Quill") for n in (1, 2, 3, 5)] + [("x", "Other", "Bo Nib"), ("y", None, None)]
    ratings = [("me", "s1", 5), ("me", "s2", 2), ("pal", "s3", 5), ("pal", "x", 1), ("stranger", "s5", 5)]
    library = catalogue(ratings, books=books, friends=[("me", "pal")])
    library.books.loc[:3, ["series", "number"]] = [("Saga", n) for n in (1.0, 2.0, 3.0, 5.0)]
    tags = table(
        "tags", pd.DataFrame([("s1", "epic"), ("x", "epic"), ("s2", "dull"), ("y", "dull")], columns=["book", "tag"])
    )
    features = features_of(
        Snapshot.from_catalogue(replace(library, tags=tags), FIVE_STARS), "me", ["s3", "s5", "x", "y"]
    )
    expected = {
        "authors.author.loves": [1, 1, 0, 0],
        "authors.hates.author.mean_rating": [3.5, 3.5, np.nan, np.nan],
        "authors.series.past_last": [1, 3, np.nan, np.nan],
        "tags.hates.balance": [0, 0, 0.5, -0.5],
        "friends.tastes": [1, 0, 0.5, 0],
        "friends.hates.votes": [1 / 3, 0, -0.4, 0],
    }
    np.testing.assert_allclose(features[list(expected)].T, list(expected.values()), rtol=1e-6)


def test_a_closer_neighbour_weighs_more():
    ratings = [(reader, book, 5) for reader in ("me", "close") for book in "abc"] + [("far", "a", 5)]
    ratings += [("close", "x", 5), ("far", "x", 1), ("close", "y", 1), ("far", "y", 5), ("unmet", "z", 5)]
    features = features_of(Snapshot.from_catalogue(catalogue(ratings), FIVE_STARS), "me", ["x", "y", "z"])
    for name in ("broad", "sharp"):
        x, y, z = features[f"squares.hates.{name}.balance"]
        assert x == pytest.approx(-y)
        assert x > 0.5
        assert z == 0


def test_without_hates_no_feature_can_tell_a_hate_from_an_unrated_read(snapshot):
    ratings, settings = whole_library().ratings, HybridSettings(without="hates")
    is_hate = ratings["state"] == "hates"
    blind = snapshot_of(
        ratings.assign(state=ratings["state"].mask(is_hate, "read"), rating=ratings["rating"].mask(is_hate))
    )
    reader, books = snapshot.community.ids[0], snapshot.books["book"].tolist()
    one, other = (features_of(each, reader, books, settings) for each in (snapshot, blind))
    differing = {name for name in one if not np.allclose(one[name], other[name], atol=1e-5, equal_nan=True)}
    assert len(differing) > 20
    assert {name for name in differing if settings.uses(name)} == set()


def test_every_group_names_features_and_an_unknown_one_is_an_error(snapshot):
    names = list(features_of(snapshot, snapshot.community.ids[0], snapshot.books["book"][:1].tolist()))
    for group in GROUPS:
        assert 0 < sum(map(HybridSettings(without=group).uses, names)) < len(names)
    with pytest.raises(BookLookError, match="no feature group 'covers'"):
        HybridSettings(without="tags,covers")


@pytest.mark.parametrize(("safe_hit", "chosen"), [(0.095, 0.5), (0.05, 1.0), (0.5, 0.0)])
def test_caution_rises_until_lists_are_safe_unless_that_costs_the_hits(safe_hit, chosen):
    """The safe books overtake the risky ones at a caution of 0.1, of 1.2, or from the start."""
    risky = {"hit": 0.1, "love": 0.5, "plain": 1.0}
    safe = {"hit": safe_hit, "love": 0.95, "plain": 0.0}
    assert choose_caution(pd.DataFrame([risky] * 10 + [safe] * 10).assign(list=0, hidden_loves=20)) == chosen
