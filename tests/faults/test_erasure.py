"""Deleted data leaves every file. The tests share one library and run in this order, as a rewrite takes seconds."""

import os
import shutil
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from booklook import readers
from booklook.club.uploads import import_upload
from booklook.library import Library
from booklook.loading import load
from booklook.reading.feeds.visits import set_recording
from booklook.reading.kept import delete_kept
from booklook.training import train
from booklook.web.backend import Backend
from tests.faults.halting import halted
from tests.graph.contents import ask, shelves
from tests.service.village import village
from tests.web.club import eventually, export, serving

DAY_SECONDS = 24 * 3600
WHILE_INSTALLING = ("pathlib:Path.rename", "data.new/transactions")  # the new store is in place, and its log is not
USER_ADDITIONS = [
    r"""
    MATCH (bob:Reader {id: 'bob'})
    SET bob:Community1:`Odd label`, bob.influence = 0.1
    CREATE (:FriendRequest {reader: 'cy', friend: 'bob'}), (bare), (bare)-[:LOOP]->(bare), (bare)-[:LOOP]->(bare),
      (bob)-[:`ODD type` {at: datetime('2024-01-31T00:00:00.123456789Z'), times: [datetime('2024-06-01T12:00Z')]}]->(
      :Note {
        text: 'a "b",\n\u001f😀', empty: '', none: [], texts: ['', ';'], numbers: [1.0, NaN], big: 9223372036854775807,
        flag: false, bytes: $bytes, date: date('1815-12-23'), time: time('01:02+03:00'), local: localdatetime('2020'),
        offset: datetime('2024-01-31T00:00Z'), zoned: datetime('2024-10-27T02:30+01:00[Europe/Paris]'),
        times: [datetime('2024-06-01T12:00[UTC]')], span: duration('P1M-2DT3.5S'), at: point({x: 1, y: 2}), `a b`: 1
      })
    """,
    "CREATE CONSTRAINT note_text FOR (note:Note) REQUIRE note.text IS UNIQUE",
    "CREATE INDEX loved_at FOR ()-[r:LOVES]-() ON (r.at)",
    "CREATE FULLTEXT INDEX reviews FOR ()-[r:LOVES]-() ON EACH [r.review]",
]


@pytest.fixture(scope="module")
def loaded_library(own_library):
    load(own_library, village(), "the village")
    for statement in USER_ADDITIONS:
        ask(own_library, statement, bytes=b"\0\xff")
    return own_library


@pytest.fixture
def library(loaded_library, monkeypatch):
    monkeypatch.setenv("BOOKLOOK_HOME", str(loaded_library.home))
    with loaded_library:  # so that no test inherits a connection to a stopped server
        yield loaded_library


def dump_database(library):
    """Every entity and schema rule. The server's own text for a datetime tells Z from Z[UTC]."""
    values = "[key IN keys(e) | [key, valueType(e[key]), e[key], toStringList([] + e[key])]]"
    rows = ask(library, f"MATCH (e) RETURN labels(e), [], {values}")
    rows += ask(library, f"MATCH (a)-[e]->(b) RETURN [type(e)], [a.id, a.name, b.id, b.name], {values}")
    entities = [repr((sorted(kinds), ends, sorted(map(repr, properties)))) for kinds, ends, properties in rows]
    return Counter(entities + ask(library, "SHOW INDEXES YIELD createStatement, state"))


def find_files_with(directory, text):
    def read_file(file):
        if not zipfile.is_zipfile(file):
            return file.read_bytes()
        with zipfile.ZipFile(file) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    return {file.name for file in directory.rglob("*") if file.is_file() and text.encode() in read_file(file).lower()}


def upload_secrets(library, reader, word):
    """Neo4j bit-packs short strings, but stores long ones with mixed characters as UTF-8, where a search finds them."""
    secret = f"{word} ~ Zoë's secret " + "and more " * 5
    rows = (secret, f"A. {word}", 5, secret), ("Emma", "Jane Austen", 5, secret)
    import_upload(library, reader, export(*rows), may_be_new=True, same_ids=True)


def test_db_stop_erases_a_forgotten_reader_and_keeps_all_else(library, booklook, monkeypatch):
    upload_secrets(library, "quokka", "quokka")
    train(library, "bias", {})
    shutil.copy(library.snapshot_file, library.home / ".snapshot.npz.draft")  # as a killed writer leaves it
    set_aside = library.server.folder / "data/databases/neo4j/corrupted-neostore.transaction.db"
    set_aside.mkdir()
    for file in (set_aside / "log.zip", library.server.folder / "logs/debug.log.01"):
        file.write_text("quokka")
    booklook("forget", "quokka")
    expected, recommended = dump_database(library), booklook.json("recommend", "cy")
    old_store = (library.server.folder / "data/databases/neo4j/neostore").read_bytes()

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        assert "still in Neo4j's files" in booklook.error("db", "stop")
    library.disconnect()
    assert booklook.json("db", "status").items() >= {"server": "stopped", "erasure": "pending"}.items()
    assert "neostore.propertystore.db.strings" in find_files_with(library.home, "quokka")

    booklook("db", "stop")
    assert find_files_with(library.home, "quokka") == set()
    # The file holds the store's random id. So this is a new store, which cannot hold bit-packed strings either.
    assert (library.server.folder / "data/databases/neo4j/neostore").read_bytes() != old_store
    assert "erasure" not in booklook.json("db", "status")
    assert dump_database(library) == expected
    assert booklook.json("recommend", "cy") == recommended


def test_serve_erases_within_a_day_and_loses_no_acknowledged_write(library):
    def write_until_served_again():
        was_refused = False
        for number in count():
            response = club.operator.put(f"/api/ratings?reader=new{number}", json={"book": "sol", "rating": 4})
            assert response.status_code in (200, 503)
            if response.status_code == 503:
                was_refused = True
                time.sleep(0.2)
            else:
                acknowledged.append((f"new{number}", "sol", "LOVES", 4))
                if was_refused:
                    return
            assert time.monotonic() < deadline

    acknowledged, deadline = [("cy", "sol", "LOVES", 5)], time.monotonic() + 300
    upload_secrets(library, "wombat", "wombat")
    with (
        Backend(library) as backend,
        serving(backend) as club,
        Library(library.home) as command,
        ThreadPoolExecutor(1) as pool,
    ):
        command.graph.retry_seconds = 0
        bob, wombat = club.reader("bob"), club.reader("wombat")
        assert "within a day" in wombat.get("/data").text
        assert "within a day" in wombat.post("/forget", data={"sure": "on"}).text
        writer = pool.submit(write_until_served_again)
        eventually(lambda: len(acknowledged) > 5 or writer.done())
        os.utime(library.server.folder / "data/erasure-pending", (time.time() - DAY_SECONDS,) * 2)
        eventually(lambda: club.nobody.get("/health").status_code == 503)
        readers.rate(command, "cy", "sol", 5)  # as a command that connected before the rewrite
        writer.result()
        assert bob.books("/api/recommendations")
    assert find_files_with(library.home, "wombat") == set()
    assert set(acknowledged) <= set(shelves(library))


@pytest.mark.parametrize("kind", ["reading record", "private book", "dismissed book", "catalogue book"])
def test_which_deletions_schedule_an_erasure(library, booklook, kind):
    (library.server.folder / "data/erasure-pending").unlink(missing_ok=True)
    if kind == "reading record":
        set_recording(library.graph, "ann", True)
        delete_kept(library.graph, "ann")
    elif kind == "dismissed book":
        library.graph.driver.execute_query(
            "MATCH (ann:Reader {id: 'ann'}) CREATE (ann)-[:DISMISSED]->(:Book {id: 'memo', source: 'personal'})"
        )
        readers.undismiss(library, "ann", "id:memo")
    else:
        readers.unrate(library, "ann", "diary" if kind == "private book" else "emma")
        readers.drop_unshelved(library)
    assert ("erasure" in booklook.json("db", "status")) == (kind != "catalogue book")


def test_a_rewrite_that_is_killed_while_it_replaces_the_store_loses_nothing(library, booklook):
    upload_secrets(library, "numbat", "numbat")
    readers.delete(library, "numbat")
    expected = dump_database(library)
    library.disconnect()
    with halted(WHILE_INSTALLING, "db", "stop"):
        pass
    assert dump_database(library) == expected
    assert find_files_with(library.home, "numbat") == set()
