from booklook.loading import export, load
from tests.catalogues import catalogue


def shelf(library, reader):
    ratings = export(library, reader).ratings
    return {row.book: (row.state, row.rating) for row in ratings.itertuples()}


def test_rate_replaces_and_unrate_removes(booklook, club):
    booklook("rate", " ann ", "Emma", "3,5")
    booklook("rate", "ann", "solaris", "3.6")
    booklook("unrate", "ann", "Dune")
    assert shelf(club, "ann") == {"emma": ("hates", 3.5), "sol": ("loves", 3.6)}


def test_a_friend_steers_the_list_until_unfriended(booklook, club):
    booklook("train", "friends")
    booklook("befriend", "newcomer", "s1")
    assert {row["book"] for row in booklook.json("recommend", "newcomer", "--top", 3)} == {"dune", "mess", "sol"}
    assert export(club, "s1").friends.empty
    booklook("unfriend", "newcomer", "s1")
    assert booklook.json("recommend", "newcomer")[0]["book"] == "emma"


def test_forget_leaves_no_trace_in_the_graph_the_cache_or_a_model(booklook, club):
    booklook("rate", "zebedee", "sol", 5)
    booklook("befriend", "ann", "zebedee")
    for model in ("squares", "bias", "friends"):
        booklook("train", model)

    def files_naming_them():
        return [file.name for file in club.home.rglob("*") if file.is_file() and b"zebedee" in file.read_bytes()]

    assert files_naming_them() == ["snapshot.npz"]
    booklook("forget", "zebedee")
    assert files_naming_them() == []
    assert "zebedee" not in set(export(club).readers["reader"])
    assert export(club).friends.empty
    assert len(booklook.json("recommend", "ann")) == 5


def test_load_reports_and_a_second_load_changes_nothing(booklook, library, tmp_path):
    file = tmp_path / "ratings.csv"
    file.write_text("User;Book;Rating\nann;a;4,5\nann;b;5\nbo;a;two\nbo;b;1\n")
    report = booklook("load", file)
    assert "ratings 3, readers 2, books 2" in report
    assert "(line 4)" in report
    assert shelf(library, "ann") == {"a": ("loves", 4.5), "b": ("loves", 5)}
    assert booklook.json("load", file)["changed"] is False
    status = booklook.json("db", "status")
    assert (status["loves"], status["hates"], status["scale"]) == (2, 1, "1-5")


def test_a_file_that_cannot_be_understood_changes_nothing(booklook, library, tmp_path):
    (tmp_path / "notes.csv").write_text("colour,shape\nred,round\n")
    assert "notes.csv" in booklook.error("load", tmp_path / "notes.csv")
    assert "library is empty" in booklook.error("search", "red")


def test_an_unfinished_load_blocks_answers_until_it_is_kept(booklook, club):
    club.graph.write("store/begin_load", path="big.csv")
    assert "big.csv has not finished" in booklook.error("search", "emma")
    assert booklook.json("db", "status")["unfinished_loads"] == ["big.csv"]
    booklook("db", "keep-partial")
    assert booklook.json("search", "emma")[0]["book"] == "emma"


def test_one_readers_export_holds_nobody_elses_shelf(booklook, club, tmp_path):
    booklook("befriend", "ann", "odd")
    booklook("export", tmp_path / "ann", "--reader", "ann")
    lines = (tmp_path / "ann/ratings.csv").read_text().splitlines()[1:]
    assert sorted(line.split(",")[:3] for line in lines) == [["ann", "dune", "hates"], ["ann", "emma", "loves"]]


def test_ratings_that_name_a_book_by_its_isbn_reach_that_book(booklook, library, tmp_path):
    shop = tmp_path / "shop"
    shop.mkdir()
    (shop / "books.csv").write_text("book,title,isbn\nb1,Good Omens,9780060853983\nb2,Dune,0441013597\nb3,Emma,\n")
    (shop / "ratings.csv").write_text("reader,ISBN,rating\nann,9780060853983,5\nann,b3,1\n")
    (tmp_path / "later.csv").write_text(
        "reader,ISBN,rating\ncy,9780060853983,1\ncy,978-0-441-01359-3,5\ncy,0140449132,4\n"
    )
    assert "ISBN of a known book: 1" in booklook("load", shop)
    booklook("load", tmp_path / "later.csv")
    assert set(shelf(library, "ann")) == {"b1", "b3"}
    assert shelf(library, "cy") == {"b1": ("hates", 1), "b2": ("loves", 5), "0140449132": ("loves", 4)}
    assert booklook.json("db", "status")["books"] == 4
    assert booklook.json("load", tmp_path / "later.csv")["changed"] is False


def test_a_few_low_ratings_are_not_taken_for_another_scale(booklook, library, tmp_path):
    (tmp_path / "first.csv").write_text("reader,book,rating\nann,a,10\n")
    (tmp_path / "later.csv").write_text("reader,book,rating\ncy,a,5\n")
    booklook("load", tmp_path / "first.csv")
    assert "--scale 1-5 or --scale 1-10" in booklook.error("load", tmp_path / "later.csv")
    booklook("load", tmp_path / "later.csv", "--scale", "1-10")
    assert shelf(library, "cy") == {"a": ("hates", 5)}


def test_titles_as_people_type_them(booklook, club):
    load(club, catalogue(books=[("cpp", "C++ Primer", None), ("road", "The Road", "Cormac McCarthy")]), "more")
    assert "No book has" in booklook.error("rate", "ann", "C# Primer", 5)
    for typed in ("c++ primer", "Road", "Persuasion by Jane Austen"):
        booklook("rate", "cy", typed, 5)
    assert set(shelf(club, "cy")) == {"cpp", "road", "pers"}
