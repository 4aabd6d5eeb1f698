import numpy as np
import pytest

from booklook.features.book_means import BookMeans
from booklook.features.friends import friends_vote, friends_votes
from booklook.snapshot import Snapshot
from tests.catalogues import FIVE_STARS, catalogue
from tests.features.worlds import drawn_world, pairs_for

CIRCLE = drawn_world(
    ann={"a": 5, "b": 1, "c": 5},
    twin={"a": 5, "b": 1, "d": 5, "e": "wants"},
    foil={"a": 1, "b": 5, "c": 1, "e": 5},
    fan={"d": 1},
    friends={("ann", "twin"), ("ann", "foil"), ("fan", "ann")},
)


def test_a_friends_vote_weighs_by_agreement_on_other_books():
    snapshot, readers = CIRCLE.snapshot(), ["twin", "ann"]
    asked = [("ann", "d"), ("ann", "e"), ("ann", "c"), ("ann", "no book"), ("twin", "a")]
    votes = friends_vote(CIRCLE.queries(snapshot, readers), pairs_for(asked, readers, snapshot))
    assert votes == pytest.approx([3 / 5, -2 / 6, 1 / 5, 0, 0])


def test_friends_votes_cover_every_book_at_once():
    votes = friends_votes(CIRCLE.queries(CIRCLE.snapshot(), ["ann", "twin"])).toarray()
    assert votes[0, 3:] == pytest.approx([3 / 5, -2 / 6])
    assert not votes[1].any()


def test_a_books_mean_leaves_out_the_askers_value_and_leans_on_its_author():
    library = catalogue(
        [("ann", "first", 5), ("bob", "first", 4), ("cat", "first", "wants"), ("ann", "anonymous", 1)],
        books=[("first", "First", "Ada Vel"), ("second", "Second", "Ada Vel"), ("unread", "Unread", None)],
    )
    snapshot, readers = Snapshot.from_catalogue(library, FIVE_STARS), ["ann", "cat"]
    means = BookMeans(snapshot, snapshot.shelves.ratings - 3, shrinkage=1)
    assert means.of_books() == pytest.approx([-2 / 2, 3 / 3, 3 / 4, 0])
    asked = [("ann", "first"), ("cat", "first"), ("cat", "second"), ("ann", "no book")]
    found = means.of_pairs(snapshot.queries(readers), pairs_for(asked, readers, snapshot))
    np.testing.assert_allclose(found, [1 / 2, 3 / 3, 3 / 4, 0])
