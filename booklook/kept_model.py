"""Keep a model open, and in step with its file, the Snapshot cache and the library's books."""

import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from booklook.errors import GraphAwayError
from booklook.graph.read import count_books
from booklook.library import Library
from booklook.live import current_snapshot
from booklook.model_file import StoredModel, default_model, read_model
from booklook.model_views import ModelViews

log = logging.getLogger(__name__)


class KeptModel:
    """Threads can share one. Each goes on with the model that it was given, while another opens the next."""

    def __init__(
        self,
        library: Library,
        name: str | None = None,
        counter: str | None = None,
        warm_up: Callable[[ModelViews], object] = lambda views: None,
    ) -> None:
        self._library, self._name, self._counter, self._warm_up = library, name, counter, warm_up
        self._opening = threading.Lock()
        self._version: object = None
        self.views: ModelViews | None = None

    def current(self) -> ModelViews:
        """The model, opened again if anything has changed. An unfinished load leaves it as it is."""
        with self._opening:
            header, library = self._library.header(allow_partial=self.views is not None), self._library
            files = library.snapshot_file, library.model_file(self._name or default_model(library))
            version = header.stamp, count_books(library.graph), *map(_signature, files)
            if self.views and self.views.stored.library_id != header.id:
                self.views = None
            if self.views is None or (version != self._version and not header.unfinished_loads):
                self.views, self._version = self._open_newest(), version
            return self.views

    def knowing(self, books: Iterable[str]) -> ModelViews:
        """The open model, with no wait unless it lacks one of these books."""
        views = self.views
        return views if views and views.snapshot.book_finder.has_all(books) else self.current()

    def _open_newest(self) -> ModelViews:
        try:
            return self._open(read_model(self._library, self._name))
        except GraphAwayError, MemoryError:
            raise
        except Exception as error:  # a file can be damaged in more ways than can be listed
            if self.views is None:
                raise
            log.warning("The earlier model goes on answering. %s", error)
            return self._open(self.views.stored)

    def _open(self, stored: StoredModel) -> ModelViews:
        views = ModelViews(self._library.graph, stored, current_snapshot(self._library), self._counter)
        self._warm_up(views)
        log.info("Opened the model %s.", stored.kind.name)
        return views


def _signature(file: Path) -> tuple[int, int, int] | None:
    try:
        facts = file.stat()
    except FileNotFoundError:
        return None
    return facts.st_ino, facts.st_mtime_ns, facts.st_size
