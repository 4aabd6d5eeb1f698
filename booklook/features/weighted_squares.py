"""What a book's readers thought of it, each weighed by how close they are to the reader who asks."""

import numpy as np

from booklook.features.columns import Columns, balance
from booklook.features.walk import SquareWalk
from booklook.numerics.cells import from_rows
from booklook.numerics.compiling import compiled
from booklook.numerics.rows import in_parallel
from booklook.shelves import HATE, LOVE, OPINION_OF_STATE, TASTE_OF_STATE
from booklook.snapshot import Pairs, Queries, Snapshot

# What an entry of a shelf says, by column
TASTE, LOVED, HATED, RESIDUAL = range(4)
# What is summed over a book's readers, by column. A broad weight is closeness squared, and a sharp one its fifth power.
BROAD, SHARP, AGREEMENT, AGREEMENT_WEIGHT, CLOSEST, SUMS = 0, 4, 8, 9, 10, 11

Entries = tuple[np.ndarray, np.ndarray, np.ndarray]  # where each row starts; each entry's column, and what it says


class WeightedSquares:
    def __init__(self, snapshot: Snapshot, walk: SquareWalk, residuals: np.ndarray) -> None:
        shelves, self._walk = snapshot.shelves, walk
        entries = np.arange(len(shelves), dtype=np.int32)
        by_book = from_rows(entries, shelves.books, shelves.starts, shelves.shape[1]).tocsc()
        said = _what_is_said(shelves.states.take(by_book.data), residuals.astype(np.float32).take(by_book.data))
        self._readers = by_book.indptr.astype(np.uint64), by_book.indices.astype(np.uint32), said
        self._nearness = (1 / walk.lengths).astype(np.float32)

    def columns(self, queries: Queries, pairs: Pairs, residuals: np.ndarray) -> Columns:
        histories = queries.histories
        said = _what_is_said(histories.states, residuals)
        rarities = self._walk.rarities[histories.books]
        telling = said[:, TASTE] * rarities
        lengths = np.sqrt(np.bincount(histories.readers, telling**2, len(queries)) + 1)
        said[:, TASTE] = telling * rarities / lengths[histories.readers]

        sums = np.zeros((len(pairs), SUMS), np.float32)
        own = histories.starts, histories.books, said
        asked = pairs.queries.astype(np.int64), pairs.books.astype(np.int64)
        readers = own, queries.own_rows, self._readers, self._nearness
        in_parallel(_sum_over_readers, len(pairs), *asked, *readers, sums, rows=len(queries))

        columns = {
            "squares.closest": sums[:, CLOSEST],
            "squares.hates.agreement": sums[:, AGREEMENT] / (sums[:, AGREEMENT_WEIGHT] + 0.3),
        }
        for name, start, prior in (("broad", BROAD, 3e-3), ("sharp", SHARP, 1e-5)):
            tastes, loves, hates, residual = sums[:, start : start + 4].T
            columns |= {
                f"squares.{name}.tastes": tastes,
                f"squares.{name}.loves": loves,
                f"squares.hates.{name}.balance": balance(loves, hates, prior),
                f"squares.hates.{name}.residual": residual / (loves + hates + prior),
            }
        return columns


def _what_is_said(states: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    by_state = [TASTE_OF_STATE, OPINION_OF_STATE == LOVE, OPINION_OF_STATE == HATE, np.zeros_like(TASTE_OF_STATE)]
    said = np.stack(by_state, axis=1).take(states, axis=0)
    np.copyto(said[:, RESIDUAL], residuals, where=~np.isnan(residuals))
    return said


@compiled
def _sum_over_readers(
    first: int,
    end: int,
    queries: np.ndarray,
    books: np.ndarray,
    own: Entries,
    own_rows: np.ndarray,
    readers: Entries,
    nearness: np.ndarray,
    sums: np.ndarray,
) -> None:
    meetings = np.zeros((len(nearness), 4), np.float32)  # closeness, then the three sums of a correlation
    for pair in range(first, end):
        query = queries[pair]
        if pair == first or queries[pair - 1] != query:
            walks = _meet(meetings, own, query, readers)
            if own_rows[query] >= 0:
                meetings[own_rows[query]] = 0
        if books[pair] >= 0:
            _add_readers(sums[pair], books[pair], meetings, readers, nearness)
        if pair + 1 < end and queries[pair + 1] != query:
            _wipe(meetings, own, query, readers, walks)


@compiled
def _meet(meetings: np.ndarray, own: Entries, query: int, readers: Entries) -> int:
    """Sum the first two steps of each walk by neighbour, and give the number of walks."""
    starts, neighbours, said = readers
    walks = 0
    for shelved in range(own[0][query], own[0][query + 1]):
        book, taste, ours = own[1][shelved], own[2][shelved, TASTE], own[2][shelved, RESIDUAL]
        walks += int(starts[book + 1] - starts[book])
        for entry in range(starts[book], starts[book + 1]):
            neighbour, theirs = neighbours[entry], said[entry, RESIDUAL]
            both = np.float32(ours * theirs != 0)
            meetings[neighbour, 0] += taste * said[entry, TASTE]
            meetings[neighbour, 1] += ours * theirs
            meetings[neighbour, 2] += both * ours * ours
            meetings[neighbour, 3] += both * theirs * theirs
    return walks


@compiled
def _add_readers(total: np.ndarray, book: int, meetings: np.ndarray, readers: Entries, nearness: np.ndarray) -> None:
    starts, neighbours, said = readers
    for entry in range(starts[book], starts[book + 1]):
        neighbour = neighbours[entry]
        if meetings[neighbour, 0] == 0:
            continue
        closeness = meetings[neighbour, 0] * nearness[neighbour]
        broad = closeness * closeness
        sharp = broad * broad * closeness
        for k in range(4):
            total[BROAD + k] += broad * said[entry, k]
            total[SHARP + k] += sharp * said[entry, k]
        agreement = meetings[neighbour, 1] / (meetings[neighbour, 2] + meetings[neighbour, 3] + np.float32(10))
        total[AGREEMENT] += agreement * said[entry, RESIDUAL]
        total[AGREEMENT_WEIGHT] += abs(agreement) * (said[entry, LOVED] + said[entry, HATED])
        total[CLOSEST] = max(total[CLOSEST], closeness)


@compiled
def _wipe(meetings: np.ndarray, own: Entries, query: int, readers: Entries, walks: int) -> None:
    if 4 * walks > len(meetings):
        meetings.ravel()[:] = 0
        return
    starts, neighbours, _ = readers
    for book in own[1][own[0][query] : own[0][query + 1]]:
        for entry in range(starts[book], starts[book + 1]):
            for k in range(4):
                meetings[neighbours[entry], k] = 0
