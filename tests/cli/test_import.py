import csv

import pytest

from booklook.importing import importer
from booklook.loading import load
from tests.catalogues import catalogue
from tests.graph.contents import ask, contents, shelves
from tests.importing.exports import SECRET, goodreads, goodreads_row, storygraph

EMMA = goodreads_row("Emma (Penguin Classics)", "Austen, Jane", 5, My_Review="Sharp.")
DUNE = goodreads_row("Dune", "Frank Herbert", shelf="to-read")
SOLARIS = goodreads_row("Solaris", "Stanislaw Lem", shelf="did-not-finish")
NEW = goodreads_row("=Sanditon (Seaside, #2)", "JANE  AUSTEN", 4, Book_Id=99, ISBN="0306406152")


@pytest.fixture
def bring(booklook, tmp_path):
    def import_text(text, *options, reader="zoe", run=booklook):
        (tmp_path / "export.csv").write_text(text)
        return run("import", tmp_path / "export.csv", "--reader", reader, *options)

    return import_text


def shelf(library, reader="zoe"):
    return {book: (kind, rating) for who, book, kind, rating in shelves(library) if who == reader}


def test_an_export_becomes_shelves_a_report_and_a_list(club, booklook, bring, tmp_path):
    booklook("train", "popular")
    cached = club.snapshot_file.stat().st_mtime_ns
    again = goodreads_row("Emma", "Jane Austen", shelf="to-read")
    out = bring(goodreads(EMMA, DUNE, SOLARIS, NEW, again), "--report", tmp_path / "rows.csv")

    header, *rows = csv.reader((tmp_path / "rows.csv").read_text().splitlines())
    new = rows[3][2]
    assert header == ["row", "title", "book", "matched", "shelf", "rating"]
    assert rows[3:] == [
        ["4", "'=Sanditon (Seaside, #2)", new, "false", "read", "4"],
        ["5", "Emma", "emma", "true", "to-read", ""],
    ]
    assert shelf(club) == {"emma": ("LOVES", 5), "dune": ("WANTS", None), "sol": ("HATES", None), new: ("LOVES", 4)}
    kin = "MATCH (a)-[:WROTE]->(:Book {id: $id})-[p:IN_SERIES]->(s) RETURN a.name, s.name, p.number"
    assert ask(club, kin, id=new) == [("Jane Austen", "Seaside", 2)]
    assert "has 4 of them (80%)" in out
    assert out.endswith(booklook("recommend", "zoe"))
    assert SECRET not in repr(contents(club))
    assert club.snapshot_file.stat().st_mtime_ns == cached


def test_letters_that_an_encoding_lost_are_restored_from_the_library(club, bring):
    for reader in ("yan", "xia", "wes", "val", "uma"):  # a hidden book would lend nothing
        bring(goodreads(goodreads_row("Les Misérables", "Anne Brontë", 5)), reader=reader)
    bring(goodreads(goodreads_row("Les Mis\ufffdrables", "Anne Bront?", 5), goodreads_row("Who?", "Anne Bront?", 5)))
    assert shelf(club, "yan").keys() < shelf(club).keys()
    assert ask(club, "MATCH (a:Author) WHERE a.name STARTS WITH 'Anne Bront' RETURN a.name") == [("Anne Brontë",)]


def test_importing_again_updates_and_says_what_has_gone(club, bring):
    bring(goodreads(EMMA, DUNE, SOLARIS, NEW))
    before = contents(club)
    assert "0 added, 0 changed, 0 gone" in bring(goodreads(NEW, SOLARIS, DUNE, EMMA))
    assert contents(club) == before

    later = goodreads(goodreads_row("Emma", "Jane Austen", 2), SOLARIS)
    assert "  Dune (Dune, #1) by Frank Herbert" in bring(later)
    assert len(shelf(club)) == 4
    bring(later, "--prune")
    assert shelf(club) == {"emma": ("HATES", 2), "sol": ("HATES", None)}
    assert ask(club, "MATCH ()-[r]->() WHERE r.review IS NOT NULL RETURN r.review") == [("Sharp.",)]


def test_a_pruned_book_that_nobody_has_is_named_and_then_leaves_the_library(club, bring):
    bring(goodreads(EMMA, NEW))
    assert "  =Sanditon (Seaside, #2) by Jane Austen" in bring(goodreads(EMMA), "--prune")
    assert ask(club, "MATCH (book:Book {source: 'personal'}) RETURN book.title") == []


def test_what_came_from_elsewhere_survives(club, booklook, bring):
    bring(goodreads(EMMA, DUNE))
    booklook("rate", "zoe", "emma", 1)
    booklook("dismiss", "zoe", "dune")
    bring(storygraph(("Middlemarch", "George Eliot", "read", 0.25)), "--prune")
    bring(goodreads(EMMA, DUNE, goodreads_row("Middlemarch", "George Eliot", shelf="to-read")), "--prune")
    assert shelf(club) == {"emma": ("HATES", 1), "dune": ("DISMISSED", None), "mill": ("HATES", 0.25)}
    assert str(club.header().scale) == "1-5"


def test_a_new_book_is_shared_restored_and_forgotten(club, booklook, bring, tmp_path):
    untouched = contents(club)
    bring(goodreads(NEW))
    bring(storygraph(("Sanditon: A Novel", "Bo Ek, Jane Austen", "read", 2)), reader="max")
    assert shelf(club).keys() == shelf(club, "max").keys()

    whole = contents(club)
    booklook("export", tmp_path / "saved")
    ask(club, "MATCH (node) DETACH DELETE node")
    booklook("load", tmp_path / "saved")
    assert contents(club) == whole

    booklook("forget", "zoe")
    assert len(shelf(club, "max")) == 1
    booklook("forget", "max")
    assert contents(club) == untouched


def test_a_forgotten_readers_book_leaves_the_lists_of_neighbours(club, booklook, bring):
    bring(goodreads(NEW))
    [new] = shelf(club)
    ask = club.graph.driver.execute_query
    ask("MATCH (b:Book {id: 'emma'}) SET b.neighbours = [$new, 'pers'], b.similarities = [0.9, 0.5]", new=new)
    booklook("forget", "zoe")
    [left] = ask("MATCH (b:Book {id: 'emma'}) RETURN b.neighbours, b.similarities").records
    assert left.values() == [["pers"], [0.5]]


def test_a_later_catalogue_takes_over_from_a_new_book(club, booklook, bring, tmp_path):
    bring(goodreads(NEW))
    header = "book_id,goodreads_book_id,title,authors,original_publication_year,isbn"
    (tmp_path / "books.csv").write_text(f"{header}\n1,99,Sanditon,Jane Austen,1817,306406152\n")
    booklook("load", tmp_path / "books.csv")
    assert "which ends in 1817" in bring(goodreads(NEW))
    assert shelf(club) == {"1": ("LOVES", 4)}


def test_ratings_take_the_librarys_scale(library, booklook, bring, tmp_path):
    (tmp_path / "ratings.csv").write_text("reader,book,rating,title,author\nann,emma,10,Emma,Jane Austen\n")
    booklook("load", tmp_path / "ratings.csv")
    bring(storygraph(("Emma", "Jane Austen", "read", 3.75)))
    assert shelf(library) == {"emma": ("LOVES", 7.5)}


def test_another_sources_reader_is_not_taken_over(club, booklook, bring):
    assert "--same-ids" in bring(goodreads(SOLARIS), reader="ann", run=booklook.error)
    bring(goodreads(SOLARIS), "--same-ids", reader="ann")
    bring(goodreads(SOLARIS), reader="ann")
    assert shelf(club, "ann").keys() == {"emma", "dune", "sol"}


def test_a_bad_file_in_a_folder_is_named_and_the_rest_imported(club, booklook, tmp_path):
    folder = tmp_path / "members"
    folder.mkdir()
    for name, text in {"zoe.csv": goodreads(EMMA), "max.csv": "a,b\n1,2\n", "notes.md": "Hello"}.items():
        (folder / name).write_text(text)
    status, _, err = booklook._run(["import", folder])
    assert status == 1
    assert "Not imported: max.csv" in err
    assert (shelf(club), shelf(club, "max")) == ({"emma": ("LOVES", 5)}, {})


def test_a_failed_import_writes_nothing(club, booklook, bring, monkeypatch):
    def write_then_fail(*arguments, write=importer.write_changes, **options):
        write(*arguments, **options)
        raise OSError("cut short")

    before = contents(club)
    monkeypatch.setattr(importer, "write_changes", write_then_fail)
    bring(goodreads(EMMA, NEW), run=booklook.error)
    assert contents(club) == before


def test_an_empty_library_says_what_to_run(library, booklook, bring):
    assert "booklook fetch goodbooks" in bring(goodreads(EMMA), run=booklook.error)
    load(library, catalogue(books=[("emma", "Emma", "Jane Austen")]), "books")
    assert bring(goodreads(EMMA), run=booklook.json)["files"][0]["in_catalogue"] == 1
