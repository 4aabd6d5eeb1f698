"""Ask about a pair as if its reader had not shelved its book."""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from booklook.features.columns import Columns
from booklook.snapshot import Community, Pairs, Queries

ENTRIES_AT_ONCE = 2_000_000


def without_own(answer: Callable[[Queries, Pairs], Columns], queries: Queries, pairs: Pairs) -> Columns:
    """The columns of `answer`, where each pair on its reader's shelves is a query of its own, without that book.

    Such a query has no friends. What is learnt from friends leaves the pair out by itself, and needs none of this.
    """
    shelves, askers = queries.community.shelves, queries.askers[pairs.queries]
    is_own = ~np.isnan(shelves.look_up(shelves.states, askers, pairs.books))
    if not is_own.any():
        return answer(queries, pairs)
    own, others = np.flatnonzero(is_own), np.flatnonzero(~is_own)
    batch_numbers = np.diff(shelves.starts)[askers[own]].cumsum() // ENTRIES_AT_ONCE
    batches = np.split(own, np.flatnonzero(np.diff(batch_numbers)) + 1)
    parts = [answer(*_one_query_each(queries, pairs[batch])) for batch in batches]
    if len(others):
        parts.append(answer(queries, pairs[others]))
    order = np.argsort(np.append(own, others))
    return {name: np.concatenate([part[name] for part in parts])[order] for name in parts[0]}


def score_without_own(score: Callable[[Queries, Pairs], np.ndarray], queries: Queries, pairs: Pairs) -> np.ndarray:
    return without_own(lambda *asked: {"score": score(*asked)}, queries, pairs)["score"]


def _one_query_each(queries: Queries, pairs: Pairs) -> tuple[Queries, Pairs]:
    asked, places = queries[pairs.queries], np.arange(len(pairs))
    shelves = asked.histories.only(asked.histories.books != pairs.books[asked.histories.readers])
    community = Community(asked.ids, shelves, sp.csr_array((len(pairs), len(pairs))))
    return Queries(community, places, asked.own_rows), Pairs(places, pairs.books)
