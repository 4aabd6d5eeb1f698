"""Faults that take a library's own server down. The tests share one, in this order, as a start takes seconds."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from booklook import loading, readers
from booklook.errors import GraphAwayError
from booklook.graph import runner
from booklook.loading import load
from tests.faults.halting import halted
from tests.faults.village import settle
from tests.graph.awkward import awkward_catalogue
from tests.graph.contents import ask, shelves
from tests.graph.test_bulk import assert_same_graph

WHILE_THE_IMPORTER_RUNS = ("subprocess:Popen.communicate", "")  # the first program that a load waits for
# The server tells its clients how long a silence to bear, which is two minutes by default.
SHORT_SILENCE = """
server.bolt.connection_keep_alive=2s
server.bolt.connection_keep_alive_streaming_scheduling_interval=500ms
"""


@pytest.fixture
def own(own_library, monkeypatch):
    """The command line sees it too."""
    own_library.home.mkdir(exist_ok=True)
    (own_library.home / "neo4j.conf").write_text(SHORT_SILENCE)
    monkeypatch.setenv("BOOKLOOK_HOME", str(own_library.home))
    monkeypatch.delenv("NEO4J_URI", raising=False)
    return own_library


@pytest.fixture
def village(own, booklook):
    ask(own, "MATCH (node) DETACH DELETE node")
    return settle(own, booklook)


def test_booklook_is_killed_during_a_large_first_load(library, own, booklook, tmp_path, monkeypatch):
    large = tmp_path / "large.csv"
    rows = (f"{n // 100},{n % 100},{1 + n % 5}\n" for n in range(loading.BULK_IMPORT_ROWS))
    large.write_text("".join(["reader,book,rating\n", *rows]))
    with halted(WHILE_THE_IMPORTER_RUNS, "load", large):  # which it goes on doing
        deadline = time.monotonic() + 120
        while own.server.is_new():
            assert time.monotonic() < deadline
            time.sleep(0.01)
    assert "The library is empty. Run" in booklook.error("recommend", "1")

    monkeypatch.setattr(loading, "BULK_IMPORT_ROWS", 0)
    load(own, awkward_catalogue(), "awkward")
    load(library, awkward_catalogue(), "awkward")
    assert_same_graph(own, library)


def test_neo4j_is_killed_during_writes(village):
    library, numbers, saved, enough = village.library, count(), [], threading.Event()
    library.graph.retry_seconds = 0

    def rate_until_it_fails():
        for number in numbers:
            readers.rate(library, f"new{number}", "sol", 4)
            saved.append((f"new{number}", "sol", "LOVES", 4))
            if len(saved) >= 40:
                enough.set()

    server = library.server.process()
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(rate_until_it_fails) for _ in range(4)]
        enough.wait(60)
        server.kill()
    assert enough.is_set()
    for writer in writers:
        with pytest.raises(GraphAwayError, match=r"[Tt]ry again"):
            writer.result()

    library.disconnect()
    assert len(village.booklook.json("recommend", "cy")) == len(village.earlier_list)  # which starts the server
    assert library.server.process().pid != server.pid
    assert set(saved) <= set(shelves(library))
    assert ask(library, "MATCH (r:Reader) WHERE NOT EXISTS { (r)-->(:Book) } RETURN r.id") == []  # no half of a write
    village.assert_nothing_is_lost()


def test_neo4j_freezes(village, booklook, monkeypatch):
    library, server = village.library, village.library.server.process()
    with monkeypatch.context() as patch:
        patch.setattr(runner, "GREETING_SECONDS", 1)
        library.disconnect()
        library.graph.retry_seconds = 0
        server.suspend()
        try:
            assert "run `booklook db stop`" in booklook.error("recommend", "cy")
            with pytest.raises(GraphAwayError):  # on a connection that was open before
                library.header()
        finally:
            server.resume()
    library.disconnect()
    village.assert_intact()

    server.suspend()
    booklook("db", "stop")
    log = library.server.folder / "logs/neo4j.log"
    assert log.read_text().endswith("Stopped.\n")  # so it did not have to be killed
