import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from booklook_loaders.errors import InputError
from booklook_loaders.load import load
from booklook_loaders.personal.read import read_export
from booklook_loaders.personal.shelf_names import meaning
from tests.importing.exports import GOODREADS, SECRET, as_text, goodreads, goodreads_row, storygraph

HEADER = GOODREADS.split(",")
REVIEW = 'Good; "very",\ngood.<br/><i>Café</i> &amp; all'
ROWS = [
    goodreads_row("Ash, or Fire", rating=5, Book_Id=7, ISBN='="0306406152"', Date_Read="2021/02/03", My_Review=REVIEW),
    goodreads_row("Elm", "Lee, Bo", shelf="to-read", Book_Id=8, ISBN='=""'),
    goodreads_row("Oak", rating=4, Bookshelves="trees, dnf", Book_Id=9),
]
LIBRARYTHING = ["Title", "Primary Author", "Review", "Rating", "Private Comment", "Date Read", "Collections", "ISBN"]
THINGS = [
    LIBRARYTHING,
    ["Ash", "BrontÃ«, Anne", '"Never closed[Return]again', "4.5", SECRET, "", "Your library", "[0306406152]"],
    ["Elm", "King, Ann, Jr.", "", "", "", "", "Your library, To read", "[]"],
    ["Oak", "Lee, Bo", 'Six feet 2"', "", "", "[2020-05-06]", "Wishlist", "[]"],
    ["Yew", "Lee, Bo", "", "1", "", "", "Your library, Did not finish", "[]"],
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read_text(text, encoding="utf-8"):
        file = tmp_path_factory.mktemp("export") / "mine.csv"
        file.write_bytes(text.encode(encoding))
        return read_export(file)

    return read_text


def cells(export, column):
    return [None if value is pd.NaT or value != value else value for value in export.rows[column]]


def test_goodreads(read):
    export = read(goodreads(*ROWS))
    assert cells(export, "row") == [1, 2, 3]
    assert cells(export, "state") == ["loves", "wants", "abandoned"]
    assert cells(export, "rating") == [5, None, 4]
    assert cells(export, "authors") == [("Ann Lee",), ("Bo Lee",), ("Ann Lee",)]
    assert cells(export, "isbns") == [("0306406152", "9780306406157"), (), ()]
    assert cells(export, "review") == ['Good; "very",\ngood.\nCafé & all', None, None]
    assert export.rows["at"].dt.strftime("%F").tolist() == ["2021-02-03", "2020-01-31", "2020-01-31"]
    assert SECRET not in export.rows.to_csv()


@settings(max_examples=12, derandomize=True, deadline=None)
@given(
    order=st.permutations(range(len(HEADER))),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]),
    space=st.sampled_from(" _"),
    dates=st.sampled_from([("3/2/21", "31/1/20"), ("2/3/2021", "1/31/2020")]),
)
def test_a_spreadsheet_changes_nothing(read, order, delimiter, encoding, space, dates):
    resaved = {'="0306406152"': "306406152", '=""': "9.78031E+12", "2021/02/03": dates[0], "2020/01/31": dates[1]}
    rows = [[name.replace(" ", space) for name in HEADER], *([resaved.get(cell, cell) for cell in row] for row in ROWS)]
    text = as_text([[row[column] for column in order] for row in rows], delimiter=delimiter)
    pd.testing.assert_frame_equal(read(text, encoding).rows, read(goodreads(*ROWS)).rows)


def without(column, rows):
    return [[cell for name, cell in zip(HEADER, row, strict=True) if name != column] for row in rows]


@pytest.mark.parametrize("rows", [ROWS, without("Average Rating", ROWS), [row + [""] * 7 for row in ROWS]])
def test_goodreads_without_its_header(read, rows):
    pd.testing.assert_frame_equal(read(as_text(rows)).rows, read(goodreads(*ROWS)).rows)


@pytest.mark.parametrize(
    "text",
    ["\n".join(map("\t".join, THINGS)), as_text(THINGS, delimiter="\t"), as_text(THINGS)],
    ids=["raw", "tsv", "csv"],
)
def test_librarything(read, text):
    export = read(text)
    assert cells(export, "shelf") == ["read", "wants", "read", "abandoned"]
    assert cells(export, "authors")[:2] == [("Anne Brontë",), ("Ann King Jr.",)]
    assert cells(export, "review") == ['"Never closed\nagain', None, 'Six feet 2"', None]


@pytest.mark.parametrize("stray", ["\t", "\n"])
def test_a_librarything_row_whose_cells_have_moved_is_rejected(read, stray):
    header = "Book Id|Title|Primary Author|Review|Rating|Comment|Collections|Source|Entry Date|From Where\n"
    rows = (f"1|{title}|Lee, Ann||||Wishlist|shop|[2020-01-31]|\n" for title in [f"Ash{stray}Tree", *"BCDE"])
    export = read((header + "".join(rows)).replace("|", "\t"))
    assert cells(export, "title") == list("BCDE")
    assert any("out of place" in line for line in export.report.lines())


def test_bookwyrm_dates_explain_a_readers_own_shelf(read):
    dates = [",2020-01-02,", "2020-01-01,,", "2020-01-01,,2020-01-02", ",,"]
    header = "title,author_text,rating,shelf,start_date,finish_date,stopped_date\n"
    export = read(header + "".join(f"Ash,Ann Lee,,club-4,{three}\n" for three in dates))
    assert cells(export, "shelf") == ["read", "reading", "abandoned", "wants"]


def test_a_file_with_no_header_may_begin_with_a_long_review(read):
    review = 'Sharp; "short", and|so\ton. ' * 400 + "End"
    assert read(as_text([goodreads_row("Emma", Book_Id=7, My_Review=review)])).rows["review"].tolist() == [review]


def test_love_is_decided_on_the_services_scale(read):
    export = read(storygraph(("Ash", "Bo Ek, Ann Lee", "read", 3.75), ("Elm", "Lee, Ann", "read", 3.5)))
    assert cells(export, "state") == ["loves", "hates"]
    assert cells(export, "authors") == [("Bo Ek", "Ann Lee"), ("Ann Lee",)]


def test_names_for_giving_up():
    given_up = "dnf DNF-2021 did-not-finish wont-finish couldn't-finish dropped abandoned-books gave-up stopped-reading"
    assert {meaning(name) for name in given_up.split()} == {"abandoned"}
    assert {meaning(name) for name in ("abandoned-places", "unfinished-series", "quit-lit", "to-finish")} == {None}


def test_faults_are_reported_and_rows_keep_their_numbers(read):
    rows = [goodreads_row(title, rating=stars, Date_Added="1/2/20") for title, stars in [("A", 1), ("B", 45), ("C", 3)]]
    export = read(goodreads(*rows))
    assert (cells(export, "row"), cells(export, "at")) == ([1, 3], [None, None])
    assert [fault.lines for fault in export.report.rejected + export.report.cleared] == [[3], [2, 4]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("reader,book,rating\nann,ash,5\n", "not a Goodreads, StoryGraph, LibraryThing or BookWyrm export"),
        (as_text(without("My Rating", [HEADER, *ROWS])), "Goodreads export, but has no rating column"),
        (as_text(without("My Review", ROWS)), "columns have moved"),
        (as_text(without("Author l-f", ROWS)), "lost its header"),
        (goodreads(), "no rows"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_safely_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_load_points_to_import(tmp_path):
    (tmp_path / "ann.csv").write_text(goodreads(*ROWS))
    for path in (tmp_path, tmp_path / "ann.csv"):
        with pytest.raises(InputError, match="run `booklook import "):
            load(path)
