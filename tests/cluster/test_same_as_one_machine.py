import gc
import signal
from functools import cache

import numpy as np
import pandas as pd
import pytest

from booklook.api import fit
from booklook.archive import read_archive
from booklook.features.squares import CONFIGURATIONS
from booklook.invented import invent_library
from booklook.loading import load
from booklook.models.hybrid import examples
from tests.cluster.processes import wait_until

HYBRID = {"folds": 3, "trees": 15, "hits": 1500}  # enough hits come in the middle of the second fold

invented = cache(invent_library)


def asked_pairs():
    """Rated ones, unrated ones, and a reader and a book that nobody knows."""
    rated = invented().ratings.sample(400, random_state=0, ignore_index=True)[["reader", "book"]]
    mixed = rated.assign(book=rated["book"].array[::-1])
    return pd.concat([rated, mixed, pd.DataFrame({"reader": ["nobody"], "book": ["nothing"]})], ignore_index=True)


def assert_both_worked(scheduler):
    assert [bool(worker.batches) for worker in scheduler.workers] == [True, True]
    scheduler.staff(2)


def assert_same_parameters(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name in ours:
        np.testing.assert_array_equal(ours[name], theirs[name], err_msg=name)


def test_every_bulk_command_gives_the_same_bytes(booklook, library, scheduler, tmp_path):
    load(library, invented(), "the invented library")
    on_dask = ("--scheduler", scheduler.address)
    for model, settings in [("squares", {"sample": 200}), ("hybrid", HYBRID)]:
        train = ("train", model, *(f"--set={name}={value}" for name, value in settings.items()))
        report, (document, parameters) = booklook(*train), read_archive(library.model_file(model))
        library.model_file(model).unlink()
        assert booklook(*train, *on_dask) == report
        assert read_archive(library.model_file(model))[0] == document
        assert_same_parameters(read_archive(library.model_file(model))[1], parameters)
        assert_both_worked(scheduler)
    assert "trees.love" in parameters

    pairs, readers = tmp_path / "pairs.csv", tmp_path / "readers.csv"
    asked_pairs().to_csv(pairs, index=False)
    asked_pairs()[["reader"]].to_csv(readers, index=False)
    reader, book = asked_pairs().iloc[400]
    booklook("rate", reader, book, 1)  # which the workers' Snapshot lacks
    for command in [
        ("recommend", "--readers", readers, "--caution", 7),
        ("recommend", "--readers", readers, "--not-tag", "romance", "--no-variety"),
        ("predict", pairs),
        ("predict", pairs, "--model", "squares", "--counter", "matrix"),
        ("squares", "--pairs", pairs),
    ]:
        expected = booklook(*command)
        assert len(expected.splitlines()) > 800
        assert booklook(*command, *on_dask) == expected
        assert_both_worked(scheduler)
    assert booklook("predict", pairs, "--model", "squares", *on_dask) == booklook(
        "predict", pairs, "--model", "squares", "--counter", "matrix"
    )
    assert "cannot reach the graph" in booklook.error("squares", "--pairs", pairs, "--counter", "cypher", *on_dask)
    assert not any((worker.folder / "home").exists() for worker in scheduler.workers)


@pytest.mark.parametrize("counter", ["matrix", "cypher"])
def test_squares_of_many_pairs_are_those_of_each(booklook, club, tmp_path, counter):
    booklook("befriend", "ann", "odd")
    asked = [("ann", "mill"), ("p1", "sol"), ("ann", "pers"), ("ann", "mill")]
    pd.DataFrame([*asked, ("ann", "nothing")], columns=["reader", "book"]).to_csv(tmp_path / "pairs.csv", index=False)
    *rows, unknown = booklook.json("squares", "--pairs", tmp_path / "pairs.csv", "--counter", counter)
    for row, (reader, book) in zip(rows, asked, strict=True):
        counts = booklook.json("squares", reader, book)
        friends = {f"friends_{name}": count for name, count in counts.pop("friends").items()}
        assert row == {"reader": reader, "book": book} | counts | friends
    assert (rows[0]["LLL"], rows[0]["friends_LLH"]) == (12, 1)
    assert not any(unknown[name] for name in CONFIGURATIONS)


def test_a_worker_is_killed_in_training_and_another_among_the_lists(scheduler, monkeypatch):
    monkeypatch.setattr(examples, "ENOUGH_PAIRS", 1000)  # so that it stops early, with batches still under way
    alone = fit("hybrid", invented(), **HYBRID)
    victim, survivor = scheduler.workers
    victim.dies_on_batch(2)
    shared = fit("hybrid", invented(), scheduler=scheduler.address, **HYBRID)
    assert victim.process.poll() == -signal.SIGKILL
    assert len(survivor.batches) > len(victim.batches) == 2
    assert_same_parameters(shared.model.parameters, alone.model.parameters)

    scheduler.staff(2)
    victim, survivor = scheduler.workers
    victim.dies_on_batch(2)
    readers = invented().readers
    lists = shared.recommend(readers, scheduler=scheduler.address)
    assert victim.process.poll() == -signal.SIGKILL
    assert len(survivor.batches) > len(victim.batches) == 2
    assert lists.to_csv() == alone.recommend(readers).to_csv()


def test_nothing_of_the_library_stays_on_the_workers(scheduler):
    def held():
        return sorted({type(thing).__name__ for thing in gc.get_objects()} & {"Parcel", "Shelves", "Snapshot"})

    model, pairs = fit("ease", invented()), asked_pairs()[:-1]
    assert model.predict(pairs, scheduler=scheduler.address).equals(model.predict(pairs))
    model.recommend(invented().readers, scheduler=scheduler.address)
    assert_both_worked(scheduler)
    wait_until(lambda: not any(scheduler.client.run(held).values()))
    assert scheduler.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)) == 0
