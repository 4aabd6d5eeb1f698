import pandas as pd
import pytest

from booklook.invented import DEMO_READER, MOST_BOOKS, invent, invent_library
from booklook.snapshot import Snapshot
from booklook_loaders.catalogue import COLUMNS


@pytest.fixture(scope="module")
def invention():
    return invent()


@pytest.fixture(scope="module")
def rated(invention):
    """Each rating, with its book's facts and the reader's planted taste for the book's genre."""
    rows = invention.catalogue.ratings.dropna(subset="rating").join(invention.books, on="book")
    tastes = invention.tastes.stack().rename("taste")
    return rows.join(tastes, on=["reader", "genre"]).assign(loved=rows["state"] == "loves")


def test_the_seed_decides_the_library(invention):
    again = invent_library()
    for name in COLUMNS:
        pd.testing.assert_frame_equal(getattr(again, name), getattr(invention.catalogue, name))
    assert not invent_library(seed=1).ratings.equals(again.ratings)


def test_it_is_demo_sized_and_has_unrated_shelves(invention, rated):
    catalogue = invention.catalogue
    assert (len(catalogue.readers), len(catalogue.books)) == (400, 300)
    assert 11_000 < len(rated) < 13_000
    assert set(catalogue.ratings["state"]) == {"loves", "hates", "read", "wants"}
    assert (rated["loved"] == (rated["rating"] > catalogue.scale.love_above)).all()


def test_readers_rate_by_their_planted_tastes(rated):
    love_rates = rated.groupby("taste")["loved"].mean()
    assert love_rates.is_monotonic_increasing
    assert love_rates[-1] < 0.15
    assert love_rates[1] > 0.8


def test_divisive_books_are_widely_read_and_split_their_readers(rated):
    divisive = rated[rated["divisive"]]
    assert divisive["book"].value_counts().median() > 2 * rated["book"].value_counts().median()
    love_rates = divisive.groupby(divisive["taste"] > 0)["loved"].mean()
    assert love_rates[True] - love_rates[False] > 0.7


def test_popularity_has_a_long_tail(rated):
    readers = rated["book"].value_counts()
    assert readers.iloc[0] > 5 * readers.median()


def test_series_are_read_in_order(rated):
    volumes = rated.groupby(["reader", "series"])["number"]
    assert volumes.max().max() >= 3
    assert (volumes.max() == volumes.size()).all()


def test_friends_are_mostly_like_minded(invention):
    friends, tastes = invention.catalogue.friends, invention.tastes
    likeness = (tastes.loc[friends["reader"]].to_numpy() * tastes.loc[friends["friend"]].to_numpy()).sum(axis=1)
    assert 0.75 < (likeness > 1).mean() < 1
    assert (friends["reader"] != friends["friend"]).all()


@pytest.mark.parametrize("seed", range(4))
def test_the_demo_reader_has_a_clear_taste_and_friends(seed):
    catalogue = invent_library(seed, readers=60)
    own = catalogue.ratings[catalogue.ratings["reader"] == DEMO_READER].dropna(subset="rating").merge(catalogue.tags)
    assert len(own) == 25
    favourite = own["tag"].isin(["fantasy", "mystery"])
    assert own["rating"][favourite].mean() > own["rating"][~favourite].mean() + 0.5
    assert (catalogue.friends["reader"] == DEMO_READER).sum() >= 4


@pytest.mark.parametrize(("readers", "books"), [(1, 1), (2000, 12), (3, MOST_BOOKS)])
def test_any_size_has_distinct_readers_and_works(readers, books):
    catalogue = invent_library(readers=readers, books=books)
    assert catalogue.readers["reader"].nunique() == readers
    assert Snapshot.from_catalogue(catalogue, catalogue.scale).books["work"].nunique() == books


def test_a_size_that_cannot_be_made_is_refused():
    with pytest.raises(ValueError, match="1 to 900 books, got 400 and 901"):
        invent_library(books=MOST_BOOKS + 1)
