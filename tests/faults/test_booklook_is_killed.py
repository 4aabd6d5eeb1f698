"""A first load through the offline importer needs a server of its own, and is in test_own_server.py."""

from booklook import readers
from booklook.cli import run
from booklook.service import Service
from tests.faults.halting import BEFORE_SHELVING, WITHIN_THE_MODEL_FILE, halted
from tests.graph.contents import ask, contents, shelves
from tests.importing.exports import goodreads, goodreads_row
from tests.service.village import offered


def test_during_a_load_over_data(village, booklook, tmp_path, capfd):
    library, more = village.library, tmp_path / "more.csv"
    more.write_text("reader,book,rating\neve,emma,1\neve,sol,5\n")
    with halted(BEFORE_SHELVING, "load", more):
        assert ask(library, "MATCH (r:Reader {id: 'eve'}) RETURN COUNT { (r)--() }") == [(0,)]

    village.assert_intact()
    assert set(offered(Service(library), "cy")) == {"mill", "nobody", "sol"}
    assert run(["recommend", "cy"]) == 0
    assert f"The load of {more} has not finished" in capfd.readouterr().err
    for command in (
        ["train", "bias"],
        ["export", tmp_path / "half"],
        ["query", "hidden-gems"],
        ["squares", "cy", "sol"],
    ):
        assert "run that `booklook load` again" in booklook.error(*command)
    service = Service(library)
    assert offered(service, "cy")
    library.snapshot_file.unlink()  # as forgetting a reader does
    assert library.header().unfinished_loads == [str(more)]
    assert set(offered(service, "cy")) == {"mill", "nobody", "sol"}
    assert "run that `booklook load` again" in booklook.error("recommend", "cy")

    booklook("load", more)
    assert set(shelves(library)) - set(village.acknowledged) == {
        ("eve", "emma", "HATES", 1),
        ("eve", "sol", "LOVES", 5),
    }
    booklook("train", "bias")


def test_a_wish_made_during_a_load_yields_to_its_rating_and_a_rating_does_not(village):
    library = village.library
    [[began]] = library.graph.read("store/now")
    readers.want(library, "cy", "sol")
    readers.rate(library, "cy", "mill", 1)
    rows = [{"reader": "cy", "book": book, "type": "LOVES", "rating": 5.0} for book in ("sol", "mill")]
    library.graph.write("store/put_shelves", rows=rows, spare_since=began)
    assert {("cy", "sol", "LOVES", 5), ("cy", "mill", "HATES", 1)} <= set(shelves(library))


def test_during_an_import(village, booklook, tmp_path):
    library, export = village.library, tmp_path / "export.csv"
    export.write_text(goodreads(goodreads_row("Emma", "Jane Austen", 2), goodreads_row("Unheard Of", rating=5)))
    before = contents(library)
    with halted(BEFORE_SHELVING, "import", export, "--reader", "eve"):  # eve and her new book have been sent
        pass

    assert contents(library) == before
    village.assert_intact()
    booklook("import", export, "--reader", "eve")
    assert [row[2:] for row in shelves(library) if row[0] == "eve"] == [("HATES", 2), ("LOVES", 5)]


def test_during_training(village, booklook):
    file = village.library.model_file("bias")
    earlier = file.read_bytes()
    with halted(WITHIN_THE_MODEL_FILE, "train", "bias", "--set", "passes=1"):
        assert list(file.parent.glob("*.draft"))

    assert file.read_bytes() == earlier
    village.assert_intact()
    booklook("train", "bias", "--set", "passes=1")
    assert file.read_bytes() != earlier
    assert not list(file.parent.glob("*.draft"))
