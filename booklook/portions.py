"""Cut many questions into portions that hold only the histories they need, wherever they are answered."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import scipy.sparse as sp

from booklook.features.squares import CONFIGURATIONS, THROUGH, SquareCounter
from booklook.progress import progress
from booklook.snapshot import Community, Pairs, Queries
from booklook.workers import THIS_MACHINE, Workers

COUNTS_AT_ONCE = 2000


def narrowed(queries: Queries) -> Queries:
    """The same queries, in a community of just the askers and their friends, who keep their order."""
    community, askers = queries.community, np.unique(queries.askers)
    listening = community.friends[askers]
    members = np.union1d(askers, listening.indices)
    friend_counts = np.zeros(len(members) + 1, np.int64)
    friend_counts[1 + members.searchsorted(askers)] = np.diff(listening.indptr)
    friends = listening.data, members.searchsorted(listening.indices), friend_counts.cumsum()
    circle = Community(
        community.ids[members], community.shelves.of_readers(members), sp.csr_array(friends, (len(members),) * 2)
    )
    return Queries(circle, members.searchsorted(queries.askers), queries.snapshot_rows[members])


def answer_pairs[Judge, Answer](
    task: str,
    answer: Callable[[Judge, Queries, Pairs], Answer],
    judge: Judge,
    queries: Queries,
    pairs: Pairs,
    at_once: int,
    workers: Workers,
) -> Iterator[tuple[np.ndarray, Answer]]:
    """Each portion's places among the pairs, with its answer. A reader's pairs lie together, which shares work."""
    by_query = np.argsort(pairs.queries, kind="stable")
    portions = [by_query[start : start + at_once] for start in range(0, len(pairs), at_once)]
    answers = workers.map(partial(_ask, answer), judge, (_question(queries, pairs[rows]) for rows in portions))
    with progress(task, len(pairs), quiet=len(pairs) < 2) as advance:
        for rows, answered in zip(portions, answers, strict=True):
            yield rows, answered
            advance(len(rows))


def count_all(counter: SquareCounter, queries: Queries, pairs: Pairs, workers: Workers = THIS_MACHINE) -> np.ndarray:
    """Counts by pair, `THROUGH` and `CONFIGURATIONS`."""
    counts = np.zeros((len(pairs), len(THROUGH), len(CONFIGURATIONS)), np.int64)
    count = type(counter).count
    for rows, counted in answer_pairs("Counting squares", count, counter, queries, pairs, COUNTS_AT_ONCE, workers):
        counts[rows] = counted
    return counts


def _question(queries: Queries, pairs: Pairs) -> tuple[Queries, Pairs]:
    askers, places = np.unique(pairs.queries, return_inverse=True)
    return narrowed(queries[askers]), Pairs(places, pairs.books)


def _ask[Judge, Answer](
    answer: Callable[[Judge, Queries, Pairs], Answer], judge: Judge, question: tuple[Queries, Pairs]
) -> Answer:
    return answer(judge, *question)
