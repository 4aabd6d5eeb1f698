import pickle

import numpy as np
import pytest

from booklook.batches import rank_all
from booklook.lists.logged import with_logs
from booklook.lists.ranker import Ranker
from booklook.models.hybrid import examples
from booklook.models.hybrid.settings import HybridSettings
from booklook.parcels import packed
from booklook.portions import narrowed
from booklook.reading.books.standing import Standing
from booklook.workers import THIS_MACHINE, open_workers
from tests.models.planted import READER_MARK, Case, snapshot_of, whole_library


@pytest.fixture(scope="module")
def snapshot():
    return snapshot_of(whole_library().ratings)


def test_a_batch_holds_its_readers_and_their_friends_alone(snapshot):
    friends = whole_library().friends
    readers = friends["reader"].unique()[[7, 2]].tolist()
    circle = {*readers, *friends.loc[friends["reader"].isin(readers), "friend"]}
    sent = packed(narrowed(snapshot.queries(readers)))
    queries = pickle.loads(sent)
    assert queries.ids.tolist() == readers
    assert queries.community.ids.tolist() == sorted(circle)
    assert sent.count(READER_MARK.encode()) == len(circle)
    assert len(queries.community.shelves) == whole_library().ratings["reader"].isin(circle).sum()


@pytest.mark.parametrize("name", ["friends", "walk"])
def test_batches_give_the_lists_of_the_whole_community(snapshot, name):
    model, readers = Case(name, 0, 0).build(snapshot).fit(snapshot), snapshot.community.ids[::-3]
    logs = {reader: dict.fromkeys(snapshot.books["book"][:20], Standing.HELD) for reader in readers[5:80:9]}
    plain = snapshot.queries(readers)
    logged = with_logs(plain, snapshot, logs)
    for queries in (plain, logged):
        assert rank_all(model, queries, 5).equals(Ranker(model).rank(queries, 5))
    assert not rank_all(model, logged, 5).equals(rank_all(model, plain, 5))


def test_a_model_travels_without_what_it_has_derived(snapshot):
    model = Case("ease", 0, 0).build(snapshot).fit(snapshot)
    size = len(packed(model))
    rank_all(model, snapshot.queries_of_rows(np.arange(5)), 5)
    assert len(packed(model)) == size


def test_results_come_in_order_and_batches_are_drawn_as_needed(scheduler):
    numbers = iter(range(1000))
    with open_workers(scheduler.address) as workers:
        powers = workers.map(pow, 2, numbers)
        assert [next(powers) for _ in range(10)] == [2**number for number in range(10)]
    assert next(numbers) == 13


def test_training_stops_at_the_most_lists(snapshot, monkeypatch):
    monkeypatch.setattr(examples, "MOST_LISTS", 100)
    _, lists = examples.collect_examples(HybridSettings(), snapshot, THIS_MACHINE)
    assert 80 < lists.facts["list"].nunique() < 100 + examples.READERS_AT_ONCE
