"""Choose, from the whole catalogue, the books worth judging for a reader."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from booklook.features.friends import friends_votes
from booklook.features.walk import SquareWalk
from booklook.numerics.bars import Bars
from booklook.numerics.cells import from_rows
from booklook.numerics.products import top_of
from booklook.numerics.rows import row_numbers
from booklook.snapshot import Pairs, Queries, Snapshot

FRIEND_WEIGHT = 0.25  # of the closest neighbour's, for a friend who is trusted fully


@dataclass(frozen=True)
class Shortlist:
    pairs: Pairs  # query by query, best first
    scores: np.ndarray
    loves: np.ndarray | None = None  # the chances that `predict` would give, if they were worked out on the way

    @classmethod
    def ordered(cls, pairs: Pairs, scores: np.ndarray, loves: np.ndarray | None = None) -> Shortlist:
        order = np.lexsort((-scores, pairs.queries))  # stable, so ties keep the candidates' order
        return cls(pairs, scores, loves)[order]

    def __getitem__(self, rows: slice | np.ndarray) -> Shortlist:
        return Shortlist(self.pairs[rows], self.scores[rows], None if self.loves is None else self.loves[rows])

    def of_queries(self, kept: np.ndarray) -> Shortlist:
        """The lists of the queries that `kept` marks, numbered afresh."""
        rows = kept[self.pairs.queries]
        return Shortlist(
            Pairs((kept.cumsum() - 1)[self.pairs.queries[rows]], self.pairs.books[rows]), self.scores[rows]
        )


def best_books(snapshot: Snapshot, scores: sp.csr_array, barred: Bars, size: int) -> Shortlist:
    """Each row's `size` best books outside `barred`: those scored above zero, then the best loved."""
    rows, width = scores.shape
    allowed_scores = scores.data * barred.allows(row_numbers(scores), scores.indices)
    # Columns in the order of `best_loved`, so that this order breaks ties.
    by_love = from_rows(allowed_scores, snapshot.love_ranks[scores.indices], scores.indptr, width)
    best = top_of(by_love, size, Bars.in_every_row(np.zeros(width, np.int8), rows))
    queries, ranks, values = [row_numbers(best)], [best.indices], [best.data]
    usually_free = _first_free(snapshot, barred, size + int(np.diff(barred.changes.indptr).max(initial=0)))
    for query in np.flatnonzero(np.diff(best.indptr) < min(size, width)).tolist():
        found = best.indices[best.indptr[query] : best.indptr[query + 1]]
        lifted, unwanted = (snapshot.love_ranks[books] for books in barred.exceptions(query))
        free = set(usually_free[: size + len(unwanted)]).union(lifted.tolist())
        ranks.append(np.array(sorted(free.difference(found.tolist(), unwanted.tolist()))[: size - len(found)], int))
        queries.append(np.full(len(ranks[-1]), query))
        values.append(np.zeros(len(ranks[-1])))
    pairs = Pairs(np.concatenate(queries), snapshot.best_loved[np.concatenate(ranks)])
    order = np.argsort(pairs.queries, kind="stable")
    return Shortlist(pairs[order], np.concatenate(values).astype(float)[order])


def like_minded_candidates(
    snapshot: Snapshot, walk: SquareWalk, queries: Queries, barred: Bars, size: int
) -> Shortlist:
    """The books that the reader's nearest neighbours and friends love."""
    return best_books(snapshot, walk.best(queries, barred, size) + FRIEND_WEIGHT * friends_votes(queries), barred, size)


def _first_free(snapshot: Snapshot, barred: Bars, count: int) -> list[int]:
    """The first `count` places in `best_loved` that have no usual bar, found without going through it all."""
    reach, books = 2 * count, snapshot.best_loved
    while len(free := np.flatnonzero(barred.usual[books[:reach]] == 0)) < count and reach < len(books):
        reach *= 4
    return free[:count].tolist()
