"""Files as people really save them load like clean ones, or are refused in one line."""

import gzip
import json

import pandas as pd
import pytest

from booklook_loaders.errors import InputError
from booklook_loaders.load import load

CLEAN = 'reader,book,rating,review\nZoë,007,4.5,"Très bien, merci"\nNA,7,5,\nbo,007,2,meh\n'
EXPECTED = [("Zoë", "007", 4.5, "Très bien, merci"), ("NA", "7", 5, None), ("bo", "007", 2, "meh")]
SEMICOLONS = "reader;book;rating;review\nZoë;007;4,5;Très bien, merci\nNA;7;5;\nbo;007;2;meh\n"

SAVED = {
    "clean": CLEAN,
    "decimal commas": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": SEMICOLONS.replace(";", "|"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "title": "Ratings\nUser,ana\n\n" + SEMICOLONS,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "mac line ends": CLEAN.replace("\n", "\r"),
    "other headers": CLEAN.replace("reader,book,rating", " User ID ,ITEM_ID,Stars"),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows only": CLEAN.replace("\n", ",,\n").replace("review,,", "review"),
    "short row": CLEAN.replace("5,\n", "5\n"),
    "spaces after separators": CLEAN.replace(",", ", ").replace(",  ", ", "),
    "totals": CLEAN + "Total,,11.5,\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_loads_like_a_clean_file(folder, rows, content):
    catalogue, report = load(folder({"mine.txt": content}) / "mine.txt")
    assert rows(catalogue.ratings, "reader book rating review") == EXPECTED
    assert not report.rejected


REFUSED = {
    "empty": (b"", "is empty"),
    "header only": ("reader,book,rating\n", "no rows"),
    "binary": (bytes(range(256)) * 4, "neither text"),
    "truncated gzip": (gzip.compress(CLEAN.encode())[:-12], "gzip"),
    "truncated parquet": (b"PAR1\x15\x04", "Parquet"),
    "workbook": (b"PK\x03\x04\x14\x00", "save it as CSV"),
    "damaged header": ("reader,book,rating,\0é\n" + "a,b,5,\n" * 50, "damaged header"),
    "no header": ("1,2,3\n4,5,5\n", "header such as reader,book,rating"),
    "unknown rating column": ("reader,book,points\na,b,5\n", "no rating column"),
    "unknown reader column": ("who,book,title,points\na,b,Emma,5\n", "no reader or rating column"),
    "repeated column": ("reader,book,rating,Rating\na,b,5,1\n", "two columns"),
    "unclosed quote": ('reader,book,rating,review\na,b,5,ok\nc,d,4,"so\ne,f,3,no\n', "line 3 opens a quote"),
    "quote closed by a later row": ('reader,book,rating,review\na,b,5,"so\nc,d,4,"no, no"\n', "line 2 opens a quote"),
    "stray quotes in ids": ('reader,book,rating\na,"b,5\nc,d",5\n', "line 2 has a book that spans"),
    "ambiguous dates": ("reader,book,rating,at\na,b,5,01/02/2024\n", "day or the month"),
    "mixed dates": ("reader,book,rating,at\na,b,5,13/02/2024\na,c,5,02/13/2024\n", "day or the month"),
    "mostly unusable": ("reader,book,rating\na,b,5\na,c,good\na,d,bad\n", "not understood"),
    "unusual scale": ("reader,book,rating\na,b,4\n", "--scale"),
}


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=REFUSED)
def test_is_refused_in_one_line(folder, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        load(folder({"ratings.csv": content}))
    assert "\n" not in str(refusal.value)


def test_a_missing_path_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        load(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="holds no file"):
        load(tmp_path)


@pytest.mark.parametrize("name", ["É", "Война", "~{ab~} +AGE-", "書", "Ã©"])
@pytest.mark.parametrize("filler", [0, 40_000])
def test_utf8_is_read_as_utf8_however_late_it_shows(folder, name, filler):
    text = "reader,book,rating\n" + "ana,b,5\n" * filler + f"{name},b,5\n"
    assert load(folder({"ratings.csv": text}))[0].ratings["reader"].iloc[-1] == name


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2024-01-31T10:00:00+02:00", "2024-01-31 08:00"),
        ("2024/01/31", "2024-01-31"),
        ("31/01/2024 10:30", "2024-01-31 10:30"),
        ("1/31/24", "2024-01-31"),
        ("01.02.2024", "2024-02-01"),
        ("31 Jan 2024", "2024-01-31"),
        ("20240131", "2024-01-31"),
        ("45322", "2024-01-31"),
        ("1706659200", "2024-01-31"),
        ("1706659200000", "2024-01-31"),
    ],
)
def test_dates(folder, written, meant):
    catalogue, _ = load(folder({"ratings.csv": f"reader,book,rating,at\na,b,5,{written}\na,c,5,\n"}))
    assert catalogue.ratings["at"].tolist() == [pd.Timestamp(meant, tz="UTC"), pd.NaT]


def test_faults_are_reported_by_physical_line(folder):
    lines = [
        "My ratings",
        "",
        "reader,book,rating,review,at",
        'a,1,5,"two',
        'lines",',
        "",
        "a,2,x",
        "a,3,4,b,,d",
        ",4,3",
    ]
    text = "\r\n".join([*lines, "a,5,1,,today", "a,6,1", "a,7,1"])
    catalogue, report = load(folder({"ratings.csv": text, "notes.txt": "hello"}))
    told = json.loads(json.dumps(report.as_dict()))
    assert [(row["line"], row["reason"][:10]) for row in told["rejected"]] == [
        (7, "the rating"),
        (8, "more cells"),
        (9, "no reader"),
    ]
    assert [row["line"] for row in told["cleared"]] == [10]
    assert catalogue.ratings["book"].tolist() == ["1", "5", "6", "7"]
    assert "Rejected 1 row of ratings.csv: no reader (line 9)" in report.lines()
    assert "notes.txt" in report.unused


def test_parquet(tmp_path, rows):
    at = pd.Timestamp("2024-01-31 10:00:00.000001", tz="Europe/Oslo")
    ratings = pd.DataFrame({"user_id": [1, 2], "item_id": ["007", "NA"], "rating": [5, None], "timestamp": [at, None]})
    ratings.to_parquet(tmp_path / "ratings.parquet")
    pd.DataFrame({"book": ["007"], "tags": [["spies", "gin, dry"]]}).to_parquet(tmp_path / "books.parquet")
    catalogue, _ = load(tmp_path)
    assert rows(catalogue.ratings, "reader book state at") == [("1", "007", "loves", at), ("2", "NA", "read", None)]
    assert catalogue.tags["tag"].tolist() == ["spies", "gin, dry"]


def test_whole_ids_in_a_parquet_column_of_floats_stay_whole(tmp_path, rows):
    ratings = pd.DataFrame({"reader": [1.0, 2.0, 3.0], "isbn": [9780441013593.0, 7.0, None], "rating": [4.5, 5, 1]})
    ratings.to_parquet(tmp_path / "ratings.parquet")
    assert rows(load(tmp_path)[0].ratings, "reader book rating") == [("1", "9780441013593", 4.5), ("2", "7", 5)]


def test_parquet_with_bytes_that_are_not_text_is_refused(folder):
    sound = pd.DataFrame({"reader": ["ann"], "book": "emma", "rating": 5}).to_parquet(compression=None)
    with pytest.raises(InputError, match="damaged Parquet"):
        load(folder({"ratings.parquet": sound.replace(b"emma", b"em\xffa")}))
