"""Conflicts on a healthy server are retried, even with `retry_seconds = 0`, as in `serve`."""

from concurrent.futures import ThreadPoolExecutor

import neo4j
import pytest

from booklook.errors import GraphAwayError
from booklook.graph import runner
from booklook.loading import load
from tests.graph.contents import ask
from tests.service.village import village
from tests.web.club import eventually

CONFLICT_COUNT = 3
LOCK_BOOK = "MATCH (book:Book {id: 'emma'}) SET book.year = book.year"
LOCK_READERS = "MATCH (reader:Reader) SET reader.source = reader.source"
COUNT_BLOCKED = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN count(*)"


@pytest.fixture
def graph(library):
    load(library, village(), "the village")
    library.graph.retry_seconds = 0
    return library.graph


def test_a_deletion_does_not_deadlock_with_a_waiting_writer(library, graph):
    def delete_reader(writer):
        waiters.append(pool.submit(take_lock))
        eventually(lambda: ask(library, COUNT_BLOCKED) == [(1,)])
        writer.write("store/forget", reader="cy")

    def take_lock():
        with graph.driver.session() as session:  # which does not retry
            session.run(runner.cypher("store/lock")).consume()

    waiters = []
    with ThreadPoolExecutor(1) as pool:
        graph.transact(delete_reader)
    assert [waiter.exception() for waiter in waiters] == [None]


def test_a_write_that_loses_several_deadlocks_is_saved(library, graph):
    def write_in_opposite_order():
        with graph.driver.session() as session, session.begin_transaction() as transaction:
            transaction.run(LOCK_READERS).consume()  # Neo4j aborts the transaction that holds fewer locks
            transaction.run(LOCK_BOOK).consume()
            transaction.run(runner.cypher("store/lock")).consume()

    def write(writer):
        if len(rivals) < CONFLICT_COUNT:
            rivals.append(pool.submit(write_in_opposite_order))
            eventually(lambda: ask(library, COUNT_BLOCKED) == [(1,)])
        writer.write("store/put_books", rows=[{"id": "emma", "year": 1815}])

    rivals = []
    with ThreadPoolExecutor(1) as pool:
        graph.transact(write)
    assert [rival.exception() for rival in rivals] == [None] * CONFLICT_COUNT
    assert ask(library, "MATCH (book:Book {id: 'emma'}) RETURN book.year") == [(1815,)]


def fail_queries(monkeypatch, code, count):
    """Make the next `count` queries fail as the server would. Returns the errors that are not raised yet."""
    error = neo4j.exceptions.Neo4jError._hydrate_neo4j(code=code, message="Planted.")
    errors, cypher = [error] * count, runner.cypher

    def fail_first(name):
        if errors:
            raise errors.pop()
        return cypher(name)

    monkeypatch.setattr(runner, "cypher", fail_first)
    return errors


@pytest.mark.parametrize(
    "code", ["Neo.TransientError.Transaction.Outdated", "Neo.ClientError.Statement.EntityNotFound"]
)
def test_a_read_that_meets_several_conflicts_is_answered(graph, monkeypatch, code):
    fail_queries(monkeypatch, code, CONFLICT_COUNT)
    assert graph.read("store/count_books")[0]["books"] == 6


def test_an_outage_is_not_retried_as_a_conflict(graph, monkeypatch):
    remaining = fail_queries(monkeypatch, "Neo.TransientError.General.DatabaseUnavailable", 10)
    with pytest.raises(GraphAwayError):
        graph.read("store/count_books")
    assert len(remaining) >= 7
