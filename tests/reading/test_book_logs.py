import pytest

from booklook import readers, training
from booklook.club.enrolment import enrol_invitee
from booklook.graph.runner import Graph
from booklook.reading.books.standing import read_logs
from booklook.service import Service
from tests.cli.conftest import booklook, club  # noqa: F401
from tests.reading.koreader import turns, write

WHOLE, OPENING = range(1, 101), range(1, 16)
BOOKS = [
    ("EMMA", "Austen, Jane", turns(WHOLE, 0)),
    ("Dune", "Frank Herbert", turns(OPENING, 10)),
    ("Casino Royale", "Ian Fleming", turns(OPENING, 60)),
    ("Solaris", "Someone Else", turns(WHOLE, 20)),
]
FROM_LOG = "From your reading log, which counts for less than a rating: "


@pytest.fixture
def shell(booklook, club):  # noqa: F811
    return booklook


@pytest.fixture
def import_log(shell, tmp_path_factory):
    def import_log(reader, books=BOOKS):
        file = write(tmp_path_factory.mktemp("device") / "statistics.sqlite3", books)
        return shell.json("reading", "import", file, "--reader", reader)

    return import_log


def links_of(library, reader):
    query = "MATCH (:Reader {id: $reader})-[link]->(end) RETURN type(link), properties(end) ORDER BY end.book"
    return [row.values() for row in library.graph.driver.execute_query(query, reader=reader).records]


def test_an_import_stores_each_verdict_once_and_no_rating(import_log, library):
    rows, stored = import_log("kay"), links_of(library, "kay")
    expected = [("emma", "held", 5), ("dune", "dropped", 1), ("007", "reading", 1), (None, "held", 5)]
    assert [(row["book"], row["verdict"], row["visits"]) for row in rows] == expected
    assert [(link, end["book"]) for link, end in stored] == [("KEEPS", book) for book in ("007", "dune", "emma")]
    assert (import_log("kay"), links_of(library, "kay")) == (rows, stored)
    import_log("kay", [("Dune", "Frank Herbert", turns(WHOLE, 70))])
    assert read_logs(library.graph, ["kay"]) == {"kay": {"dune": "held", "007": "reading", "emma": "held"}}


def test_the_readers_own_shelves_overrule_the_log(import_log, library):
    import_log("kay")
    readers.rate(library, "kay", "emma", 1)
    readers.want(library, "kay", "dune")
    assert read_logs(library.graph, ["kay", "ann"]) == {"kay": {"007": "reading"}}


@pytest.mark.parametrize("model", ["hybrid", "squares"])
def test_a_log_shapes_the_list_less_than_ratings_do_and_says_so(shell, import_log, library, model):
    training.train(library, model, {})
    import_log("kay")
    import_log("quitter", BOOKS[1:])
    enrol_invitee(library, "new", allow_existing=True)

    def lean(reader):
        return shell.json("explain", reader, "mill")["love"] - shell.json("explain", reader, "sol")["love"]

    assert lean("new") < lean("quitter") < lean("kay") < lean("ann")  # who has rated the same two books
    rows = {row["book"]: row for row in shell.json("recommend", "kay")}
    assert set(list(rows)[:2]) == {"pers", "mill"}
    assert not rows.keys() & {"emma", "dune", "007"}
    assert rows["pers"]["reason"].endswith(FROM_LOG + "you were held by Emma, also by Jane Austen.")
    assert rows["mill"]["reason"].endswith("Emma, and 12 readers who loved it loved this; 1 didn't.")
    assert "you seem to have dropped Dune, and 12 readers" in shell.json("explain", "quitter", "mill")["reason"]
    with Service(library) as service:
        served = [offer.as_dict() for offer in service.recommend("kay", viewer="kay")]
    assert served == list(rows.values())


def test_a_log_reaches_nobody_else_and_costs_them_no_query(shell, import_log, library, tmp_path, monkeypatch):
    enrol_invitee(library, "kay", allow_existing=True)
    readers.befriend(library, "ann", "kay")
    training.train(library, "hybrid", {})
    (tmp_path / "readers.csv").write_text("reader\nann\nkay\n")

    def anns():
        batch = shell.json("recommend", "--readers", tmp_path / "readers.csv")
        own = [row for row in batch if row["reader"] == "ann"]
        return own, shell.json("recommend", "ann"), shell.json("explain", "ann", "mill")

    before = anns()
    import_log("kay", [*BOOKS, ("Middlemarch", "George Eliot", turns(WHOLE, 30))])
    assert anns() == before
    asked, read = [], Graph.read
    monkeypatch.setattr(Graph, "read", lambda graph, name, **given: asked.append(name) or read(graph, name, **given))
    shell("recommend", "ann")
    assert "store/get_circles" in asked
    assert "reading/get_book_logs" not in asked
