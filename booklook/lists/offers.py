"""A reader's list as they see it: books with their chances, and then their reasons."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from booklook.batches import DECIMALS
from booklook.books import Book, describe
from booklook.graph.runner import Graph
from booklook.lists import logged
from booklook.lists.evidence import gather_evidence
from booklook.lists.filters import NO_FILTERS, Filters
from booklook.lists.guests import Guest
from booklook.lists.notes import note_pile, note_short_list
from booklook.lists.ranker import Ranker, disappoints
from booklook.live import sight_of
from booklook.models.contract import Model
from booklook.snapshot import Pairs, Queries
from booklook.visibility import Viewer

COLUMNS = {"rank": int, "book": "str", "title": "str", "author": "str", "score": float, "love": float}
COLUMNS |= {"reason": "str", "warning": "str"}


@dataclass(frozen=True)
class Offer:
    rank: int
    book: Book
    score: float
    love: float
    reason: str | None = None
    warning: str | None = None

    @property
    def disappointment(self) -> bool:
        return disappoints(self.love)

    def as_dict(self) -> dict[str, Any]:
        book = self.book
        values = self.rank, book.book, book.title, book.byline or None, self.score, self.love, self.reason, self.warning
        return dict(zip(COLUMNS, values, strict=True))


def make_offers(
    graph: Graph,
    model: Model[Any],
    queries: Queries,
    top: int,
    *,
    variety: bool,
    filters: Filters = NO_FILTERS,
    viewer: Viewer,
) -> list[list[Offer]]:
    """A list for each query, of books that `viewer` may see."""
    snapshot = model.snapshot
    ranker = Ranker(model, variety=variety, filters=filters, sees=sight_of(graph, snapshot, viewer))
    lists = ranker.lists(queries, len(snapshot.books) if filters.from_pile else top)
    figures = []
    for query, ranked in enumerate(lists):
        if filters.from_pile:
            note_pile(snapshot, queries[query : query + 1], ranked, top, variety=variety)
        else:
            note_short_list(filters, len(ranked.scores), top, variety=variety)
        picks = ranked[:top]
        rows, loves = picks.pairs.books, picks.loves
        if loves is None:
            loves = logged.predict(model, queries[query : query + 1], Pairs(np.zeros(len(rows), int), rows)).love
        rounded = np.column_stack([picks.scores, loves]).round(DECIMALS).tolist()
        figures.append(dict(zip(snapshot.book_ids(rows), rounded, strict=True)))
    books = {book.book: book for book in describe(graph, list(set().union(*figures)), viewer=viewer)}
    return [
        [Offer(rank, books[book], *own[book]) for rank, book in enumerate(filter(books.get, own), 1)] for own in figures
    ]


def with_reasons(graph: Graph, reader: str | Guest, offers: list[Offer], viewer: Viewer) -> list[Offer]:
    evidence = gather_evidence(graph, reader, [offer.book for offer in offers], viewer).values()
    return [
        replace(offer, reason=found.reason(), warning=found.warning(offer.love))
        for offer, found in zip(offers, evidence, strict=True)
    ]


def offers_table(offers: list[Offer], *, from_pile: bool) -> pd.DataFrame:
    """The `COLUMNS`; from a to-read pile, also `disappointment`."""
    rows = pd.DataFrame([offer.as_dict() for offer in offers], columns=list(COLUMNS), dtype=object).astype(COLUMNS)
    return rows.assign(disappointment=disappoints(rows["love"])) if from_pile else rows
