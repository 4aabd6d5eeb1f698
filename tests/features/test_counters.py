import random
from itertools import product

import numpy as np
import pytest

from booklook import readers as live
from booklook.books import ID_PREFIX
from booklook.features.matrix_counter import MatrixCounter
from booklook.features.squares import CONFIGURATIONS, square_features
from booklook.graph.cypher_counter import CypherCounter, count_squares
from booklook.invented import invent_library
from booklook.live import live_queries
from booklook.loading import load
from booklook.models.squares import Squares, SquaresSettings
from tests.features.worlds import MARKS, World, drawn_world, pairs_for, random_world

DRAWN = drawn_world(
    ann={"emma": 5, "dune": 1, "ulysses": "wants"},
    bob={"emma": 4, "dune": "abandoned", "ulysses": 5, "walden": 5},
    cat={"emma": 3, "dune": 5, "walden": 1},
    dan={"emma": 5, "dune": "read", "walden": 4},
    friends={("ann", "bob"), ("cat", "ann")},
)


@pytest.fixture(params=["matrix", "cypher"])
def count(request):
    """Count the (reader, book) pairs of a world with one of the counters."""

    def with_matrix(world, asked):
        snapshot, readers = world.snapshot(), list(dict(asked))
        return MatrixCounter(snapshot).count(world.queries(snapshot, readers), pairs_for(asked, readers, snapshot))

    def with_cypher(world, asked):
        library = request.getfixturevalue("library")
        load(library, world.catalogue(), "world")
        snapshot, readers = library.snapshot(), list(dict(asked))
        queries = live_queries(library.graph, snapshot, readers)
        return CypherCounter(library.graph, snapshot).count(queries, pairs_for(asked, readers, snapshot))

    return with_matrix if request.param == "matrix" else with_cypher


def named(counts):
    return [{name: n for name, n in zip(CONFIGURATIONS, eight, strict=True) if n} for eight in counts]


def test_a_drawn_graph_has_its_known_counts(count):
    unread, rated, by_a_follower = count(DRAWN, [("ann", "walden"), ("ann", "emma"), ("cat", "emma")])
    assert named(unread) == [{"LLL": 2, "HHL": 1, "LHH": 1, "HLH": 1}, {"LLL": 1, "HHL": 1}]
    assert named(rated) == [{"HHL": 1, "HLH": 1}, {"HHL": 1}]
    assert named(by_a_follower) == [{"LHL": 2, "HLL": 2}, {"LHL": 1}]


@pytest.mark.parametrize("seed", range(4))
def test_counts_are_those_of_the_definition(count, seed):
    world = random_world(seed)
    asked = list(product([*world.readers, "nobody"], [*world.books, "no book"]))
    asked += asked[::3]
    random.Random(seed).shuffle(asked)
    expected = np.array([world.squares(*pair) for pair in asked])
    assert expected[:, 1].any()
    np.testing.assert_array_equal(count(world, asked), expected)


def test_no_pairs_have_no_counts(count):
    assert count(DRAWN, []).shape == (0, 2, 8)


@pytest.mark.parametrize("seed", range(20))
def test_the_matrix_takes_the_askers_and_their_friends_live_histories_and_nobody_elses(seed):
    then, draw = random_world(seed), random.Random(seed)
    readers = [*then.readers, "newcomer"]
    changes = {pair: draw.choice([*MARKS, None]) for pair in product(readers, then.books) if draw.random() < 0.4}
    friends = {(reader, friend) for reader in readers for friend in draw.sample(readers, 3) if friend != reader}
    now = World(readers, then.books, {pair: mark for pair, mark in (then.shelves | changes).items() if mark}, friends)

    def as_seen_by(asker):
        fresh = {asker} | {friend for reader, friend in friends if reader == asker}
        old = {pair: mark for pair, mark in then.shelves.items() if pair[0] not in fresh}
        return World(readers, now.books, old | {p: mark for p, mark in now.shelves.items() if p[0] in fresh}, friends)

    snapshot, asked = then.snapshot(), list(product(readers, then.books))
    counts = MatrixCounter(snapshot).count(now.queries(snapshot, readers), pairs_for(asked, readers, snapshot))
    np.testing.assert_array_equal(counts, [as_seen_by(reader).squares(reader, book) for reader, book in asked])


@pytest.mark.parametrize("asker", ["r0", "newcomer"])
def test_both_counters_see_writes_made_since_the_snapshot(library, asker):
    world, draw = random_world(0), random.Random(0)
    load(library, world.catalogue(), "world")
    snapshot, before = library.snapshot(), [world.squares(asker, book) for book in world.books]

    world.readers += ["newcomer", "new friend"]
    for reader in (asker, "r1", "new friend"):
        for book in draw.sample(world.books, 5):
            world.shelves[reader, book] = draw.choice([1, 5])
            live.rate(library, reader, ID_PREFIX + book, world.shelves[reader, book])
        live.unrate(library, reader, ID_PREFIX + book)
        del world.shelves[reader, book]
    for friend in ("r1", "new friend"):
        live.befriend(library, asker, friend)
        world.friends.add((asker, friend))

    expected = [world.squares(asker, book) for book in world.books]
    assert not np.array_equal(expected, before)
    queries = live_queries(library.graph, snapshot, [asker])
    pairs = pairs_for([(asker, book) for book in world.books], [asker], snapshot)
    for counter in (MatrixCounter(snapshot), CypherCounter(library.graph, snapshot)):
        np.testing.assert_array_equal(counter.count(queries, pairs), expected)


def test_cypher_counts_ids_that_the_graph_lacks_as_zero(library):
    load(library, DRAWN.catalogue(), "drawn")
    counts = count_squares(library.graph, "ann", ["no book", "walden", "walden"])
    assert counts.sum(axis=(1, 2)).tolist() == [0, 7, 7]
    assert not count_squares(library.graph, "nobody", ["walden"]).any()


def test_the_squares_model_predicts_the_same_from_both_counters(library):
    load(library, invent_library(readers=30, books=50), "invented")
    snapshot = library.snapshot()
    readers = snapshot.community.ids[:10].tolist()
    queries = live_queries(library.graph, snapshot, readers)
    pairs = pairs_for(list(product(readers, snapshot.books["book"])), readers, snapshot)
    cypher, matrix = (
        Squares(SquaresSettings(), counter).fit(snapshot).predict(queries, pairs)
        for counter in (CypherCounter(library.graph, snapshot), MatrixCounter(snapshot))
    )
    assert cypher.love.std() > 0.1
    np.testing.assert_array_equal(cypher.love, matrix.love)
    np.testing.assert_array_equal(cypher.rating, matrix.rating)


def test_features_are_named_for_the_counts_they_hold():
    counts = np.zeros((1, 2, 8), int)
    counts[0, 0, CONFIGURATIONS.index("LLH")], counts[0, 0, CONFIGURATIONS.index("HHL")] = 6, 2
    counts[0, 1, CONFIGURATIONS.index("HHL")] = 2
    features = square_features(counts).iloc[0]
    assert features[features != 0].to_dict() == pytest.approx(
        {"log_everyone_LLH": np.log(7), "log_everyone_HHL": np.log(3), "log_friends_HHL": np.log(3)}
        | {"share_everyone_LLH": 0.6, "share_everyone_HHL": 0.2, "share_friends_HHL": 0.5}
    )
