import gzip
from types import SimpleNamespace

import pandas as pd
import psutil
import pytest

from booklook_loaders import limits
from booklook_loaders.errors import InputError
from booklook_loaders.files import check_size
from booklook_loaders.koreader import read_statistics
from booklook_loaders.load import load
from booklook_loaders.personal.read import read_export
from booklook_loaders.questions import read_pairs
from booklook_loaders.visit_log import read_visit_log
from fuzz import samples

HEADER = "reader,book,rating"


def grown(path, size):
    """A file of this size takes no room on the disk."""
    with path.open("ab") as file:
        file.truncate(size)
    return path


@pytest.mark.parametrize(
    ("read", "sample", "limit", "message"),
    [
        (load, samples.RATINGS, limits.LOAD, "over 64 GB"),
        (read_pairs, samples.RATINGS, limits.QUESTIONS, "over 4 GB"),
        (read_export, samples.PERSONAL[0], limits.PERSONAL_EXPORT, "over 200 MB"),
        (read_visit_log, samples.VISITS[0], limits.VISIT_LOG, "over 1 GB"),
    ],
    ids=["load", "pairs", "import", "visits"],
)
def test_a_file_past_its_limit_is_refused_unread(folder, read, sample, limit, message):
    with pytest.raises(InputError, match=message):
        read(grown(folder({"file.csv": sample + "\n" * 70_000}) / "file.csv", limit.bytes + 1))


def test_koreaders_side_files_count(folder):
    path = folder({"statistics": samples.STATISTICS[0]}) / "statistics"
    grown(path.with_name("statistics-wal"), limits.LARGEST_STATISTICS)
    with pytest.raises(InputError, match="over 200 MB"):
        read_statistics(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_what_counts_is_the_unpacked_size_and_the_lines(folder, pack, end):
    limit, row = limits.Limit("a test", limits.MB, 4), b"a,1,5" + end
    path = folder({"most": pack(row * 4), "long": pack(row * 5), "large": pack(b"a" * (limits.MB + 1))})
    check_size(path / "most", limit)
    for name, message in {"long": "over 4 lines", "large": "over 1 MB"}.items():
        with pytest.raises(InputError, match=message):
            check_size(path / name, limit)


def test_json_lines_are_counted_as_they_are_read(folder, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", limits.QUESTIONS._replace(lines=4))
    row = b'{"reader": "a", "book": "b"}\n'
    path = folder({"most": gzip.compress(row * 4), "long": gzip.compress(row * 5)})
    assert len(read_pairs(path / "most")) == 4
    with pytest.raises(InputError, match="over 4 lines"):
        read_pairs(path / "long")


def test_parquet_is_measured_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", limits.QUESTIONS._replace(lines=9_999))
    pd.DataFrame({"reader": ["ann"] * 10_000, "book": "1"}).to_parquet(tmp_path / "pairs")
    with pytest.raises(InputError, match="over 9,999 lines"):
        read_pairs(tmp_path / "pairs")


def test_only_a_file_that_is_read_whole_must_fit_in_memory(folder, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=100))
    path = folder({"table": samples.RATINGS, "lines": samples.JSON_LINES[2]["ratings.jsonl"]})
    assert len(load(path / "lines")[0].ratings) == 2
    with pytest.raises(InputError, match="more memory"):
        load(path / "table")


@pytest.mark.parametrize(
    ("opening", "filler", "times", "message"),
    [
        (HEADER, ",x", limits.MOST_COLUMNS, "over 1,000 columns"),
        (HEADER + ",x" * 900, "\n", 20_000, "mostly blank lines"),
        ('{"reader": "', "x", limits.LONGEST_ROW + 2 * limits.MB, "a line of over 16 MB"),
    ],
    ids=["wide", "blank", "json"],
)
def test_a_shape_that_would_fill_the_memory(folder, opening, filler, times, message):
    with pytest.raises(InputError, match=message):
        load(folder({"ratings.csv": opening + filler * times + "\nann,1,5\n"}))


def test_long_runs_of_digits_do_not_stall_a_load(folder, rows):
    """With patterns that backtrack, this would not end."""
    digits = "1" * 9_000 + "x"
    faulty = f"bo,1,{digits}\n" + "".join(f"cy,{book},5\n" for book in "12")
    catalogue, _ = load(folder({"ratings.csv": f"{HEADER},{'1' * 1_000_000}x\n{faulty}"}))
    assert rows(catalogue.ratings, "reader book") == [("cy", "1"), ("cy", "2")]


def test_a_long_cell_is_cut_and_reported(folder, rows):
    title, description = "é" * limits.LONGEST_CELL, "d" * limits.LONGEST_PROSE
    catalogue, report = load(folder({"books.csv": f"book,title,description\n1,{title},{description}\n2,{title}x,\n"}))
    assert rows(catalogue.books, "title description") == [(title, description), (title, None)]
    assert report.lines() == [
        "Left unknown 1 value of books.csv: all but the first 10,000 characters of the title (line 3)"
    ]


@pytest.mark.parametrize(
    "date", ["9999-12-31T23:59-23:59", "0001-01-01T00:00+05:00", "0000-01-01", "1 Jan 2024" + " x" * 50]
)
def test_a_date_outside_the_calendar_is_unknown(folder, rows, date):
    catalogue, report = load(folder({"ratings.csv": f"{HEADER},at\nann,1,5,{date}\n"}))
    assert (rows(catalogue.ratings, "rating at"), len(report.cleared)) == ([(5, None)], 1)


def test_an_edited_export_brings_in_no_impossible_value(folder, rows):
    files = {
        name: text.replace("2024-", "0000-").replace("Embers,2", "Embers,inf")
        for name, text in samples.EXPORT[0].items()
    }
    catalogue, report = load(folder(files))
    assert (rows(catalogue.ratings, "at"), rows(catalogue.books, "number")) == ([(None,)], [(None,)])
    assert len(report.cleared) == 2
