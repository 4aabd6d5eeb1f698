import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from booklook import readers
from booklook.batcher import Batcher
from booklook.errors import GraphAwayError, NoModelError, NotFoundError
from booklook.library import Library
from booklook.lists.filters import Filters
from booklook.loading import load
from booklook.progress import collected_notes
from booklook.recommender import Recommender
from booklook.service import Service
from booklook.training import train
from booklook.visibility import Viewer
from tests.cli.test_lists import arrive
from tests.service.village import offered, shelve, village


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_callers_at_once_get_the_same_lists_as_alone_and_nothing_is_printed(service, library, capfd, monkeypatch):
    monkeypatch.setattr("booklook.model_views.MAX_SIZE_FOR_OWN_MODELS", 0)  # only a shared model takes batches
    service, recommender, expected = Service(library), Recommender.open(library), {}
    asked = ["ann", "bob", "dee", "s0", "p0"]
    for reader in asked:
        rows = replace(recommender, viewer=Viewer.read(library.graph, reader)).recommend(reader)
        expected[reader] = rows[["book", "score", "love", "reason"]].to_numpy().tolist()

    def ask(reader):
        with suppress(NotFoundError):
            offers = service.recommend(reader, viewer=reader)
            return [[offer.book.book, offer.score, offer.love, offer.reason] for offer in offers]

    capfd.readouterr()
    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(ask, [*asked, "stranger"] * 6)) == [*expected.values(), None] * 6
    offered(service, "ann", filters=Filters(since=1800))
    with collected_notes() as notes:
        offered(service, "ann", filters=Filters(since=1800))
    assert [note[:17] for note in notes] == ["Books to offer: 4"]
    assert capfd.readouterr() == ("", "")

    shelve(library, "ann", "HATES", "mill")
    arrive(library, "ann", "READ", "twin", "Solaris (Faber Classics)", "Stanisław Lem")
    assert set(offered(service, "ann")) == {"dune", "nobody"}


def test_models_and_forgettings_from_elsewhere_are_taken_up_and_a_damaged_file_is_not(library, monkeypatch, caplog):
    monkeypatch.setattr("booklook.watcher.WATCH_SECONDS", 0.05)
    load(library, village(), "the village")
    with Library.from_environment() as own, Service(own) as service:
        with pytest.raises(NoModelError):
            offered(service, "cy")
        assert service.explain("cy", "Dune", viewer="cy").verdict is None
        train(library, "bias", {})
        assert "mill" in offered(service, "cy")
        train(library, "popular", {})
        eventually(lambda: service.model_name == "popular")

        def loves_of_emma():
            return {offer.book.book: offer.score for offer in service.recommend("new", viewer="new")}["emma"]

        library.graph.driver.execute_query("CREATE (:Reader {id: 'new'})")
        library.model_file("popular").write_bytes(b"not a model")
        eventually(lambda: "is damaged" in caplog.text)
        assert loves_of_emma() == 10

        readers.forget(library, "ann")
        with pytest.raises(NotFoundError):
            offered(service, "ann")
        assert offered(service, "bob", filters=Filters(among=("diary", "sol"))) == ["sol"]
        eventually(lambda: loves_of_emma() == 9)


def test_nobody_waits_while_the_next_model_is_opened(service, library):
    before, opening, may_finish = offered(service, "cy"), threading.Event(), threading.Event()
    arrive(library, "ann", "READ", "new", "Newly Come", "A. Rival")
    service._kept._warm_up = lambda model: (opening.set(), may_finish.wait(60))
    with ThreadPoolExecutor(1) as pool:
        importer = pool.submit(offered, service, "ann")
        try:
            assert opening.wait(60)
            assert offered(service, "cy") == before
            assert not importer.done()
        finally:
            may_finish.set()
        assert importer.result()


class Relay:
    """Stands between a library and the tests' Neo4j, and hangs up on everyone while it is `down`."""

    def __init__(self, port):
        self._target, self._open, self.down = ("127.0.0.1", port), [], False
        self.listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def hang_up(self):
        for end in self._open:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if self.down:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError), source:
            while data := source.recv(2**16):
                sink.sendall(data)


def test_calls_fail_without_waiting_while_neo4j_is_away_and_work_when_it_is_back(service, library, address, caplog):
    relay = Relay(int(address.uri.rpartition(":")[2]))
    relayed = replace(address, uri=f"bolt://127.0.0.1:{relay.listener.getsockname()[1]}")
    with relay.listener, Library(library.home, relayed) as own:
        service = Service(own)
        before = offered(service, "ann")
        relay.hang_up()
        assert offered(service, "ann") == before

        relay.down = True
        relay.hang_up()
        for call in (
            lambda: offered(service, "ann"),
            lambda: service.search("emma", viewer="ann"),
            lambda: own.graph.write("store/unrate", reader="ann", book="emma"),
        ):
            with pytest.raises(GraphAwayError):
                call()
        assert "will be retried" not in caplog.text  # which the driver says before each wait

        relay.down = False
        assert offered(service, "ann") == before


def test_callers_who_wait_share_the_next_call_and_never_one_that_has_begun():
    batches, may_finish = [], threading.Event()

    def work(names, option):
        batches.append((names, option))
        assert may_finish.wait(60)
        return names

    batcher = Batcher(work, threads=1)
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(batcher.call, "a", 1)
        eventually(lambda: batches)
        later = [pool.submit(batcher.call, *call) for call in (("a", 1), ("b", 1), ("c", 2))]
        eventually(lambda: sum(len(names) for names, _ in list(batcher._filling.values())) == 3)
        may_finish.set()
    assert [call.result() for call in (first, *later)] == [["a"], ["a", "b"], ["a", "b"], ["c"]]
    assert len(batches) == 3
