"""Keep the feeds fresh while the library is served."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from booklook.errors import GraphAwayError
from booklook.graph.runner import Graph
from booklook.reading.feeds.refreshing import is_due, refresh
from booklook.reading.feeds.subscriptions import all_feeds
from booklook.web.backend import Backend

LOOK_SECONDS = 5  # so that the feeds of an uploaded list are soon fetched

log = logging.getLogger(__name__)


@contextmanager
def refreshing_feeds(backend: Backend) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_watch, args=[backend, stopping], name="booklook-feeds", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _watch(backend: Backend, stopping: threading.Event) -> None:
    while not stopping.wait(LOOK_SECONDS):
        try:
            with suppress(GraphAwayError):  # which the backend reports
                if backend.is_up:
                    _refresh_due(backend.library.graph, stopping)
        except Exception:
            log.exception("The feeds could not be refreshed.")


def _refresh_due(graph: Graph, stopping: threading.Event) -> None:
    with closing(refresh(graph, filter(is_due, all_feeds(graph)))) as fetches:
        for _ in fetches:
            if stopping.is_set():
                return
