import pytest

from booklook import batches, portions
from booklook.models.hybrid import examples
from tests.cli.conftest import booklook, club  # noqa: F401
from tests.cluster.processes import Scheduler


@pytest.fixture(scope="package")
def _scheduler(tmp_path_factory):
    scheduler = Scheduler(tmp_path_factory.mktemp("dask") / "scheduler")
    yield scheduler
    scheduler.stop()


@pytest.fixture
def scheduler(_scheduler):
    """With two workers, whose logs of batches are empty."""
    _scheduler.staff(2)
    return _scheduler


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    """So that a small library makes many."""
    monkeypatch.setattr(batches, "READERS_AT_ONCE", 40)
    monkeypatch.setattr(batches, "PAIRS_AT_ONCE", 100)
    monkeypatch.setattr(portions, "COUNTS_AT_ONCE", 100)
    monkeypatch.setattr(examples, "READERS_AT_ONCE", 80)
