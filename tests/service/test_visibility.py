"""What a viewer is shown, counted again from the ratings."""

import weakref
from collections import Counter
from itertools import product

import numpy as np
import pytest

from booklook import readers
from booklook.explanation import squares_between
from booklook.invented import invent_library
from booklook.kept_model import KeptModel
from booklook.lists.evidence import count_visible_squares
from booklook.lists.guests import Guest
from booklook.loading import load
from booklook.service import Service
from booklook.training import train
from booklook.visibility import UNRESTRICTED, VISITOR, Viewer
from tests.catalogues import catalogue

LETTERS = {"loves": "L", "hates": "H", "abandoned": "H"}


def test_visible_counts_match_brute_force(library):
    invented = invent_library(seed=5, readers=30, books=24)
    load(library, invented, "invented")
    ratings = invented.ratings[invented.ratings["state"].isin(LETTERS)]
    verdicts = {book: {} for book in invented.books["book"]}
    for reader, book, state in ratings[["reader", "book", "state"]].itertuples(index=False):
        verdicts[book][reader] = LETTERS[state]
    follows = set(invented.friends.itertuples(index=False, name=None))
    service, kinds_of_group = Service(library), Counter()

    def count_visible(book, raters, circle):
        raters = set(raters) & verdicts[book].keys()
        is_full = len(raters - circle) >= 5
        kinds_of_group[is_full, bool(raters & circle)] += 1
        counts = Counter(verdicts[book][rater] for rater in (raters if is_full else raters & circle))
        return counts["L"], counts["H"]

    def get_raters(book, letter):
        return {reader for reader, verdict in verdicts[book].items() if verdict == letter}

    for viewer in invented.readers["reader"][:2]:
        circle = {viewer} | {friend for one, friend in follows if one == viewer and (friend, one) in follows}
        for book in service.describe(list(verdicts), viewer=viewer):
            assert (book.loves, book.hates) == count_visible(book.book, verdicts[book.book], circle)

            fans = get_raters(book.book, "L")
            expected = {other: count_visible(other, fans, circle) for other in verdicts.keys() - {book.book}}
            rows = service.similar(f"id:{book.book}", 100, viewer=viewer)[1]
            assert {row["book"]: (row["loved"], row["hated"]) for row in rows} == {
                other: counts for other, counts in expected.items() if counts[0] != counts[1]
            }

            squares, groups = Counter(), {}
            for anchor, letter in product(verdicts.keys() - {book.book}, "LH"):
                if own := verdicts[anchor].get(viewer):
                    loved, hated = count_visible(book.book, get_raters(anchor, letter) - {viewer}, circle)
                    groups[anchor, letter] = loved, hated
                    squares.update({f"{own}{letter}L": loved, f"{own}{letter}H": hated})
            case = service.explain(viewer, f"id:{book.book}", viewer=viewer)
            assert Counter(case.squares["everyone"]) == squares
            for anchor in case.evidence.anchors_for + case.evidence.anchors_against:
                assert (anchor.loved, anchor.hated) == groups[anchor.anchor, verdicts[anchor.anchor][viewer]]
        every_square = list(squares_between(library, viewer, f"id:{book.book}")["everyone"].values())
        assert count_visible_squares(library.graph, viewer, book.book, UNRESTRICTED) == every_square
    assert len(kinds_of_group) == 4


@pytest.fixture
def rated_library(library):
    """The book `by7` has the seven raters r0 to r6, and so on."""
    ratings = [(f"r{index}", f"by{count}", 5 - index % 4) for count in (4, 5, 6, 7) for index in range(count)]
    load(library, catalogue(ratings), "ratings")
    train(library, "bias", {})
    return library


def get_withheld_books(views, viewer):
    snapshot = views.get_model(viewer).snapshot
    return set(snapshot.book_ids(np.flatnonzero(snapshot.is_unlearned)))


def test_own_model_withholds_by_circle(rated_library):
    views = KeptModel(rated_library).current()
    assert get_withheld_books(views, VISITOR) == {"by4"}
    assert get_withheld_books(views, Viewer("r0")) == {"by4", "by5"}
    assert get_withheld_books(views, Viewer("r0", ("r5", "unborn"))) == {"by4", "by5", "by6"}
    kept = views.get_model(Viewer("r0", ("r1",))).snapshot.shelves
    assert kept.ratings[kept.books == 0].tolist() == [5, 5]  # r1 gave four stars


def test_views_are_freed_without_garbage_collection(rated_library):
    views = KeptModel(rated_library).current()
    views.get_model(VISITOR)
    reference = weakref.ref(views)
    del views
    assert reference() is None


def test_shared_model_follows_new_friendships(rated_library, monkeypatch):
    monkeypatch.setattr("booklook.model_views.MAX_SIZE_FOR_OWN_MODELS", 0)
    views = KeptModel(rated_library).current()
    assert get_withheld_books(views, VISITOR) == {"by4", "by5"}
    readers.befriend(rated_library, "r0", "r1"), readers.befriend(rated_library, "r1", "r0")
    assert get_withheld_books(views, Viewer.read(rated_library.graph, "r0")) == {"by4", "by5", "by6"}
    assert get_withheld_books(KeptModel(rated_library).current(), VISITOR) == {"by4", "by5", "by6"}


def test_parameters_from_few_raters_stay_withheld_until_training(rated_library):
    load(rated_library, catalogue([("late", "by4", 5)]), "a fifth rater")
    assert get_withheld_books(KeptModel(rated_library).current(), VISITOR) == {"by4"}
    train(rated_library, "bias", {})
    assert get_withheld_books(KeptModel(rated_library).current(), VISITOR) == set()


def test_chances_do_not_disclose_the_mean_of_few_readers(library):
    verdicts = []
    for stars in (1, 5):
        library.graph.driver.execute_query("MATCH (node) DETACH DELETE node")
        load(library, catalogue([("ann", "emma", 4), ("cy", "dune", stars), ("cy", "kim", stars)]), "three ratings")
        train(library, "bias", {})
        verdicts.append(Service(library).explain("ann", "id:dune", viewer="ann").verdict)
    assert verdicts[0] == verdicts[1]
    readers.forget(library, "cy"), readers.forget(library, "ann")
    assert len(Service(library).recommend(Guest(("emma",)), viewer=None)) == 2
