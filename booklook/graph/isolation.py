"""Read one committed state of the graph. Neo4j's reads are not isolated, so this relies on the library's write lock."""

from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from booklook.errors import GraphAwayError
from booklook.graph.runner import Graph, Writer


class _RollbackError(Exception):
    """Ends a transaction without committing it."""


def read_consistently[Result](graph: Graph, read: Callable[[], Result]) -> Result:
    """Call `read` without blocking writers. If a write commits meanwhile, call it again under the write lock.

    `read` must not write or return lazy values, and the caller must not hold the write lock.
    """
    revision, _ = _read_under_lock(graph, lambda: None)
    results: list[Result] = []
    try:
        results.append(read())
    except GraphAwayError:
        raise
    except Exception:
        pass  # a concurrent deletion can fail a read; any other error is raised again under the lock
    if results and _read_under_lock(graph, lambda: None)[0] == revision:
        return results[0]
    results.clear()
    return _read_under_lock(graph, read)[1]


def _read_under_lock[Result](graph: Graph, read: Callable[[], Result]) -> tuple[int, Result]:
    """Return the revision and the result of `read`. Only under the lock is no commit partly applied.

    The transaction is rolled back, so it does not raise the revision and invalidate another caller's read.
    """
    outcomes = []

    def read_and_roll_back(writer: Writer) -> NoReturn:
        if graph.address.uri.lower().startswith("neo4j"):  # with routing, `read` may go to a server that lags
            graph.catch_up()
        result = read()
        # This query comes last because it fails if the transaction, and so the lock, was lost during `read`.
        [[library, _]] = writer.write("store/get_library")
        outcomes.append((library["revision"], result))
        raise _RollbackError

    with suppress(_RollbackError):
        graph.transact(read_and_roll_back)
    return outcomes[0]
