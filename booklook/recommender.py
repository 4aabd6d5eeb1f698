"""Answer with a trained model, for readers as they are in the graph right now."""

import copy
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import pandas as pd

from booklook.batches import DECIMALS, lists_table, predict_all, predictions_table
from booklook.counters import counter_for, named_counter
from booklook.graph.cypher_counter import CypherCounter
from booklook.graph.runner import Graph
from booklook.kept_model import KeptModel
from booklook.library import Library
from booklook.lists import logged
from booklook.lists.filters import NO_FILTERS, Filters
from booklook.lists.guests import Guest
from booklook.lists.notes import note_empty_lists
from booklook.lists.offers import Offer, make_offers, offers_table, with_reasons
from booklook.live import Circles
from booklook.live_pairs import live_pairs
from booklook.models.aspects import Aspect, KnowsAspects
from booklook.models.contract import Model
from booklook.progress import note
from booklook.readers import require
from booklook.reading.books.standing import read_logs
from booklook.snapshot import Pairs, Queries
from booklook.visibility import UNRESTRICTED, VISITOR, Viewer
from booklook.workers import THIS_MACHINE, Workers


@dataclass(frozen=True)
class Recommender:
    graph: Graph
    kept: KeptModel
    caution: float | None = None  # in place of the one that training chose
    workers: Workers = THIS_MACHINE  # for `recommend_all` and `predict`
    viewer: Viewer = UNRESTRICTED  # who will see the results

    @classmethod
    def open(
        cls,
        library: Library,
        model: str | None = None,
        counter: str | None = None,
        caution: float | None = None,
        workers: Workers = THIS_MACHINE,
    ) -> Recommender:
        counter = counter_for(workers, counter)
        library.header()  # an empty library is refused before a server starts for it
        kept = KeptModel(library, model, counter, warm_up=lambda views: views.get_model(UNRESTRICTED))
        recommender = cls(library.graph, kept, caution, workers)
        recommender.model_knowing()
        return recommender

    @property
    def model(self) -> Model[Any]:
        """As the library is now."""
        return self._cautious(self.kept.current().get_model(self.viewer))

    def model_knowing(self, *books: str) -> Model[Any]:
        """The open model, which may lack other books that have just arrived."""
        return self._cautious(self.kept.knowing(books).get_model(self.viewer))

    def recommend(
        self, reader: str | Guest, top: int = 10, *, variety: bool = True, filters: Filters = NO_FILTERS
    ) -> pd.DataFrame:
        """One list, with the columns of `offers_table`."""
        self.kept.current()
        offers = self.offers(reader, top, variety=variety, filters=filters)
        return offers_table(with_reasons(self.graph, reader, offers, self.viewer), from_pile=filters.from_pile)

    def offers(
        self,
        reader: str | Guest,
        top: int = 10,
        *,
        variety: bool = True,
        filters: Filters = NO_FILTERS,
    ) -> list[Offer]:
        """One list, without its reasons."""
        model, queries = self._ask(reader, filters.among or ())
        return make_offers(self.graph, model, queries, top, variety=variety, filters=filters, viewer=self.viewer)[0]

    def prompt_offers(self, readers: list[str], top: int, *, variety: bool) -> dict[str, tuple[Viewer, list[Offer]]]:
        """Each reader as a viewer, with their list, for those of `readers` whose lists can share one call.

        A list holds nothing from its reader's own shelves, so it has the books that a visitor sees, unless a friend
        has imported one. The books' counts are a visitor's too.
        """
        views = self.kept.knowing(())
        if not views.is_shared:
            return {}
        circles, snapshot = Circles.read(self.graph, readers, mutual=True), views.snapshot

        def is_ready(reader: str) -> bool:
            friends_books = [book for friend in circles.friends[reader] for book in circles.books_of(friend)]
            return (
                snapshot.book_finder.has_all(circles.books_of(reader))
                and reader not in circles.logged  # a log would slow the whole batch
                and not (friends_books and snapshot.is_personal[snapshot.book_rows(friends_books)].any())
            )

        viewers = [Viewer(reader, tuple(friends)) for reader, friends in circles.friends.items() if is_ready(reader)]
        if not viewers:
            return {}
        model = self._cautious(views.get_model(*viewers))
        queries = circles.queries(snapshot, [viewer.id for viewer in viewers])
        lists = make_offers(self.graph, model, queries, top, variety=variety, viewer=VISITOR)
        return {viewer.id: (viewer, offers) for viewer, offers in zip(viewers, lists, strict=True)}

    def recommend_all(
        self, readers: list[str], top: int = 10, *, variety: bool = True, filters: Filters = NO_FILTERS
    ) -> pd.DataFrame:
        """The columns of `lists_table`."""
        readers = list(dict.fromkeys(readers))
        model, queries = self._with_logs(self.model, Circles.read(self.graph, readers), readers)
        lists = lists_table(model, queries, top, variety=variety, filters=filters, workers=self.workers)
        note_empty_lists(queries, lists)
        return lists

    def predict(self, asked: pd.DataFrame) -> pd.DataFrame:
        """The `reader` and `book` of each row as given, with `rating` and `love`."""
        model = self.model
        snapshot, shelves = model.snapshot, model.snapshot.shelves
        queries, pairs = live_pairs(self.graph, snapshot, asked)
        rated = np.count_nonzero(
            np.nan_to_num(shelves.look_up(shelves.signs, queries.own_rows[pairs.queries], pairs.books))
        )
        if rated:
            note(f"Pairs that are already rated are no fair test, as training may have seen them: {rated:,}.")
        return predictions_table(asked, predict_all(model, queries, pairs, self.workers))

    def verdict(self, reader: str, book: str) -> tuple[str, float, float]:
        """The model's name, with its chance of love and its rating."""
        model, queries = self._ask(reader, (book,))
        prediction = logged.predict(model, queries, Pairs(np.zeros(1, int), model.snapshot.book_rows([book])))
        return model.name, prediction.love.round(DECIMALS).item(), prediction.rating.round(DECIMALS).item()

    def aspects(self, reader: str, book: str) -> list[Aspect]:
        """What a model of reviews makes of the pair. Other models have no aspects."""
        if not isinstance(self.model_knowing(), KnowsAspects):
            return []
        model, queries = self._ask(reader, (book,))
        return cast(KnowsAspects, model).aspects(queries, model.snapshot.book_rows([book]).item())

    def _ask(self, reader: str | Guest, named: tuple[str, ...]) -> tuple[Model[Any], Queries]:
        if isinstance(reader, str):
            circles = Circles.read(self.graph, [reader], mutual=self.viewer.is_restricted)
            if reader not in circles.friends:
                require(self.graph, reader)
            model = self.model_knowing(*circles.books_of(reader), *named)
            return self._with_logs(model, circles, [reader])
        model = self.model_knowing(*reader.books, *named)
        return self._trusting_queries(model), reader.queries(model.snapshot)

    def _with_logs(self, model: Model[Any], circles: Circles, readers: list[str]) -> tuple[Model[Any], Queries]:
        queries, logs = circles.queries(model.snapshot, readers), read_logs(self.graph, circles.logged)
        if not logs:
            return model, queries
        return self._trusting_queries(model), logged.with_logs(queries, model.snapshot, logs)

    def _trusting_queries(self, model: Model[Any]) -> Model[Any]:
        """Cypher's counter takes a history from the graph's shelves, where neither a guest's books nor a log's are."""
        if isinstance(model.counter, CypherCounter):
            model = copy.copy(model)
            model.counter = named_counter("matrix", self.graph, model.snapshot)
        return model

    def _cautious(self, model: Model[Any]) -> Model[Any]:
        return model if self.caution is None else model.with_caution(self.caution)
