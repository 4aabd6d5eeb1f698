"""One stored model, restored on as much of a Snapshot as each viewer may learn from."""

import threading
import weakref
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from booklook.graph.runner import Graph
from booklook.model_file import DEFAULT_MODEL, StoredModel
from booklook.models.contract import Model
from booklook.models.registry import model_type
from booklook.progress import collected_notes
from booklook.shelves import HATE, LOVE, STATES, Shelves
from booklook.snapshot import Snapshot
from booklook.visibility import (
    MIN_STRANGERS,
    Viewer,
    count_raters,
    find_withheld_books,
    read_mutual_friends,
    restrict_snapshot,
)
from booklook_loaders.shelves import State

MAX_SIZE_FOR_OWN_MODELS = 50_000  # shelf entries and books
OWN_MODEL_CACHE_SIZE = 32
PRIOR_RATING_SHARE = 0.75  # of the scale's top

type CircleIds = tuple[tuple[str, ...], ...]


class ModelViews:
    """Threads can share one. Each model is restored on first use.

    In a small library, friends' ratings are most of what a reader may learn from, so each viewer gets a model of their
    own. In a larger one that would take seconds, so all share one model, which withholds a book from every viewer if
    it must be withheld from any.
    """

    def __init__(self, graph: Graph, stored: StoredModel, snapshot: Snapshot, counter: str | None) -> None:
        self.stored, self.snapshot, self._graph = stored, snapshot, graph
        self.is_shared = len(snapshot.shelves) + len(snapshot.books) > MAX_SIZE_FOR_OWN_MODELS
        self._counter = counter
        # A bound method would form a reference cycle, and keep replaced models in memory until a full collection.
        restore = partial(ModelViews._restore_for_circles, weakref.proxy(self))
        self._restore_own = lru_cache(OWN_MODEL_CACHE_SIZE)(restore)
        self._shared: Model[Any] | None = None
        self._shared_lock = threading.Lock()

    def get_model(self, *viewers: Viewer) -> Model[Any]:
        """The model whose results may be shown to all of `viewers`, who are one reader or the members of a group."""
        if not any(viewer.is_restricted for viewer in viewers):
            return self._unrestricted
        circles = tuple(viewer.circle for viewer in viewers)
        if not self.is_shared:
            return self._restore_own(circles, circles[0] if len(viewers) == 1 else tuple(each.id for each in viewers))
        if model := self._find_shared(circles):
            return model
        with self._shared_lock:  # only a friendship that is newer than the shared model leads here again
            self._shared = self._find_shared(circles) or self._restore_shared(circles)
            return self._shared

    @cached_property
    def _unrestricted(self) -> Model[Any]:
        return self.stored.restore(self._graph, self.snapshot, self._counter)

    @cached_property
    def _disclosable(self) -> StoredModel:
        """The stored model, unless so few readers have rated that its mean rating would disclose theirs.

        Then it is the hybrid's fixed blend, fitted to one constant rating.
        """
        shelves = self.snapshot.shelves
        if np.count_nonzero(shelves.count_by_reader(LOVE) + shelves.count_by_reader(HATE)) > MIN_STRANGERS:
            return self.stored
        kind, index = model_type(DEFAULT_MODEL), np.zeros(1, int)
        state, rating = np.array([STATES.index(State.LOVES)]), np.array([PRIOR_RATING_SHARE * self.snapshot.scale.top])
        constant = Shelves.from_entries((max(shelves.shape[0], 1), shelves.shape[1]), index, index, state, rating)
        with collected_notes():
            blend = kind(kind.settings_type()).fit(self.snapshot.with_shelves(constant))
        return replace(
            self.stored, kind=kind, settings=blend.settings, calibration=blend.calibration, parameters=blend.parameters
        )

    def _restore(self, restricted: Snapshot) -> Model[Any]:
        return self._disclosable.restore(self._graph, restricted, self._counter)

    @cached_property
    def _rater_counts(self) -> np.ndarray:
        """For each book, the raters behind its shelf entries or behind its learned parameters, whichever are fewer."""
        counts = np.append(count_raters(self.snapshot), 0)  # the last takes the books that have gone
        books = self.snapshot.book_rows(self.stored.rated_books)
        counts[books] = np.minimum(counts[books], self.stored.rater_counts)
        return counts[:-1]

    def _restore_for_circles(self, circles: CircleIds, known_readers: Sequence[str]) -> Model[Any]:
        is_withheld = find_withheld_books(self.snapshot, self._rater_counts, circles)
        return self._restore(restrict_snapshot(self.snapshot, is_withheld, known_readers))

    def _find_shared(self, circles: CircleIds) -> Model[Any] | None:
        """The shared model, if it withholds every book that `circles` require."""
        model, with_friends = self._shared, [circle for circle in circles if len(circle) > 1]
        if model and with_friends:
            is_withheld = find_withheld_books(self.snapshot, self._rater_counts, with_friends)
            return None if (is_withheld > model.snapshot.is_unlearned).any() else model
        return model

    def _restore_shared(self, circles: CircleIds) -> Model[Any]:
        friends = read_mutual_friends(self._graph)
        every_circle = [*circles, *(Viewer(reader, tuple(ids)).circle for reader, ids in friends.items())]
        is_withheld = find_withheld_books(self.snapshot, self._rater_counts, every_circle)
        is_withheld |= self._rater_counts <= MIN_STRANGERS  # any one of a book's raters may be the viewer
        return self._restore(restrict_snapshot(self.snapshot, is_withheld))
