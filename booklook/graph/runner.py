"""Run the queries in `cypher/` by name."""

import logging
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

import neo4j
from neo4j.exceptions import AuthError, DatabaseUnavailable, DriverError, IncompleteCommit, Neo4jError, TransientError

from booklook.errors import BookLookError, GraphAwayError
from booklook.graph.address import Address

CONNECT_SECONDS = 10
GREETING_SECONDS = 20  # a frozen server accepts a connection, and then says nothing
RETRY_SECONDS = 30.0
CONFLICT_RETRY_SECONDS = 10.0
FIRST_BACKOFF_SECONDS, MAX_BACKOFF_SECONDS = 0.01, 0.5
BOLT_URI = re.compile(r"(?i)(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?/?(\?.*)?")
# What Neo4j answers once it has failed to write to its disk, until it is restarted.
DISK_FAULTS = ("TransactionLogError", "TransactionStartFailed", "TransactionCommitFailed")

# Or the driver prints each retry, with Neo4j's codes, ahead of the one line that says what to do.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@cache
def cypher(name: str) -> str:
    return files("booklook.cypher").joinpath(f"{name}.cypher").read_text(encoding="utf-8")


def names_in(folder: str) -> list[str]:
    """The queries in one folder of `cypher/`, by the names that `cypher` takes."""
    found = [file.name for file in files("booklook.cypher").joinpath(folder).iterdir()]
    return sorted(f"{folder}/{name.removesuffix('.cypher')}" for name in found if name.endswith(".cypher"))


class Writer(Protocol):
    """A Graph, or one transaction on it."""

    def write(self, name: str, /, **parameters: Any) -> list[neo4j.Record]: ...


class _Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def write(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return list(self._transaction.run(cypher(name), parameters))


class Graph:
    """A connection that threads can share. Each call is one transaction, and safe to retry."""

    def __init__(
        self,
        address: Address,
        *,
        before_transaction: Callable[[], None] = lambda: None,
        before_reconnect: Callable[[], None] = lambda: None,
        schedule_erasure: Callable[[], None] = lambda: None,
    ) -> None:
        """`before_transaction` may raise, and `before_reconnect` may block.

        Call `schedule_erasure` within the transaction that deletes private data: then no rewrite of the store can come
        between the two, and no crash can leave the deletion unrecorded.
        """
        self.address = address
        self._before_transaction, self._before_reconnect = before_transaction, before_reconnect
        self.schedule_erasure = schedule_erasure
        self.retry_seconds = RETRY_SECONDS  # for an outage, after the second try, which is made at once
        if not BOLT_URI.fullmatch(address.uri):  # not shown, since it may hold a password
            raise BookLookError("NEO4J_URI must look like bolt://HOST:7687 or neo4j+s://HOST, with no login in it.")
        with self._plain_errors():
            self.driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password) if address.password else None,
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=GREETING_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self.driver.verify_connectivity()  # a transaction would retry a wrong address for half a minute
                if isinstance(self.driver, neo4j.Neo4jDriver):  # which routes reads to servers that may lag
                    self.catch_up()
            except ValueError as error:  # a host name that does not resolve
                self.close()
                raise DriverError from error
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self.driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.read_table(name, **parameters)[1]

    def read_table(self, name: str, /, **parameters: Any) -> tuple[list[str], list[neo4j.Record]]:
        """The names of the columns, which an empty answer has too, and the records."""

        def run(transaction: neo4j.Session | neo4j.ManagedTransaction) -> tuple[list[str], list[neo4j.Record]]:
            result = transaction.run(cypher(name), parameters)
            return list(result.keys()), list(result)

        # A managed transaction takes three round trips, where this first try takes one.
        return self._in_session(lambda session: session.execute_read(run), first_try=run)

    def write(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.transact(lambda writer: writer.write(name, **parameters))

    def transact[Result](self, work: Callable[[Writer], Result]) -> Result:
        """Do several writes as one, under the library's lock. `work` may be called again if it has to be retried."""

        def locked(transaction: neo4j.ManagedTransaction) -> Result:
            transaction.run(cypher("store/lock")).consume()
            return work(_Transaction(transaction))

        return self._in_session(lambda session: session.execute_write(locked))

    def catch_up(self) -> str:
        """Make later reads see all that anyone has written so far, and give the time on the server that writes.

        A cluster's readers lag behind its writer, whose bookmark makes them wait.
        """

        def ask_time(transaction: neo4j.ManagedTransaction) -> str:
            return transaction.run(cypher("store/now")).value()[0]

        return self._in_session(lambda session: session.execute_write(ask_time))

    def execute(self, statement: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Write without the library's lock, to a database that has no other writer."""
        return self._in_session(lambda session: session.execute_write(lambda tx: list(tx.run(statement, parameters))))

    def create_schema(self) -> None:
        statements = sorted(map(cypher, names_in("schema")))
        constraints = [statement for statement in statements if "CREATE CONSTRAINT" in statement]
        indexes = [statement for statement in statements if statement not in constraints]

        # Indexes fill in the background once they are committed, while constraints are built one after another.
        self.apply_schema(indexes)
        self.apply_schema(constraints)
        self.read("store/await_indexes")

    def apply_schema(self, statements: list[str]) -> None:
        def run_all(transaction: neo4j.ManagedTransaction) -> None:
            for statement in statements:
                transaction.run(statement).consume()

        self._in_session(lambda session: session.execute_write(run_all))

    def _in_session[Result](
        self, work: Callable[[neo4j.Session], Result], first_try: Callable[[neo4j.Session], Result] | None = None
    ) -> Result:
        """The second try does not wait, as the first may only have met a connection from before a restart."""
        with self._plain_errors():
            try:
                return self._retry_conflicts(first_try or work, retry_seconds=0)
            except (DriverError, Neo4jError) as error:
                if not error.is_retryable():
                    raise
            self._before_reconnect()
            return self._retry_conflicts(work, self.retry_seconds)

    def _retry_conflicts[Result](self, work: Callable[[neo4j.Session], Result], retry_seconds: float) -> Result:
        """A conflict with another transaction is retried whatever `retry_seconds` is, as the server is healthy."""
        deadline, backoff = None, FIRST_BACKOFF_SECONDS
        while True:
            self._before_transaction()
            try:
                with self._session(retry_seconds) as session:
                    return work(session)
            except Neo4jError as error:
                deadline = deadline or time.monotonic() + CONFLICT_RETRY_SECONDS
                if not _is_conflict(error) or time.monotonic() > deadline:
                    raise
            time.sleep(random.uniform(0, backoff))
            backoff = min(2 * backoff, MAX_BACKOFF_SECONDS)

    def _session(self, retry_seconds: float) -> neo4j.Session:
        return self.driver.session(
            database=self.address.database,
            default_access_mode=neo4j.READ_ACCESS,
            # Shared bookmarks make a cluster's readers wait for this connection's own writes.
            bookmark_manager=self.driver.execute_query_bookmark_manager if self.address.uses_bookmarks else None,
            max_transaction_retry_time=retry_seconds,
        )

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DriverError, Neo4jError) as error:
            raise _explained(error, f"Neo4j at {self.address.uri}") from error


def _is_conflict(error: Neo4jError) -> bool:
    """Reads are not isolated, so one can also fail on an entity that another transaction has just deleted."""
    if isinstance(error, TransientError):
        return not isinstance(error, DatabaseUnavailable)
    return error.code == "Neo.ClientError.Statement.EntityNotFound"


def _explained(error: DriverError | Neo4jError, server: str) -> BookLookError:
    if isinstance(error, AuthError):
        return BookLookError(f"{server} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.")
    if isinstance(error, IncompleteCommit):
        return GraphAwayError(f"{server} went away during a write, which is saved whole or not at all. Try again.")
    if isinstance(error, DriverError):
        return GraphAwayError(
            f"Cannot reach {server}. If you set NEO4J_URI, check it and that its server is running; "
            "otherwise run `booklook db stop`. Then try again."
        )
    code = (error.code or "").rpartition(".")[2]
    if isinstance(error, DatabaseUnavailable) or code in DISK_FAULTS:
        return GraphAwayError(
            f"{server} cannot use its database. Its disk may be full: make room, restart it "
            "(for BookLook's own, run `booklook db stop`) and try again. Its debug.log has the cause."
        )
    advice = " Check NEO4J_DATABASE." if code == "DatabaseNotFound" else ""
    return BookLookError(f"{server} answered: {error.message}{advice}")
