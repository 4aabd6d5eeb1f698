import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from booklook import cluster
from booklook.batches import rank_all
from booklook.errors import BookLookError
from booklook.models.registry import model_type
from booklook.workers import open_workers
from tests.cluster.processes import Scheduler


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 2)


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1", "http://127.0.0.1:8786", "tcp://127.0.0.1:99999"])
def test_a_malformed_address(booklook, address):
    assert "is tcp://HOST:PORT" in booklook.error("train", "hybrid", "--scheduler", address)


def test_an_address_where_no_scheduler_answers(booklook, impatient):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "`dask scheduler` is running" in booklook.error("train", "hybrid", "--scheduler", address)
        assert "TLS settings" in booklook.error("train", "hybrid", "--scheduler", f"tls://{address}")


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("recommend ann --scheduler 127.0.0.1:1", "give --readers FILE"),
        ("squares ann emma --scheduler 127.0.0.1:1", "give --pairs FILE"),
        ("squares ann emma --output counts.csv", "give --pairs FILE"),
        ("squares ann --pairs pairs.csv", "either a READER and a BOOK"),
        ("squares ann", "either a READER and a BOOK"),
    ],
)
def test_options_for_many_are_refused_for_one(booklook, command, complaint):
    assert complaint in booklook.error(*command.split())


def test_a_model_that_builds_no_features(booklook, scheduler):
    assert "Leave the scheduler out for svd" in booklook.error("train", "svd", "--scheduler", scheduler.address)


def test_without_dask(booklook, monkeypatch):
    monkeypatch.delitem(sys.modules, "booklook.cluster")
    monkeypatch.setitem(sys.modules, "dask", None)
    assert 'pip install ".[cluster]"' in booklook.error("train", "hybrid", "--scheduler", "127.0.0.1:1")


def test_dask_is_imported_only_for_a_scheduler():
    script = "import sys, booklook.cli, booklook.api, booklook.recommender, booklook.training; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"dask", "distributed", "booklook.batches"}.intersection(imported) == {"booklook.batches"}


@contextmanager
def packages_from(run, folder):
    """While it lasts, those processes find installed packages in this folder alone."""
    run(exec, f"import sys; sys.usual_path, sys.path = sys.path, [{str(folder)!r}]", {})
    try:
        yield
    finally:
        run(exec, "import sys; sys.path = sys.usual_path", {})


@pytest.mark.parametrize(("place", "runner"), [("worker", "run"), ("scheduler", "run_on_scheduler")])
def test_another_booklook_or_none(booklook, scheduler, tmp_path, place, runner):
    train = ("train", "hybrid", "--scheduler", scheduler.address)
    (tmp_path / "old/booklook-0.0.1.dist-info").mkdir(parents=True)
    (tmp_path / "old/booklook-0.0.1.dist-info/METADATA").write_text("Name: booklook\nVersion: 0.0.1\n")
    for folder, complaint in [("old", "has BookLook 0.0.1"), ("bare", "has no BookLook")]:
        with packages_from(getattr(scheduler.client, runner), tmp_path / folder):
            error = booklook.error(*train)
        assert f"The Dask {place} at" in error
        assert complaint in error


def test_no_workers_then_the_last_one_dies_then_the_scheduler(booklook, impatient, tmp_path):
    scheduler = Scheduler(tmp_path / "scheduler")
    try:
        advice = f"no workers. Start some with `dask worker {scheduler.address}`"
        assert advice in booklook.error("train", "hybrid", "--scheduler", scheduler.address)

        scheduler.staff(1)
        with open_workers(scheduler.address) as workers:
            scheduler.workers[0].dies_on_batch(2)
            with pytest.raises(BookLookError, match=advice):
                list(workers.map(pow, 2, range(2)))

            scheduler.staff(1)
            powers = workers.map(pow, 2, range(100))
            assert next(powers) == 1
            scheduler.client.close()
            scheduler.kill()
            with pytest.raises(BookLookError, match="went away"):
                list(powers)
    finally:
        scheduler.stop()


def test_a_model_of_reviews(scheduler):
    anr = model_type("anr")
    with open_workers(scheduler.address) as workers, pytest.raises(BookLookError, match="anr reads reviews"):
        rank_all(anr(anr.settings_type()), [], 10, workers=workers)


def test_a_device_is_checked_before_the_library(booklook):
    assert "There is no device 'abacus'" in booklook.error("train", "rbm", "--device", "abacus")
