"""An export is one committed state of the library, whatever is written meanwhile."""

import io
import json
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pandas as pd
import pytest

from booklook import loading
from booklook.club.own_data import export_zip
from booklook.club.uploads import import_upload
from booklook.graph.runner import Graph, cypher
from booklook.library import Library
from booklook.readers import forget
from booklook.web.backend import Backend
from tests.catalogues import catalogue
from tests.cli.conftest import booklook  # noqa: F401 (a fixture)
from tests.graph.concurrent_writes import call_after_query, count_blocked_transactions, write_after_each_read
from tests.graph.contents import ask
from tests.web.club import eventually, serving
from tests.web.club import export as goodreads_file

# One transaction, which puts its number into every file of an export.
WRITE_GENERATION = """
MATCH (library:Library), (ann:Reader {id: 'ann'})
SET library.revision = library.revision + 1, library.scale = [1.0, 5.0 + $number], ann.age = $number
WITH ann, toString($number) AS id
CREATE (ann)-[:READ]->(book:Book {id: id}), (ann)-[:FRIEND_OF]->(:Reader {id: id}),
       (:Author {name: id})-[:WROTE]->(book)-[:TAGGED]->(:Tag {name: id}), (:Edition {id: id})-[:EDITION_OF]->(book),
       (:FriendRequest {reader: 'ann', friend: id}), (ann)-[:KEEPS]->(:BookLog {book: id, last_read: $number}),
       (:Feed {address: id, title: id})<-[:IN_FEED]-(:Item {id: id})
"""
ID_COLUMNS = {"ratings": "book", "books": "book", "authors": "author", "tags": "tag", "editions": "edition"}
ID_COLUMNS |= {"friends": "friend", "readers": "reader"}


@pytest.fixture
def write_generation(library):
    loading.load(library, catalogue([("ann", "emma", 5), ("bob", "emma", 1)]), "two readers")
    numbers = count(1)

    def write():
        ask(library, WRITE_GENERATION, number=next(numbers))

    write()
    return write


def read_directory(directory):
    return {file.name: file.read_bytes() for file in directory.iterdir()}


def read_zip(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def assert_one_generation(files, *, has_feeds):
    def find_latest(name, column):
        return pd.to_numeric(pd.read_csv(io.BytesIO(files[f"{name}.csv"]))[column], errors="coerce").max()

    generations = {name: find_latest(name, column) for name, column in ID_COLUMNS.items()}
    generations["age"] = find_latest("readers", "age")
    generations["scale"] = json.loads(files["library.json"])["scale"]["top"] - 5
    generations["reading"] = len(files["reading.jsonl"].splitlines())
    if has_feeds:
        generations["feeds"] = len(files["feeds.jsonl"].splitlines())
    assert len(set(generations.values())) == 1, generations
    assert find_latest("requests", "recipient") == generations["scale"] > 1


@pytest.mark.parametrize("options", [[], ["--reader", "ann"]], ids=["library", "reader"])
def test_an_export_under_steady_writes_is_one_state(library, write_generation, booklook, tmp_path, options):  # noqa: F811
    with write_after_each_read(library, write_generation):
        booklook("export", tmp_path / "output", *options)
    assert_one_generation(read_directory(tmp_path / "output"), has_feeds=not options)


def test_a_download_under_steady_writes_is_one_state(library, write_generation):
    with Backend(library) as backend, serving(backend) as club:
        ann = club.reader("ann")
        for path in ("/api/export", "/export"):
            with write_after_each_read(library, write_generation):
                data = ann.get(path).raise_for_status().content
            assert_one_generation(read_zip(data), has_feeds=False)


def test_a_download_can_leave_out_reading_data(library, write_generation):
    complete = read_zip(export_zip(library, "ann"))
    assert complete.pop("reading.jsonl")
    assert read_zip(export_zip(library, "ann", include_reading_data=False)) == complete


@pytest.mark.usefixtures("write_generation")
def test_an_upload_and_a_deletion_are_exported_whole(library, booklook, tmp_path, monkeypatch):  # noqa: F811
    def upload_and_forget():
        data = goodreads_file(("Salt Roads", "Ida Marsh", 5), ("Low Tide", "Oto Brandt", 1))
        import_upload(library, "ann", data, may_be_new=False, same_ids=True)
        forget(library, "bob")

    call_after_query(monkeypatch, "store/get_books", upload_and_forget)
    booklook("export", tmp_path / "during")
    booklook("export", tmp_path / "after")
    assert b"Salt Roads" in read_directory(tmp_path / "after")["books.csv"]
    assert read_directory(tmp_path / "during") == read_directory(tmp_path / "after")


@pytest.mark.usefixtures("write_generation")
def test_an_export_waits_for_a_load_that_begins_during_it(library, monkeypatch):
    is_half_loaded, may_continue = threading.Event(), threading.Event()
    write, rebuild_lock = Graph.write, library.rebuild_lock

    def write_then_pause(graph, name, /, **parameters):
        records = write(graph, name, **parameters)
        if name == "store/put_books":
            is_half_loaded.set()
            assert may_continue.wait(60)
        return records

    def start_load():
        pool.submit(loading.load, other_connection, catalogue([("cy", "dune", 4)]), "later")
        assert is_half_loaded.wait(60)

    monkeypatch.setattr(Graph, "write", write_then_pause)
    monkeypatch.setattr(library, "rebuild_lock", lambda: may_continue.set() or rebuild_lock())
    call_after_query(monkeypatch, "store/get_readers", start_load)
    with Library.from_environment() as other_connection, ThreadPoolExecutor(1) as pool:
        exported = loading.export(library)
        may_continue.set()
    assert ["cy", "dune"] in exported.ratings[["reader", "book"]].to_numpy().tolist()


@pytest.mark.usefixtures("write_generation")
def test_an_export_of_an_idle_library_holds_no_lock_while_it_reads(library):
    def take_lock():
        with library.graph.driver.session() as session, session.begin_transaction() as transaction:
            transaction.run(cypher("store/lock")).consume()
            transaction.rollback()

    with write_after_each_read(library, take_lock) as blocked:
        loading.export(library)
    assert set(blocked) == {False}


def test_an_export_that_loses_the_lock_writes_nothing(library, write_generation, booklook, tmp_path, monkeypatch):  # noqa: F811
    read, terminated = Graph.read, []

    def terminate_lock_holder(graph, name, /, **parameters):
        if name == "reading/keepers" and not terminated and count_blocked_transactions(library):
            holders = "SHOW TRANSACTIONS YIELD transactionId, currentQuery WHERE currentQuery = '' RETURN transactionId"
            terminated.extend(identifier for [identifier] in ask(library, holders))
            ask(library, "TERMINATE TRANSACTIONS $ids", ids=terminated)
        return read(graph, name, **parameters)

    monkeypatch.setattr(Graph, "read", terminate_lock_holder)
    with write_after_each_read(library, write_generation):
        assert "terminated" in booklook.error("export", tmp_path / "output")
    assert not (tmp_path / "output").exists()


def test_a_snapshot_holds_no_row_from_a_partly_applied_write(library, monkeypatch):
    loading.load(library, catalogue([("ann", "emma", 5), ("ann", "dune", 1)]), "one reader")
    read, is_torn = Graph.read, threading.Event()

    def miss_replaced_rating(graph, name, /, **parameters):
        """Neo4j can return neither relationship of a pair while `rate` replaces one with the other."""
        if name != "store/get_shelves" or is_torn.is_set():
            return read(graph, name, **parameters)
        is_torn.set()
        graph.write("store/unrate", reader="ann", book="emma")
        records = read(graph, name, **parameters)
        graph.write("store/rate", reader="ann", book="emma", type="HATES", rating=2.0, source="generic")
        return records

    monkeypatch.setattr(Graph, "read", miss_replaced_rating)
    assert sorted(library.fresh_snapshot().shelves.ratings) == [1, 2]


@pytest.mark.usefixtures("write_generation")
def test_reads_are_answered_while_more_writers_wait_than_the_server_has_threads(library):
    writer_count = 45
    with Backend(library) as backend, serving(backend) as club, ThreadPoolExecutor(writer_count) as pool:
        ann, bob = club.reader("ann"), club.reader("bob")
        with library.graph.driver.session() as session, session.begin_transaction() as transaction:
            transaction.run(cypher("store/lock")).consume()
            futures = [pool.submit(ann.befriend, f"name {number}") for number in range(writer_count)]
            eventually(lambda: count_blocked_transactions(library) >= 20)
            for _ in range(5):
                assert bob.get("/api/friends", timeout=30).status_code == 200
            assert not any(future.done() for future in futures)
        assert all(future.result() for future in futures)
