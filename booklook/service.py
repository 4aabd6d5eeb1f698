"""The reading side of a server: one open model that threads share, and answers that are safe to show to a reader.

A `viewer` is the reader who asks, or None for the operator. A list, an explanation or a pick that the operator asks
for will be shown to others, so it holds only what they may see. `visibility.py` decides what that is.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

import numpy as np
from threadpoolctl import threadpool_limits

from booklook import books
from booklook.batcher import Batcher
from booklook.books import Book
from booklook.club.starters import starters
from booklook.errors import ForbiddenError, NoModelError
from booklook.explanation import Explanation, make_case
from booklook.kept_model import KeptModel
from booklook.library import Library
from booklook.lists import groups
from booklook.lists.filters import NO_FILTERS, Filters
from booklook.lists.guests import Guest
from booklook.lists.members import MAX_READ
from booklook.lists.named_books import find_all
from booklook.lists.offers import Offer, with_reasons
from booklook.lists.ranker import Ranker
from booklook.model_views import ModelViews
from booklook.progress import collected_notes
from booklook.readers import require
from booklook.recommender import Recommender
from booklook.similar import similar
from booklook.visibility import HTTP_OPERATOR, VISITOR, Viewer
from booklook.watcher import Watcher

LIST_THREADS = 2  # so that one long history does not hold up everyone; more would only make the batches smaller


class Service:
    """It prints nothing. While Neo4j is away, every call raises GraphAwayError at once."""

    def __init__(self, library: Library, model: str | None = None) -> None:
        self._library, self._graph = library, library.graph
        self._graph.retry_seconds = 0
        self._kept = KeptModel(library, model, "matrix", _warm_up)
        self._batcher = Batcher(self._prompt_offers, LIST_THREADS)
        self._watcher = Watcher(self.refresh)

    def start(self) -> Self:
        """Open the model, if there is one, and from then on take up changes in the background."""
        threadpool_limits(1, "blas")  # its idle threads spin, which would double what a list costs the processor
        self.refresh()
        self._watcher.start()
        return self

    def close(self) -> None:
        self._watcher.close()

    __enter__ = start

    def __exit__(self, *_: object) -> None:
        self.close()

    @collected_notes()
    def refresh(self) -> None:
        """Take up a new model, cache or books now."""
        with suppress(NoModelError):
            self._kept.current()

    @property
    def model_name(self) -> str | None:
        return views.stored.kind.name if (views := self._kept.views) else None

    @collected_notes()
    def recommend(
        self,
        reader: str | Guest,
        top: int = 10,
        *,
        viewer: str | None,
        filters: Filters = NO_FILTERS,
        variety: bool = True,
        reasons: bool = True,
        caution: float | None = None,
    ) -> list[Offer]:
        if isinstance(reader, Guest):
            audience = self._read_viewer(viewer, VISITOR)
            reader = reader.only(books.existing(self._graph, list(reader.books), viewer=audience))
        else:
            viewer = _themselves(reader, viewer)
            if filters == NO_FILTERS and (batched := self._batcher.call(reader, top, variety, caution).get(reader)):
                audience, offers = batched
                return (
                    with_reasons(self._graph, reader, self._recount(offers, audience), audience) if reasons else offers
                )
            audience = Viewer.read(self._graph, viewer)
        recommender = Recommender(self._graph, self._kept, caution, viewer=audience)
        offers = recommender.offers(reader, top, variety=variety, filters=filters)
        return with_reasons(self._graph, reader, offers, audience) if reasons else offers

    @collected_notes()
    def explain(self, reader: str, book_name: str, *, viewer: str | None) -> Explanation:
        audience = Viewer.read(self._graph, _themselves(reader, viewer))
        require(self._graph, reader)
        book = books.resolve(self._graph, book_name, viewer=audience)
        if not self.model_name:
            self.refresh()
        recommender = Recommender(self._graph, self._kept, viewer=audience) if self.model_name else None
        return make_case(self._library, recommender, reader, book, viewer=audience)

    @collected_notes()
    def pick(
        self,
        members: Sequence[str],
        top: int = 10,
        *,
        viewer: str | None,
        max_read: float = MAX_READ,
        variety: bool = True,
        filters: Filters = NO_FILTERS,
    ) -> list[dict[str, Any]]:
        audience = self._read_viewer(viewer, Viewer.from_group(members))
        rows = groups.pick(
            self._graph, self._kept, members, top, max_read=max_read, variety=variety, filters=filters, viewer=audience
        )
        return rows.astype(object).where(rows.notna(), None).to_dict("records")

    @collected_notes()
    def guest(self, loves: Sequence[str], hates: Sequence[str], *, viewer: str | None) -> Guest:
        return Guest.named(self._graph, loves, hates, viewer=self._read_viewer(viewer, VISITOR))

    @collected_notes()
    def shortlist(self, names: Sequence[str], *, viewer: str | None) -> tuple[str, ...]:
        """For `Filters.among`."""
        return find_all(self._graph, list(names), viewer=self._read_viewer(viewer))

    @collected_notes()
    def resolve(self, name: str, *, viewer: str | None) -> Book:
        return books.resolve(self._graph, name, viewer=self._read_viewer(viewer))

    def describe(self, ids: Sequence[str], *, viewer: str | None) -> list[Book]:
        return books.describe(self._graph, list(ids), viewer=self._read_viewer(viewer))

    def search(self, text: str, top: int = 10, *, viewer: str | None) -> list[Book]:
        return books.search(self._graph, text, top, viewer=self._read_viewer(viewer))

    def similar(self, book_name: str, top: int = 10, *, viewer: str | None) -> tuple[Book, list[dict[str, Any]]]:
        return similar(self._graph, book_name, top, viewer=self._read_viewer(viewer))

    def get_starters(self, *, viewer: str | None) -> list[Book]:
        return starters(self._library, self._read_viewer(viewer))

    def _read_viewer(self, reader: str | None, operator: Viewer = HTTP_OPERATOR) -> Viewer:
        """`operator` stands in when `reader` is None."""
        return operator if reader is None else Viewer.read(self._graph, reader)

    def _recount(self, offers: list[Offer], viewer: Viewer) -> list[Offer]:
        """Replace a visitor's counts with those for `viewer`, which differ only if they have friends."""
        if not viewer.friends:
            return offers
        ids = [offer.book.book for offer in offers]
        found = {book.book: book for book in books.describe(self._graph, ids, viewer=viewer)}
        return [replace(offer, book=found[offer.book.book]) for offer in offers if offer.book.book in found]

    @collected_notes()
    def _prompt_offers(
        self, readers: list[str], top: int, variety: bool, caution: float | None
    ) -> dict[str, tuple[Viewer, list[Offer]]]:
        """Much of a model's work is the same for one reader as for twenty."""
        return Recommender(self._graph, self._kept, caution).prompt_offers(readers, top, variety=variety)


def _themselves(reader: str, viewer: str | None) -> str:
    if viewer not in (None, reader):
        raise ForbiddenError("Only a reader and the operator may ask about that reader. Ask about yourself.")
    return reader


def _warm_up(views: ModelViews) -> None:
    """A first list loads the compiled code and fills the caches, which would cost a request seconds."""
    model = views.get_model(VISITOR)
    guest = Guest(tuple(model.snapshot.book_ids(model.snapshot.best_loved[:1])))
    for size in (1, 2):  # numba compiles for each layout of an array, and a single row has its own
        Ranker(model).lists(guest.queries(model.snapshot)[np.zeros(size, int)], top=1)
