"""Turn any model's shortlists into lists that a reader would accept."""

from typing import Any

import numpy as np
import pandas as pd

from booklook.lists import logged
from booklook.lists.filters import NO_FILTERS, Filters
from booklook.lists.rules import ListRules
from booklook.lists.sight import Sight, sees_all
from booklook.models.candidates import Shortlist
from booklook.models.contract import Model
from booklook.numerics.bars import Bars
from booklook.snapshot import Pairs, Queries
from booklook_loaders.shelves import State

SPARE_CANDIDATES = 4  # for each place, as twins and variety will drop some
EVEN_CHANCE = 0.5  # of love


def disappoints(love: Any) -> Any:
    """Of one chance of love, or of each of many."""
    return love < EVEN_CHANCE


class Ranker:
    def __init__(
        self, model: Model[Any], *, variety: bool = True, filters: Filters = NO_FILTERS, sees: Sight = sees_all
    ) -> None:
        self._model, self._from_pile, self._sees = model, filters.from_pile, sees
        self.rules = ListRules(model.snapshot, filters, variety=variety, sees=sees)

    def rank(self, queries: Queries, top: int) -> pd.DataFrame:
        """Columns `query`, `rank`, `book` and `score`."""
        lists = self.lists(queries, top)
        sizes = np.array([len(picks.scores) for picks in lists], int)
        return pd.DataFrame(
            {
                "query": np.repeat(np.arange(len(lists)), sizes),
                "rank": np.arange(1, sizes.sum() + 1) - np.repeat(sizes.cumsum() - sizes, sizes),
                "book": np.concatenate([np.zeros(0, int), *(picks.pairs.books for picks in lists)]),
                "score": np.concatenate([np.zeros(0), *(picks.scores for picks in lists)]),
            }
        )

    def lists(self, queries: Queries, top: int) -> list[Shortlist]:
        """One to each query. A list is short only when the catalogue has no more to offer."""
        barred, most = self.rules.barred(queries), len(self._model.snapshot.books)
        lists: dict[int, Shortlist] = {}
        waiting, size = np.arange(len(queries)), most if self._from_pile else SPARE_CANDIDATES * top
        while len(waiting):
            shortlist = self._shortlist(queries, barred, min(size, most))
            starts = np.searchsorted(shortlist.pairs.queries, np.arange(len(waiting) + 1))
            is_seen = self._sees(shortlist.pairs.books)
            for query, start, end in zip(waiting.tolist(), starts.tolist(), starts[1:].tolist(), strict=False):
                rows = start + np.flatnonzero(is_seen[start:end])
                lists[query] = shortlist[rows[self.rules.choose(shortlist.pairs.books[rows], top)]]
            has_more = (np.diff(starts) >= size) & (size < most)
            short = np.flatnonzero(has_more & [len(lists[query].scores) < top for query in waiting.tolist()])
            if not len(short):
                break
            waiting, queries, barred, size = waiting[short], queries[short], barred[short], size * SPARE_CANDIDATES
        return list(lists.values())

    def _shortlist(self, queries: Queries, barred: Bars, size: int) -> Shortlist:
        if not self._from_pile:
            return logged.shortlist(self._model, queries, barred, size)
        # The reader has already chosen these books, so all that is left to ask is whether they will love them.
        wanted = queries.histories.only(queries.histories.are(State.WANTS))
        pile = Pairs(wanted.readers, wanted.books)[barred.allows(wanted.readers, wanted.books)]
        loves = logged.predict(self._model, _without_piles(queries), pile).love
        return Shortlist.ordered(pile, loves, loves)


def _without_piles(queries: Queries) -> Queries:
    """Leaving a pile out whole costs one pass over the history, where leaving out each book costs one for each."""
    shelves = queries.community.shelves
    return queries.with_shelves(shelves.only(~shelves.are(State.WANTS)))
