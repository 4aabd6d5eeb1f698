"""Count squares in compiled code, over the Snapshot with the askers' and their friends' live histories laid on it.

With love as 0 and hate as 1, a walk's first two steps are a meeting of kind 2a + b, and its configuration's place is
4a + 2b + c.
"""

import numba
import numpy as np
import scipy.sparse as sp

from booklook.features.squares import CONFIGURATIONS, THROUGH
from booklook.numerics.compiling import compiled
from booklook.numerics.rows import in_parallel
from booklook.shelves import HATE, LOVE, NO_OPINION
from booklook.snapshot import Pairs, Queries, Snapshot

Lists = tuple[np.ndarray, np.ndarray]  # where each list starts, and all their items
Histories = tuple[np.ndarray, np.ndarray, np.ndarray]  # where each reader's starts; each entry's book, and its opinion


class MatrixCounter:
    def __init__(self, snapshot: Snapshot) -> None:
        shelves = snapshot.shelves
        self._book_count = shelves.shape[1]
        # A neighbour needs two opinions. Numbering the busiest first keeps most of the work in the processor's cache.
        degrees = shelves.count_by_reader(LOVE) + shelves.count_by_reader(HATE)
        self._neighbour_count = np.count_nonzero(degrees > 1)
        numbers = np.where(degrees > 1, np.argsort(np.argsort(-degrees)), -1)
        shelves = shelves.only((shelves.opinions != NO_OPINION) & (degrees > 1).take(shelves.readers))
        # Each neighbour has four cells, one to each kind of meeting. A newcomer's row, -1, has none.
        self._first_cells = 4 * np.append(numbers, -1)
        # List 2 * book holds the book's lovers and the next its haters, each as their first cell + their opinion.
        places = 2 * shelves.books + shelves.opinions, self._first_cells[shelves.readers] + shelves.opinions
        shape = 2 * self._book_count, 4 * self._neighbour_count
        self._judges = _lists(sp.csr_array((np.ones(len(shelves), bool), places), shape))

    def count(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        shelves, known = queries.community.shelves, pairs.books >= 0
        keys = queries.askers[pairs.queries[known]].astype(np.int64) * self._book_count + pairs.books[known]
        distinct, places = np.unique(keys, return_inverse=True)
        askers, books = np.divmod(distinct, self._book_count)
        # The last row stays at zero, for the books that the Snapshot lacks.
        counts = np.zeros((len(distinct) + 1, len(THROUGH), len(CONFIGURATIONS)), np.int64)
        in_parallel(
            _count,
            len(distinct),
            counts,
            askers,
            books,
            (shelves.starts, shelves.books, shelves.opinions),
            _lists(queries.community.friends),
            self._first_cells[queries.snapshot_rows],
            self._judges,
            self._neighbour_count,
            rows=len(queries),
        )
        rows = np.full(len(pairs), -1)
        rows[known] = places
        return counts[rows]


def _lists(matrix: sp.csr_array) -> Lists:
    """Unsigned, which spares the compiled loops a test for negative indices."""
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)


@compiled
def _count(
    begin: int,
    stop: int,
    counts: np.ndarray,
    askers: np.ndarray,
    books: np.ndarray,
    live: Histories,
    friends: Lists,
    first_cells: np.ndarray,
    judges: Lists,
    neighbour_count: int,
) -> None:
    """The pairs are distinct and sorted by asker."""
    starts, shelved, opinions = live
    # These describe one asker at a time.
    meetings, touched = np.zeros(4 * neighbour_count, np.int32), np.empty(len(judges[1]), np.uint32)
    own, pair_of_book = np.full(len(judges[0]) // 2, NO_OPINION, np.int8), np.full(len(judges[0]) // 2, -1, np.int32)
    end = begin
    while end < stop:
        first, asker = end, askers[end]
        while end < stop and askers[end] == asker:
            pair_of_book[books[end]] = end
            end += 1
        shelf = range(starts[asker], starts[asker + 1])
        walks = 0
        for entry in shelf:
            book, opinion = shelved[entry], opinions[entry]
            if opinion != NO_OPINION and own[book] == NO_OPINION:  # a repeated book could overrun `touched`
                own[book] = opinion
                for judge in range(judges[0][2 * book], judges[0][2 * book + 2]):
                    cell = np.uint32(judges[1][judge] + 2 * opinion)
                    meetings[cell] += 1
                    touched[walks] = cell
                    walks += 1

        # The asker is not their own neighbour, and friends count from their live histories instead.
        _forget_neighbour(meetings, first_cells[asker])
        for place in range(friends[0][asker], friends[0][asker + 1]):
            _forget_neighbour(meetings, first_cells[friends[1][place]])
            _add_friend(counts, friends[1][place], live, own, pair_of_book)
        for pair in range(first, end):
            _add_strangers(counts, pair, books[pair], own[books[pair]], meetings, judges)
            pair_of_book[books[pair]] = -1

        for entry in shelf:
            own[shelved[entry]] = NO_OPINION
        for walk in range(walks):
            meetings[touched[walk]] = 0


@numba.njit(inline="always")
def _forget_neighbour(meetings: np.ndarray, first_cell: int) -> None:
    if first_cell >= 0:
        for kind in range(4):
            meetings[first_cell + kind] = 0


@numba.njit(inline="always")
def _add_strangers(counts: np.ndarray, pair: int, book: int, own: int, meetings: np.ndarray, judges: Lists) -> None:
    starts, cells = judges
    for verdict in range(2):
        entries = range(starts[2 * book + verdict], starts[2 * book + verdict + 1])
        ll = lh = hl = hh = 0  # apart, so that they stay in registers
        for entry in entries:
            first_cell = np.uint32(cells[entry] - verdict)
            ll += meetings[first_cell]
            lh += meetings[first_cell + 1]
            hl += meetings[first_cell + 2]
            hh += meetings[first_cell + 3]
        for kind, walks in enumerate((ll, lh, hl, hh)):
            counts[pair, 0, 2 * kind + verdict] += walks
        # If the asker has judged the book itself, each neighbour made one walk through it, which is no square.
        if own != NO_OPINION:
            neighbours = 0
            for entry in entries:
                neighbours += meetings[cells[entry] + 2 * own] > 0
            counts[pair, 0, 4 * own + 3 * verdict] -= neighbours


@compiled
def _add_friend(counts: np.ndarray, friend: int, live: Histories, own: np.ndarray, pair_of_book: np.ndarray) -> None:
    starts, books, opinions = live
    shelf = range(starts[friend], starts[friend + 1])
    meetings = [0, 0, 0, 0]
    for entry in shelf:
        if opinions[entry] != NO_OPINION and own[books[entry]] != NO_OPINION:
            meetings[2 * own[books[entry]] + opinions[entry]] += 1
    for entry in shelf:
        book, verdict = books[entry], opinions[entry]
        if verdict != NO_OPINION and pair_of_book[book] >= 0:
            for through in range(2):
                for kind in range(4):
                    counts[pair_of_book[book], through, 2 * kind + verdict] += meetings[kind]
                if own[book] != NO_OPINION:  # the walk through the book itself
                    counts[pair_of_book[book], through, 4 * own[book] + 3 * verdict] -= 1
