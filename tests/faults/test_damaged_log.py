"""A library whose server was killed, so that its acknowledged writes are in the transaction log alone."""

import io
import shutil
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pytest

from booklook import readers
from booklook.cli import run
from booklook.graph.server import LocalServer
from booklook.graph.transaction_log import find_damage
from booklook.library import Library
from booklook.loading import load
from tests.graph.contents import ask, shelves
from tests.service.village import village

LOG_DIRECTORY = "neo4j/data/transactions/neo4j"
HEADER_SIZE = 128
WRITE_COUNT = 12
PADDING = "CREATE (:Padding {text: $text})"


@dataclass
class Crash:
    home: Path
    boundaries: list  # the size of the last log file before the first rating, and after each
    acknowledged: list  # the shelves at each of those times

    def get_logs(self, stem="neostore.transaction.db"):
        return sorted((self.home / LOG_DIRECTORY).glob(f"{stem}.*"))

    def find_damage(self):
        return LocalServer(self.home).find_log_damage()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    crash = Crash(tmp_path_factory.mktemp("crashed"), [], [])
    (crash.home / "neo4j.conf").write_text("db.tx_log.rotation.size=512K\n")
    with Library(crash.home) as library:
        try:
            load(library, village(), "the village")
            for text in ("x" * 600_000, "y"):  # which starts a second log file
                ask(library, PADDING, text=text)
            readers.rate(library, "cy", "dune", 2)  # which creates the property keys, in transactions of their own
            for number in range(WRITE_COUNT + 1):
                crash.boundaries.append(crash.get_logs()[-1].stat().st_size)
                crash.acknowledged.append(shelves(library))
                if number < WRITE_COUNT:
                    readers.rate(library, f"new{number}", "emma", 4)
        finally:
            process = library.server.process()
            process.kill()
            process.wait()
    assert len(crash.get_logs()) == 2
    return crash


@pytest.fixture
def crash(original, tmp_path):
    """A copy, which the command line uses."""
    shutil.copytree(original.home, tmp_path / "home")
    yield Crash(tmp_path / "home", original.boundaries, original.acknowledged)
    LocalServer(tmp_path / "home").stop()


def flip_byte(file, offset, mask=0xFF):
    with file.open("r+b") as log:
        log.seek(offset)
        [byte] = log.read(1)
        log.seek(offset)
        log.write(bytes([byte ^ mask]))


def read_files(directory):
    return {file: file.read_bytes() for file in directory.rglob("*") if file.is_file()}


def test_damage_stops_every_command_until_a_confirmed_repair(crash, booklook, tmp_path, capfd, monkeypatch):
    flip_byte(crash.get_logs()[-1], crash.boundaries[5] + 60)
    before = read_files(crash.home)
    for command in (["export", tmp_path / "backup"], ["rate", "cy", "sol", 5], ["db", "start"], ["db", "status"]):
        assert "Run `booklook db repair`" in booklook.error(*command)

    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert run(["db", "repair"]) == 1
    warning = capfd.readouterr().err
    assert f"(at least {WRITE_COUNT - 5})" in warning
    assert "deleted since then may return" in warning
    assert read_files(crash.home) == before

    booklook("db", "repair", "--yes")
    with Library(crash.home) as library:
        assert shelves(library) == crash.acknowledged[5]
    booklook("rate", "cy", "sol", 5)


def test_a_torn_tail_is_recovered_without_asking(crash, capfd):
    log = crash.get_logs()[-1]
    log.write_bytes(log.read_bytes()[:-30])
    with Library(crash.home) as library:
        assert shelves(library) == crash.acknowledged[-2]
    assert "never acknowledged" in capfd.readouterr().err


@pytest.mark.parametrize("mask", [0x01, 0xFF])
def test_a_flip_anywhere_in_the_last_transaction_is_damage(crash, mask):
    log, (start, end) = crash.get_logs()[-1], crash.boundaries[-2:]
    shutil.rmtree(crash.home / "neo4j/data/transactions/system")  # for speed
    for offset in range(start, end):
        flip_byte(log, offset, mask)
        [damage] = find_damage(crash.home / "neo4j/data")
        assert (damage.offset, damage.is_torn, damage.lost_count) == (start, False, 1), offset
        flip_byte(log, offset, mask)


def test_no_prefix_of_the_last_transaction_is_damage(crash):
    log, (start, end) = crash.get_logs()[-1], crash.boundaries[-2:]
    data = log.read_bytes()
    for size in range(start + 1, end):
        log.write_bytes(data[:size])
        [damage] = find_damage(crash.home / "neo4j/data")
        assert (damage.offset, damage.is_torn) == (start, True), size


def test_damage_is_found_in_every_file_that_recovery_reads(crash):
    [first_log, last_log], [checkpoints] = crash.get_logs(), crash.get_logs("checkpoint")
    assert crash.find_damage() == []
    for file, offset in [
        *((last_log, (start + end) // 2) for start, end in pairwise(crash.boundaries)),
        (last_log, 0),
        (last_log, HEADER_SIZE),
        (first_log, 30),
        (first_log, 300_000),
        (first_log, first_log.stat().st_size - 1),
        (checkpoints, 30),
        (checkpoints, checkpoints.stat().st_size - 1),
    ]:
        flip_byte(file, offset)
        assert [damage.file for damage in crash.find_damage()] == [file], offset
        flip_byte(file, offset)
    first_log.unlink()
    assert [damage.file for damage in crash.find_damage()] == [first_log]
