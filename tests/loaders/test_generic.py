import pytest

from booklook_loaders.errors import InputError
from booklook_loaders.load import load
from booklook_loaders.scale import Scale


def ratings_of(*ratings):
    return {"ratings.csv": "reader,book,rating\n" + "".join(f"a,{n},{rating}\n" for n, rating in enumerate(ratings))}


@pytest.mark.parametrize(
    ("ratings", "given", "scale", "states"),
    [
        ((10, 8, 7, 0, ""), None, Scale(1, 10), "loves loves hates read read"),
        ((5, 4, 3.5, 0.5), None, Scale(0.5, 5), "loves loves hates hates"),
        ((71, 70, 0), "0-100", Scale(0, 100), "loves hates hates"),
        ((3, 2.5, 0, 5), "0.5-4", Scale(0.5, 4), "loves hates read"),
        (("", 0), None, None, "read read"),
    ],
)
def test_the_scale_decides_the_state(folder, ratings, given, scale, states):
    catalogue, _ = load(folder(ratings_of(*ratings)), scale=given and Scale.parse(given))
    assert catalogue.scale == scale
    assert catalogue.ratings["state"].tolist() == states.split()


@pytest.mark.parametrize("text", ["", "5", "10-1", "3-3", "-1-5", "a-b", "1-inf"])
def test_what_is_not_a_scale(text):
    with pytest.raises(InputError, match="not a scale"):
        Scale.parse(text)


def test_states_and_repeated_pairs(folder, rows):
    text = (
        "reader,book,rating,state,at\na,1,5,abandoned,\na,2,5,wants,\na,3,,To-Read,\na,4,,lost,\na,6,,loves,\n"
        "a,5,1,,2024-02-01\na,5,5,,2024-01-01\na,5,,reading,2025-01-01\n"
    )
    catalogue, report = load(folder({"ratings.csv": text}))
    assert rows(catalogue.ratings, "book state rating") == [
        ("1", "abandoned", 5),
        ("2", "loves", 5),
        ("3", "wants", None),
        ("5", "hates", 1),
    ]
    assert [fault.lines for fault in report.rejected] == [[5], [6]]
    assert report.merged == {"repeated rows for one reader and book": 2}


def test_a_whole_folder_with_a_prefix(folder, rows):
    files = {
        "ratings.csv": "user_id,book_id,rating\n1,e,5\n1,ghost,1\n",
        "books.csv": 'book_id,title,authors,year,isbn,tags\ne,"Ash (Embers, #2)","Ann Lee, Bo Ek",0,306406152,"a, b"\n'
        "f,Elm,ANN LEE,1999,soon,c|d\nf,Oak,,,,\n",
        "people.csv": "id,age,location\n2,244,Oslo\n1,30,\n",
        "friends.csv": "reader,friend\n1,3\n1,3\n2,2\n",
    }
    catalogue, report = load(folder(files), prefix="x-")
    assert report.format == "generic"
    assert rows(catalogue.books, "book title series number year source") == [
        ("x-e", "Ash (Embers, #2)", "Embers", 2, None, "generic:x-"),
        ("x-f", "Elm", None, None, 1999, "generic:x-"),
        ("x-ghost", None, None, None, None, "generic:x-"),
    ]
    assert rows(catalogue.authors, "book author position") == [
        ("x-e", "Ann Lee", 0),
        ("x-e", "Bo Ek", 1),
        ("x-f", "Ann Lee", 0),
    ]
    assert catalogue.tags["tag"].tolist() == ["a", "b", "c", "d"]
    assert rows(catalogue.editions, "edition isbn book") == [("x-e", "0306406152", "x-e")]
    assert rows(catalogue.readers, "reader age") == [("x-2", None), ("x-1", 30), ("x-3", None)]
    assert rows(catalogue.friends, "reader friend") == [("x-1", "x-3")]


def test_ids_never_merge_even_when_they_are_isbns(folder):
    files = {
        "ratings.csv": "user_id,ISBN,rating\n1,080442957x,5\n1,080442957X,4\n1,0306406152,3\n",
        "Books.csv": "ISBN,Book-Title,Book-Author\n080442957X,Ash,Ann Lee\n0306406152,Ash,Ann Lee\n",
    }
    catalogue, report = load(folder(files))
    assert report.format == "generic"
    assert catalogue.ratings["book"].tolist() == ["080442957x", "080442957X", "0306406152"]


@pytest.mark.parametrize(
    ("text", "table"),
    [("book,title\n1,Ash\n", "books"), ("reader,age\n1,30\n", "readers"), ("reader,friend\n1,2\n", "friends")],
)
def test_a_lone_file_with_no_ratings(folder, text, table):
    catalogue, report = load(folder({"mine.csv": text}) / "mine.csv")
    assert catalogue.scale is None
    assert report.loaded[table] == 1


def test_titles_beside_the_ratings_describe_the_books(folder, rows):
    catalogue, _ = load(folder({"books.csv": "reader,book,title,author,rating\na,1,,,5\nb,1,Ash,Ann Lee,4\n"}))
    assert len(catalogue.ratings) == 2
    assert rows(catalogue.books, "book title") == [("1", "Ash")]


def test_of_two_files_of_ratings_only_the_usual_name_wins(folder):
    text = "reader,book,rating\na,1,5\n"
    with pytest.raises(InputError, match="both hold ratings"):
        load(folder({"may.csv": text, "june.csv": text}))
    assert load(folder({"ratings.csv": text}))[1].unused == ["june.csv", "may.csv"]


def test_files_that_share_no_id_are_pointed_out(folder):
    _, report = load(folder({"ratings.csv": "reader,book,rating\na,7,5\n", "books.csv": "book,title\n007,Ash\n"}))
    assert any("share no id" in line for line in report.lines())


@pytest.mark.parametrize("typed", ["1-" + "9" * 400, "1" * 5000 + "-" + "1" * 5000 + "x"], ids=["infinite", "long"])
def test_what_only_looks_like_a_scale(typed):
    with pytest.raises(InputError, match="not a scale"):
        Scale.parse(typed)


def test_a_place_in_a_series_is_never_infinite(folder, rows):
    catalogue, _ = load(folder({"books.csv": f"book,title\n1,Ash (Embers #{'9' * 400})\n"}))
    assert rows(catalogue.books, "series number") == [("Embers", None)]
