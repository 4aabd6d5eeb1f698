from pathlib import Path

import pandas as pd
import pytest

from booklook_loaders.load import load
from booklook_loaders.scale import Scale

SHARED_DATA = Path(__file__).parents[3] / "shared" / "data"

BX_RATINGS = (
    '"User-ID";"ISBN";"Book-Rating"\r\n"1";"080442957x";"8"\r\n"1";"0306406152";"0"\r\n"2";"0-306-40615-2";"7"\r\n'
    '"2";"no.isbn";"9"\r\n"2";"1111111111";"11"\r\n"2";"2222222222";"0"\r\n'
)
BX_USERS = (
    '"User-ID";"Location";"Age"\r\n"1";"århus, \\"n/a\\", denmark";NULL\r\n"2";"n/a, , ";"244"\r\n"3";"oslo";"30"\r\n'
).encode("latin-1")
BX_BOOKS = {
    "BX-Books.csv": (
        '"ISBN";"Book-Title";"Book-Author";"Year-Of-Publication";"Publisher"\n'
        '"080442957X";"The \\"Café\\" (Pocket Classics)";"A.B. LEE";"1990";"Ash &amp; Elm"\n'
        '"0306406152";"The \\"Café\\"";"A. B. Lee";"1999";"Ash &amp; Elm"\n'
        '"3333333333";"The \\"Café\\" (Book 2)";"A.B. LEE";"0";""\n'
    ).encode("latin-1"),
    "Books.csv": (
        "ISBN,Book-Title,Book-Author,Year-Of-Publication,Publisher\n"
        '080442957X,"The ""Café"" (Pocket Classics)",A.B. LEE,1990,Ash &amp; Elm\n'
        '0306406152,"The ""CafÃ?Â©""",A. B. Lee,1999,Ash &amp; Elm\n'
        '3333333333,"The ""CafÃ©"" (Book 2)",A.B. LEE,0,\n'
    ),
}


@pytest.mark.parametrize("books", BX_BOOKS)
def test_book_crossing(folder, rows, books):
    catalogue, report = load(folder({"a.csv": BX_RATINGS, "b.csv": BX_USERS, books: BX_BOOKS[books]}))
    assert (report.format, catalogue.scale) == ("book-crossing", Scale(1, 10))
    assert rows(catalogue.ratings, "reader book state rating") == [
        ("1", "0306406152", "loves", 8),
        ("2", "0306406152", "hates", 7),
        ("2", "no.isbn", "loves", 9),
        ("2", "2222222222", "read", None),
    ]
    assert rows(catalogue.books, "book title year publisher")[:2] == [
        ("0306406152", 'The "Café"', 1990, "Ash & Elm"),
        ("3333333333", 'The "Café" (Book 2)', None, None),
    ]
    assert set(catalogue.authors["author"]) == {"A. B. Lee"}
    assert sorted(rows(catalogue.editions, "edition isbn book")) == [
        ("0-306-40615-2", "0306406152", "0306406152"),
        ("0306406152", "0306406152", "0306406152"),
        ("080442957X", "080442957X", "0306406152"),
        ("080442957x", "080442957X", "0306406152"),
        ("3333333333", "3333333333", "3333333333"),
    ]
    assert rows(catalogue.readers, "age location") == [(None, "århus, denmark"), (None, None), (30, "oslo")]
    assert [fault.lines for fault in (*report.rejected, *report.cleared)] == [[6], [3]]


@pytest.mark.parametrize("content", [BX_RATINGS, BX_USERS, *BX_BOOKS.values()], ids=range(4))
def test_one_book_crossing_file_loads_alone(folder, content):
    assert load(folder({"one.csv": content}) / "one.csv")[1].format == "book-crossing"


def test_goodbooks(folder, rows):
    shelves = {"to-read": 900, "Fantasy": 100, "ya": 40, "young-adult": 40, "magic": 60, "obscure": 1}
    shelves |= dict.fromkeys(["owned-books", "favourites", "kindle", "read-in-2015", "ann-lee", "books"], 99)
    files = {
        "books.csv": "book_id,goodreads_book_id,isbn,authors,original_publication_year,title\n"
        '1,77,306406152,"Ann Lee, Bo Ek, Jr., Homer",2008.0,"Ash (Embers, #1.5)"\n'
        '2,1,,Homer,-720.0,"Box (Embers, #1-3)"\n',
        "ratings.csv": "user_id,book_id,rating\n9,1,4\n",
        "to_read.csv": "user_id,book_id\n9,1\n9,2\n",
        "tags.csv": "tag_id,tag_name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(shelves)),
        "book_tags.csv": "goodreads_book_id,tag_id,count\n"
        + "".join(f"77,{n},{count}\n" for n, count in enumerate(shelves.values())),
    }
    catalogue, _ = load(folder(files), prefix="gb-")
    assert rows(catalogue.ratings, "reader book state") == [("gb-9", "gb-1", "loves"), ("gb-9", "gb-2", "wants")]
    assert rows(catalogue.books, "series number year source") == [
        ("Embers", 1.5, 2008, "goodbooks:gb-"),
        ("Embers", None, -720, "goodbooks:gb-"),
    ]
    assert catalogue.authors["author"].tolist() == ["Ann Lee", "Bo Ek, Jr.", "Homer", "Homer"]
    assert rows(catalogue.tags, "book tag") == [("gb-1", "fantasy"), ("gb-1", "young-adult"), ("gb-1", "magic")]
    assert rows(catalogue.editions, "edition isbn") == [
        ("gb-1", "0306406152"),
        ("gb-goodreads:77", None),
        ("gb-goodreads:1", None),
    ]


MOVIELENS = {
    "100k": {
        "u.data": "7\t1\t4\t881250949\n",
        "u1.base": "8\t1\t1\t881250949\n",
        "u.item": ('1|"Été": Two (1995)|01-Jan-1995||link|0|1|0|0|0|1' + "|0" * 13 + "\n").encode("latin-1"),
    },
    "1M": {
        "ratings.dat": "7::1::4::881250949\n",
        "movies.dat": '1::"Été": Two (1995)::Action|Comedy\n',
        "users.dat": "7::F::1::10::48067\n",
    },
    "latest": {
        "ratings.csv": "userId,movieId,rating,timestamp\n7,1,4.5,881250949\n",
        "movies.csv": 'movieId,title,genres\n1,"""Été"": Two (1995)",Action|Comedy\n',
        "tags.csv": "userId,movieId,tag,timestamp\n7,1,fun,881250949\n",
    },
}


@pytest.mark.parametrize("files", MOVIELENS.values(), ids=MOVIELENS)
def test_movielens(folder, rows, files):
    catalogue, report = load(folder(files))
    assert (report.format, catalogue.scale.top, len(report.unused)) == ("movielens", 5, 1)
    assert rows(catalogue.ratings, "reader book state at") == [
        ("7", "1", "loves", pd.Timestamp("1997-12-04 15:55:49Z"))
    ]
    assert rows(catalogue.books, "title year") == [('"Été": Two (1995)', 1995)]
    assert catalogue.tags["tag"].tolist() == ["Action", "Comedy"]


@pytest.mark.skipif(not SHARED_DATA.is_dir(), reason="needs the public data sets")
@pytest.mark.parametrize(
    ("name", "expected", "rows_read", "readers"),
    [
        ("book-crossing", "book-crossing", 1_149_777, 278_858),
        ("goodbooks", "goodbooks", 298_176, 2_672),
        ("douban-book", "generic", 792_062, 13_024),
        ("movielens-100k", "movielens", 100_000, 943),
    ],
)
def test_public_data_is_all_accounted_for(name, expected, rows_read, readers):
    catalogue, report = load(SHARED_DATA / name)
    assert report.format == expected
    assert len(catalogue.ratings) + report.merged.get("repeated rows for one reader and book", 0) == rows_read
    assert len(catalogue.readers) == readers
    assert catalogue.books["book"].is_unique
    assert catalogue.editions["edition"].is_unique
