"""Run writes at chosen points of another thread's work, without depending on timing."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from booklook.graph.runner import Graph
from tests.graph.contents import ask
from tests.web.club import eventually


def count_blocked_transactions(library):
    return sum(status.startswith("Blocked") for [status] in ask(library, "SHOW TRANSACTIONS YIELD status"))


@contextmanager
def write_after_each_read(library, write):
    """After each `Graph.read`, call `write` in another thread until it ends or waits for a lock.

    The value is a list that says for each read whether the writer had to wait.
    """
    read, mutex, futures, blocked = Graph.read, threading.Lock(), [], []

    def read_then_write(graph, name, /, **parameters):
        records = read(graph, name, **parameters)
        if not threading.current_thread().name.startswith(("writer", "watcher")):
            with mutex:
                if not futures or futures[-1].done():
                    futures.append(pool.submit(write))
                eventually(lambda: futures[-1].done() or count_blocked_transactions(library))
                blocked.append(not futures[-1].done())
        return records

    with ThreadPoolExecutor(1, "writer") as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Graph, "read", read_then_write)
        yield blocked
    for future in futures:
        future.result()


def call_after_query(monkeypatch, query_name, callback):
    """Call `callback` once, when `Graph.read` has first run `query_name`."""
    read, first_call = Graph.read, threading.Lock()

    def read_then_call(graph, name, /, **parameters):
        records = read(graph, name, **parameters)
        if name == query_name and first_call.acquire(blocking=False):
            callback()
        return records

    monkeypatch.setattr(Graph, "read", read_then_call)
