import sqlite3
from contextlib import closing

import pytest

from booklook.reading.books.verdicts import judge_books
from booklook_loaders.errors import InputError
from booklook_loaders.koreader import read_statistics
from tests.reading.koreader import fill, turns, write

WHOLE = range(1, 101)
EMMA = [("Emma", "Austen, Jane\nFiona Stafford", turns(WHOLE, 0))]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "statistics #1?.sqlite3"


@pytest.mark.parametrize(
    ("own", "verdict"),
    [
        (turns(WHOLE, 0), "held"),
        (turns(range(1, 51), 0) + turns(range(101, 201), 5, of=200, seconds=30), "held"),  # a larger font
        (turns(range(1, 81), 0), "held"),  # the rest is notes
        (turns(WHOLE, 0, seconds=5), "unclear"),  # leafed through
        (turns(range(1, 16), 0), "dropped"),
        (turns([*range(1, 10), 99, *range(10, 16)], 0), "dropped"),  # a look at an endnote
        (turns([*range(1, 16)] * 8, 0), "dropped"),
        (turns(range(70, 101), 0), "unclear"),  # begun on paper
        (turns(range(1, 16), 90), "reading"),
        (turns(range(1, 86), 90), "reading"),
        (turns(range(1, 16), -19_000), "reading"),  # a clock that was reset
        (turns([1, 2], 0, seconds=10), None),
    ],
)
def test_page_turns_give_the_planted_verdict(file, own, verdict):
    later = turns(range(1, 201), 95, of=400)
    wrong_clock = turns([1], 40_000)
    found = read_statistics(write(file, [("A", "", own), ("B", "", later), ("C", "", wrong_clock)])).turns
    verdicts = {
        log.book: log.verdict for log in judge_books(found.assign(book=found["id"].map({1: "A", 2: "B", 3: "C"})))
    }
    assert (verdicts.get("A"), verdicts["B"]) == (verdict, "reading")


@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_a_database_in_use_gives_what_was_committed_and_is_left_alone(file, mode):
    with closing(sqlite3.connect(file)) as database:
        database.execute(f"PRAGMA journal_mode = {mode}")
        fill(database, EMMA)
        database.execute("BEGIN EXCLUSIVE")
        database.execute("DELETE FROM page_stat_data")
        before = {path: path.read_bytes() for path in file.parent.iterdir()}
        statistics = read_statistics(file)
        assert {path: path.read_bytes() for path in file.parent.iterdir()} == before
    assert statistics.books.to_numpy().tolist() == [["Emma", ("Jane Austen", "Fiona Stafford")]]
    assert len(statistics.turns) == 100


def test_unsound_turns_are_counted_and_left_out(file):
    unsound = [
        (None, 1, 5, 9),
        ("x", 2, 5, 9),
        (3, 3, -5, 9),
        (4, 4, 5, 0),
        (10, 5, 5, 9),
        (6, -6, 5, 9),
        (7, 2**40, 5, 9),
    ]
    statistics = read_statistics(write(file, [(None, None, turns([1], 0) + unsound)]))
    assert (len(statistics.turns), statistics.unusable_turns) == (1, 7)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("DROP TABLE page_stat_data", "does not hold KOReader's"),
        ("ALTER TABLE page_stat_data RENAME TO page_stat", "an old KOReader"),
        ("ALTER TABLE book DROP COLUMN authors", "is not KOReader's"),
        ("DELETE FROM page_stat_data", "has no page turns"),
        ("UPDATE page_stat_data SET duration = 1e308", "has no page turns"),
    ],
)
def test_another_database_is_named_for_what_it_is(file, script, message):
    with closing(sqlite3.connect(write(file, EMMA))) as database:
        database.executescript(script)
    with pytest.raises(InputError, match=message):
        read_statistics(file)


@pytest.mark.parametrize(("kept", "message"), [(0, "not an SQLite database"), (6000, "is damaged")])
def test_a_file_that_was_cut_short_is_refused(file, kept, message):
    file.write_bytes(write(file, EMMA).read_bytes()[:kept])
    with pytest.raises(InputError, match=message):
        read_statistics(file)


def test_damage_that_is_not_text_is_refused_too(file):
    file.write_bytes(write(file, EMMA).read_bytes().replace(b"CREATE TABLE", b"CREATE \x82ABLE"))
    with pytest.raises(InputError, match="is damaged"):
        read_statistics(file)
