import signal
import threading
from concurrent.futures import ThreadPoolExecutor

from booklook import readers, training
from booklook.library import Library
from booklook.model_file import read_model
from tests.faults.halting import WITHIN_THE_MODEL_FILE, halted
from tests.graph.contents import ask, shelves

WRITERS, ROUNDS = 8, 4


def test_eight_writers_on_the_same_pairs(village):
    library, books, together = village.library, ["emma", "sol"], threading.Barrier(WRITERS)
    revision = "MATCH (l:Library) RETURN l.revision"
    [[before]] = ask(library, revision)

    def write(writer):
        with Library.from_environment() as own:
            for turn in range(ROUNDS):
                for book in books:
                    together.wait(60)
                    readers.rate(own, "new", book, rating_of(writer, turn))

    def rating_of(writer, turn):
        return (1 if writer % 2 else 4) + turn / 10

    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(write, range(WRITERS)))

    theirs = [row for row in shelves(library) if row[0] == "new"]
    assert [row[1] for row in theirs] == books
    assert {row[2:] for row in theirs} <= {("LOVES", rating_of(0, ROUNDS - 1)), ("HATES", rating_of(1, ROUNDS - 1))}
    assert ask(library, revision) == [(before + WRITERS * ROUNDS * len(books),)]
    assert ask(library, "MATCH (r:Reader {id: 'new'}) RETURN count(r)") == [(1,)]
    village.assert_nothing_is_lost()
    assert len(village.booklook.json("recommend", "cy")) == len(village.earlier_list)


def test_two_trainings_at_once(village, monkeypatch):
    library, is_saving, save_model = village.library, threading.Event(), training.save_model
    monkeypatch.setattr(training, "save_model", lambda *arguments: (is_saving.set(), save_model(*arguments)))
    with ThreadPoolExecutor(1) as pool, halted(WITHIN_THE_MODEL_FILE, "train", "bias", "--set", "passes=1") as first:
        second = pool.submit(training.train, library, "bias", {"passes": 2})
        assert is_saving.wait(60)
        village.assert_intact()
        assert not second.done()
        first.send_signal(signal.SIGCONT)
        assert first.wait(60) == 0
        second.result(60)

    assert read_model(library).settings.passes == 2
    assert len(village.booklook.json("recommend", "cy")) == len(village.earlier_list)


def test_a_load_that_begins_during_training_does_not_waste_it(village, monkeypatch):
    library, save_model = village.library, training.save_model

    def begin_a_load_and_save(*arguments):
        library.graph.write("store/begin_load", path="more.csv")
        library.snapshot_file.unlink()
        save_model(*arguments)

    monkeypatch.setattr(training, "save_model", begin_a_load_and_save)
    training.train(library, "popular", {})
    assert library.trained_models() == ["popular", "bias"]
