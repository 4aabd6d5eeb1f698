from itertools import count

import pandas as pd
import pytest

from booklook import loading
from booklook.errors import BookLookError
from booklook.graph.runner import Graph
from booklook.loading import export, load
from booklook.readers import rate
from booklook_loaders.catalogue import COLUMNS
from booklook_loaders.export import write_export
from booklook_loaders.load import load as read_files
from booklook_loaders.scale import Scale
from tests.catalogues import catalogue
from tests.graph.awkward import awkward_catalogue
from tests.graph.contents import ask, contents, shelves

BOOK_CROSSING_BOOKS = "ISBN;Book-Title;Book-Author;Year-Of-Publication;Publisher\n"
BOOK_CROSSING_RATINGS = "User-ID;ISBN;Book-Rating\n"


@pytest.fixture
def files(tmp_path):
    """Give the Catalogue of CSV files with these names and texts."""
    numbers = count()

    def read(prefix="", scale=None, **texts):
        folder = tmp_path / f"files-{next(numbers)}"
        folder.mkdir()
        for name, text in texts.items():
            (folder / f"{name}.csv").write_text(text)
        return read_files(folder, prefix=prefix, scale=scale)[0]

    return read


def erase(library):
    ask(library, "MATCH (n) DETACH DELETE n")


def revision(library):
    return ask(library, "MATCH (l:Library) RETURN l.revision")


def assert_same_tables(actual, expected):
    assert actual.scale == expected.scale
    for name, columns in COLUMNS.items():
        tables = (getattr(side, name).sort_values(list(columns), ignore_index=True) for side in (actual, expected))
        pd.testing.assert_frame_equal(*tables, check_exact=True)


def test_files_become_the_documented_graph(library, files):
    incoming = files(
        ratings="reader,book,rating,state,at,review\nann,m,5,,2024-01-31,Fine\nbob,m,2,abandoned,,\n",
        books="book,title,author,year,isbn,series,number,tags\nm,Mort,Terry Pratchett,1987,0552131067,Disc,4,death\n",
        readers="reader,age,location\nann,30,Leeds\n",
        friends="reader,friend\nann,bob\n",
    )
    load(library, incoming, "files")
    assert ask(
        library,
        """
        MATCH (ann:Reader {id: 'ann', age: 30, location: 'Leeds'})-[:FRIEND_OF]->(bob:Reader {id: 'bob'}),
              (ann)-[:LOVES {rating: 5, at: datetime('2024-01-31T00:00Z'), review: 'Fine'}]->(book),
              (bob)-[:HATES {rating: 2, abandoned: true}]->(book:Book {id: 'm', title: 'Mort', year: 1987}),
              (:Author {name: 'Terry Pratchett'})-[:WROTE]->(book)-[:IN_SERIES {number: 4}]->(:Series {name: 'Disc'}),
              (:Edition {isbn: '0552131067'})-[:EDITION_OF]->(book)-[:TAGGED]->(:Tag {name: 'death'}),
              (:Library {scale: [1.0, 5.0], love_above: 3.5, format_version: 1})
        RETURN COUNT { () }, COUNT { ()-->() }
        """,
    ) == [(8, 7)]


def test_what_is_loaded_is_read_back_exactly(library):
    load(library, awkward_catalogue(), "awkward")
    assert_same_tables(export(library), awkward_catalogue())


def test_loading_twice_writes_nothing(library):
    assert load(library, awkward_catalogue(), "awkward")
    before = revision(library)
    assert not load(library, awkward_catalogue(), "a copy")
    assert revision(library) == before


def test_an_export_restores_the_library_exactly(library, tmp_path):
    load(library, awkward_catalogue(), "awkward")
    before = contents(library)
    write_export(export(library), tmp_path / "export")
    restored, report = read_files(tmp_path / "export")
    assert not report.rejected
    assert not load(library, restored, "export")
    erase(library)
    load(library, restored, "export")
    assert contents(library) == before


def test_a_rating_made_here_survives_an_export_exactly(library, tmp_path):
    load(library, catalogue([("ann", "emma", 5)]), "ratings")
    rate(library, "bob", "emma", 2)
    before = contents(library)
    write_export(export(library), tmp_path / "export")
    erase(library)
    load(library, read_files(tmp_path / "export")[0], "export")
    assert contents(library) == before


def test_one_readers_export_holds_nobody_elses_shelves_or_details(library, files):
    incoming = files(
        ratings="reader,book,rating\nann,emma,5\nbob,emma,1\nbob,dune,5\ncy,dune,4\n",
        readers="reader,age\nann,30\nbob,40\n",
        friends="reader,friend\nann,bob\ncy,ann\n",
    )
    load(library, incoming, "files")
    own = export(library, "ann")
    assert own.ratings[["reader", "book"]].to_numpy().tolist() == [["ann", "emma"]]
    assert own.books["book"].tolist() == ["emma"]
    assert own.friends.to_numpy().tolist() == [["ann", "bob"]]
    assert own.readers.set_index("reader")["age"].to_dict() == {"ann": 30, "bob": None}
    with pytest.raises(BookLookError, match="no reader 'dee'"):
        export(library, "dee")


def load_until(last_query, library, incoming, origin):
    """Start a load, and press Ctrl-C as soon as `last_query` has been written."""
    write = Graph.write

    def interrupted(graph, name, /, **parameters):
        records = write(graph, name, **parameters)
        if name == f"store/{last_query}":
            raise KeyboardInterrupt
        return records

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Graph, "write", interrupted)
        with pytest.raises(KeyboardInterrupt):
            load(library, incoming, origin)


@pytest.mark.parametrize("last_query", ["create_library", "put_books", "put_wrote", "put_shelves"])
def test_an_interrupted_first_load_is_partial_until_repeated(library, last_query):
    load_until(last_query, library, awkward_catalogue(), "awkward")
    with pytest.raises(BookLookError, match="The load of awkward has not finished"):
        library.snapshot()
    assert load(library, awkward_catalogue(), "awkward")
    assert_same_tables(export(library), awkward_catalogue())


@pytest.mark.parametrize("last_query", ["begin_load", "drop_wrote", "put_books", "put_in_series", "put_shelves"])
def test_an_interrupted_later_load_is_partial_until_repeated(library, files, last_query):
    first = files(books="book,author,series,number\nm,Anon,Disc,3\ne,Anon,Old,1\n")
    later = files(
        books="book,author,series,number\nm,Terry Pratchett,,4\ne,,New,2\n", ratings="reader,book,rating\nann,m,5\n"
    )
    load(library, first, "first")
    load(library, later, "later")
    whole = contents(library)
    erase(library)

    load(library, first, "first")
    load_until(last_query, library, later, "later")
    with pytest.raises(BookLookError, match="The load of later has not finished"):
        library.snapshot()
    assert load(library, later, "later")
    assert contents(library) == whole
    assert len(library.snapshot().shelves) == 1


def test_another_load_neither_hides_an_unfinished_one_nor_changes_its_scale(library, files):
    load_until("put_shelves", library, files(ratings="reader,book,rating\nann,emma,10\n"), "tens")
    load(library, catalogue([("bob", "emma", 5)]), "fives")
    with pytest.raises(BookLookError, match="The load of tens has not finished"):
        library.header()
    assert shelves(library) == [("ann", "emma", "LOVES", 10), ("bob", "emma", "LOVES", 10)]


@pytest.mark.parametrize(("kind", "row"), [("reader", "12;0141439580;10"), ("book", "99;0441172717;10")])
def test_colliding_ids_of_another_source_are_refused(library, files, kind, row):
    load(library, catalogue([("12", "0441172717", 1)]), "generic")
    before = revision(library)
    with pytest.raises(BookLookError, match=f"{kind} id.*--prefix.*--same-ids"):
        load(library, files(ratings=BOOK_CROSSING_RATINGS + row), "book-crossing")
    assert revision(library) == before


def test_a_prefix_keeps_ids_apart_and_same_ids_joins_them(library, files):
    ratings = BOOK_CROSSING_RATINGS + "12;0141439580;10"
    load(library, catalogue([("12", "dune", 1)]), "generic")
    load(library, files(ratings=ratings, prefix="bx-"), "apart")
    load(library, files(ratings=ratings), "joined", same_ids=True)
    assert [row[:2] for row in shelves(library)] == [("12", "0141439580"), ("12", "dune"), ("bx-12", "bx-0141439580")]


def test_ratings_are_converted_to_the_librarys_scale(library, files):
    load(library, catalogue([("ann", "a", 5)]), "fives")
    tens = files(ratings="reader,book,rating\nbob,a,10\nbob,b,8\nbob,c,7\nbob,d,1\n")
    load(library, tens, "tens")
    assert [row[2:] for row in shelves(library)[1:]] == [("LOVES", 5), ("LOVES", 4), ("HATES", 3.5), ("HATES", 0.5)]
    assert library.header().scale == Scale(0.5, 5)
    assert not load(library, tens, "tens")


def test_the_stronger_then_the_newer_record_of_a_pair_stands(library, files):
    heading = "reader,book,rating,state,at\n"
    stored = "ann,a,5,,2020-01-01\nann,b,5,,2020-01-01\nann,c,5,,2020-01-01\nann,d,,wants,2020-01-01\nann,e,5,,\n"
    incoming = "ann,a,1,,2021-01-01\nann,b,1,,2019-01-01\nann,c,,read,2021-01-01\nann,d,1,,2019-01-01\nann,e,1,,\n"
    load(library, files(ratings=heading + stored), "stored")
    load(library, files(ratings=heading + incoming, scale=Scale(1, 5)), "incoming")
    assert [row[3] for row in shelves(library)] == [1, 5, 5, 1, 1]
    assert library.snapshot().shelves.ratings.tolist() == [1, 5, 5, 1, 1]


def test_new_details_replace_old_ones_and_gaps_erase_nothing(library, files):
    heading = "book,title,author,year,series,tags\n"
    load(library, files(books=heading + "m,Mrot,Anon,1987,Typo,death\ne,Emma,Jane Austen,1815,,\n"), "first")
    load(library, files(books=heading + "m,Mort,Terry Pratchett,,Disc,comedy\ne,,,,,\n"), "later")
    assert sorted(ask(library, "MATCH (b:Book) RETURN b.title, b.year, b.search")) == [
        ("Emma", 1815, "emma | emma jane austen"),
        ("Mort", 1987, "mort | mort terry pratchett"),
    ]
    names = ask(library, "MATCH (n:Author|Series|Tag) RETURN n.name")
    assert sorted(name for [name] in names) == ["Disc", "Jane Austen", "Terry Pratchett", "comedy", "death"]


def test_a_work_keeps_its_id_when_a_lower_isbn_arrives(library, files):
    later, earlier = "0553212737;Emma;Jane Austen;1984;Bantam\n", "0141439580;Emma;Jane Austen;2003;Penguin\n"
    load(library, files(books=BOOK_CROSSING_BOOKS + later), "first")
    both = files(books=BOOK_CROSSING_BOOKS + later + earlier, ratings=BOOK_CROSSING_RATINGS + "1;0141439580;9\n")
    load(library, both, "both")
    assert shelves(library) == [("1", "0553212737", "LOVES", 9)]
    assert ask(library, "MATCH (b:Book) RETURN b.id, COUNT { (b)<-[:EDITION_OF]-() }") == [("0553212737", 2)]
    assert not load(library, both, "both")


def test_an_id_too_long_to_index_changes_nothing(library):
    with pytest.raises(BookLookError, match="1,000 characters"):
        load(library, catalogue([("ann", "x" * 1001, 5)]), "long")
    assert not contents(library)


def test_a_reload_does_not_undo_a_rating(library):
    ratings = catalogue([("ann", "emma", 5)])
    load(library, ratings, "ratings")
    rate(library, "ann", "emma", 1)
    assert not load(library, ratings, "ratings")
    assert shelves(library) == [("ann", "emma", "HATES", 1)]


def test_a_load_does_not_undo_a_rating_made_while_it_runs(library, monkeypatch):
    load(library, catalogue([("ann", "emma", "wants"), ("ann", "dune", "wants")]), "first")
    merge = loading.merge

    def rate_then_merge(stored, incoming):
        rate(library, "ann", "emma", 1)
        return merge(stored, incoming)

    monkeypatch.setattr(loading, "merge", rate_then_merge)
    load(library, catalogue([("ann", "emma", 5), ("ann", "dune", 5)]), "later")
    assert shelves(library) == [("ann", "dune", "LOVES", 5), ("ann", "emma", "HATES", 1)]
