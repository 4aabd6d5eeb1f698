"""What a cluster needs, as far as one real server can show it: the driver routes by what each message says."""

import logging
import re
from dataclasses import replace

import pytest
from neo4j.exceptions import SessionExpired

from booklook.exploring.notebook import Notebook
from booklook.graph.runner import Graph
from booklook.loading import load
from booklook.readers import rate
from tests.cli.conftest import booklook  # noqa: F401
from tests.graph.contents import ask, contents, shelves
from tests.importing.exports import goodreads, goodreads_row
from tests.service.village import village


@pytest.fixture
def routed(library, address, monkeypatch):
    """The address by which the command line now finds the library."""
    routing = replace(address, uri=address.uri.replace("bolt", "neo4j", 1), uses_bookmarks=True)
    monkeypatch.setenv("NEO4J_URI", routing.uri)
    return routing


@pytest.fixture
def live_a_day(booklook, tmp_path):  # noqa: F811
    ratings, export = tmp_path / "ratings.csv", tmp_path / "goodreads.csv"
    ratings.write_text("reader,book,rating\nann,emma,5\nann,dune,1\nbob,emma,5\nbob,sol,5\ncy,sol,4\n")
    export.write_text(goodreads(goodreads_row("Own Diary", rating=5)))

    def live_a_day():
        booklook("load", ratings)
        booklook("train", "popular")
        booklook("import", export, "--reader", "dee")
        booklook("rate", "eve", "dune", 5)
        booklook("befriend", "ann", "bob")
        booklook("unrate", "bob", "emma")
        booklook("forget", "cy")
        booklook("load", ratings)
        return [row["book"] for row in booklook.json("recommend", "ann")]

    return live_a_day


def test_commands_work_through_routing_and_need_no_file_on_the_server(library, routed, live_a_day, monkeypatch):
    monkeypatch.setattr("py2neo.NEO4J_URI", routed.uri)  # it reads the environment only when it is first imported
    assert live_a_day()[0] == "sol"
    assert len(shelves(library)) == 7
    with Notebook() as notebook:
        assert [book.id for book in notebook.reader("eve").loves] == ["dune"]
    assert not (library.home / "neo4j").exists()


def test_every_write_can_be_retried(library, routed, live_a_day, monkeypatch):
    def undated():
        return sorted(re.sub(r"\('at', [^)]*\)", "", fact) for fact in contents(library).elements())

    live_a_day()
    expected, transact, failures = undated(), Graph.transact, []
    ask(library, "MATCH (node) DETACH DELETE node")

    def lose_the_leader_once(graph, work):
        tries = []

        def failing(writer):
            tries.append(work(writer))
            if len(tries) == 1:
                failures.append(work)
                raise SessionExpired("The leader has changed.")
            return tries[-1]

        return transact(graph, failing)

    monkeypatch.setattr(Graph, "transact", lose_the_leader_once)
    live_a_day()
    assert len(failures) > 10
    assert undated() == expected


def test_reads_go_to_readers_who_must_have_every_earlier_write(library, routed, caplog):
    def last_write(graph):
        [bookmark] = graph.driver.execute_query_bookmark_manager.get_bookmarks()
        return bookmark

    def sent(kind, work):
        caplog.clear()
        with caplog.at_level(logging.DEBUG, "neo4j.io"):
            work()
        [message] = [line for line in caplog.messages if f"C: {kind}" in line]
        return message

    load(library, village(), "the village")
    rate(library, "ann", "dune", 1)
    graph = Graph(routed)  # as the next command would
    try:
        read = sent("RUN", lambda: graph.read("store/count"))
        assert "'mode': 'r'" in read
        assert last_write(library.graph) in read

        assert "'mode'" not in sent("BEGIN", lambda: graph.write("store/unrate", reader="ann", book="dune"))
        assert last_write(graph) != last_write(library.graph)
        assert last_write(graph) in sent("RUN", lambda: graph.read("store/count"))
    finally:
        graph.close()
