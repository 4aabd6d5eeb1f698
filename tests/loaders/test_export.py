import json
import shutil
import tempfile
from datetime import UTC
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from booklook_loaders import export
from booklook_loaders.catalogue import COLUMNS, Catalogue, table
from booklook_loaders.errors import InputError
from booklook_loaders.export import write_export
from booklook_loaders.load import load
from booklook_loaders.scale import Scale
from booklook_loaders.shelves import State

VERSION_1 = Path(__file__).parent / "export-v1"

NASTY = ["NA", "007", "=cmd", "'=cmd", "'", "-5", "@a(", " ", "\n", "\r", "\t", "\0", '"', ",", ";", "|", "\\", "Total"]
texts = st.lists(st.sampled_from(NASTY) | st.text(min_size=1, max_size=3), min_size=1, max_size=3).map("".join)


def maybe(values):
    return st.none() | values


@st.composite
def catalogues(draw):
    scale = draw(st.sampled_from([None, Scale(1, 10), Scale(0.5, 4), Scale(0, 100)]))
    readers, books = (draw(st.lists(texts, min_size=1, max_size=3, unique=True)) for _ in range(2))
    reader, book, text = st.sampled_from(readers), st.sampled_from(books), maybe(texts)
    whole, number = maybe(st.integers(-3000, 3000)), maybe(st.floats(0, 1000))
    rating = maybe(st.floats(scale.low, scale.top)) if scale else st.none()
    state, at = st.sampled_from([state.value for state in State]), maybe(st.datetimes(timezones=st.just(UTC)))

    def some(*columns, key=2):
        return draw(st.lists(st.tuples(*columns), max_size=4, unique_by=lambda row: row[:key]))

    tables = {
        "ratings": some(reader, book, state, rating, at, text, text),
        "readers": [(name, *draw(st.tuples(whole, text, texts))) for name in readers],
        "books": [(name, *draw(st.tuples(text, whole, text, text, text, number, texts, text))) for name in books],
        "authors": some(book, texts, st.integers(0, 5)),
        "tags": some(book, texts),
        "editions": some(texts, text, book, key=1),
        "friends": [pair for pair in some(reader, reader) if pair[0] != pair[1]],
    }
    frames = {name: pd.DataFrame(rows, columns=list(COLUMNS[name]), dtype=object) for name, rows in tables.items()}
    return Catalogue(scale, **{name: table(name, frame) for name, frame in frames.items()})


def assert_restored(catalogue, folder):
    write_export(catalogue, folder)
    restored, report = load(folder)
    assert (restored.scale, report.lines()) == (catalogue.scale, [])
    for name in COLUMNS:
        pd.testing.assert_frame_equal(getattr(restored, name), getattr(catalogue, name), check_exact=True)


@seed(1)
@settings(max_examples=40, deadline=None, database=None)
@given(catalogues())
def test_any_catalogue_is_restored_exactly(catalogue):
    with tempfile.TemporaryDirectory() as folder:
        assert_restored(catalogue, Path(folder))


def test_an_empty_library_is_restored(tmp_path):
    assert_restored(Catalogue(None, **{name: table(name) for name in COLUMNS}), tmp_path / "new" / "folder")


def test_a_version_1_export_still_opens(rows):
    catalogue, report = load(VERSION_1)
    assert (report.format, catalogue.scale) == ("export", Scale(1, 10))
    assert rows(catalogue.ratings, "reader book state rating at review") == [
        ("ana", "007", "loves", 7, pd.Timestamp("2024-01-31 10:00:00.000001Z"), "=1+1\nand more"),
        ("NA", "007", "abandoned", 8.5, None, None),
        ("NA", "b2", "wants", None, None, None),
    ]
    assert rows(catalogue.readers, "reader age location source") == [
        ("ana", 31, " Oslo", "generic"),
        ("NA", None, None, "goodbooks:gb-"),
    ]
    assert rows(catalogue.books, "title year series number")[0] == ("'Tis Ash", 1999, "Embers", 1.5)
    assert rows(catalogue.authors, "author position") == [("Lee; Ann", 0), ("Bo Ek", 1)]
    assert rows(catalogue.tags, "book tag") == [("007", "a|b")]
    assert rows(catalogue.editions, "edition isbn book") == [("e1", "0306406152", "007")]
    assert rows(catalogue.friends, "reader friend") == [("ana", "NA")]


def test_no_cell_is_a_formula_and_books_keep_the_generic_columns(tmp_path):
    write_export(load(VERSION_1)[0], tmp_path)
    assert pd.read_csv(tmp_path / "ratings.csv")["review"][0] == "'=1+1\nand more"
    book = pd.read_csv(tmp_path / "books.csv", dtype=str).iloc[0]
    assert book[["author", "isbn", "tags"]].tolist() == ["Lee; Ann; Bo Ek", "0306406152", "a|b"]


def test_a_folder_in_use_is_refused(folder):
    with pytest.raises(InputError, match="not empty"):
        write_export(load(VERSION_1)[0], folder({"mine.txt": "keep"}))


def test_an_export_killed_at_any_point_does_not_load(tmp_path, monkeypatch):
    write_csv, moments = export.write_csv, []

    def copy_then_write(frame, path, **options):
        moments.append(shutil.copytree(path.parent, tmp_path / path.stem))
        write_csv(frame, path, **options)

    monkeypatch.setattr(export, "write_csv", copy_then_write)
    write_export(load(VERSION_1)[0], tmp_path / "out")
    assert len(moments) == len(COLUMNS)
    for moment in moments:
        with pytest.raises(InputError, match="unfinished"):
            load(moment)


def test_a_failed_export_leaves_its_folder_empty(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(export, "write_csv", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_export(load(VERSION_1)[0], tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ({"format_version": 2}, "upgrade"),
        ([], "not an export"),
        ({"format_version": float("inf")}, "not an export"),
        ({"format_version": 1, "scale": {"low": 1, "top": 0}}, "not an export"),
    ],
)
def test_a_manifest_that_cannot_be_honoured(folder, manifest, message):
    with pytest.raises(InputError, match=message):
        load(folder({"library.json": json.dumps(manifest)}))
