"""Let an e-reader's log shape its reader's list, as weaker evidence than a rating.

The model is asked twice: with the logged books merely shelved, and as if those that held the reader were loved and
those that they dropped were not. The answer lies between the two, so no model needs to know about logs.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from booklook.models.calibration import Prediction
from booklook.models.candidates import Shortlist
from booklook.models.contract import Model
from booklook.numerics.bars import Bars
from booklook.reading.books.standing import Log, Standing
from booklook.shelves import STATES, Shelves
from booklook.snapshot import Community, Pairs, Queries, Snapshot
from booklook.verdicts import usual_rating
from booklook_loaders.shelves import State

WEIGHT = 0.5  # of the answer that takes the log for ratings
_AS_SHELVED = {
    Standing.HELD: State.READ,
    Standing.DROPPED: State.DISMISSED,
    Standing.READING: State.READING,
    Standing.UNCLEAR: State.DISMISSED,
}
_AS_RATED = _AS_SHELVED | {Standing.HELD: State.LOVES, Standing.DROPPED: State.HATES}


@dataclass(frozen=True)
class LoggedQueries(Queries):
    """A reader with a log asks from two further rows of the community. No friend listens to those."""

    rated_rows: np.ndarray  # for each row of the community, the one that takes its log for ratings, or itself

    @property
    def as_rated(self) -> Queries:
        return Queries(self.community, self.rated_rows[self.askers], self.snapshot_rows)

    @property
    def have_logs(self) -> np.ndarray:
        return self.rated_rows[self.askers] != self.askers


def with_logs(queries: Queries, snapshot: Snapshot, logs: dict[str, Log]) -> Queries:
    logged = np.flatnonzero([reader in logs for reader in queries.ids] if logs else [])
    if not len(logged):
        return queries
    community, owners = queries.community, queries[logged]
    own_logs, size = [logs[reader] for reader in owners.ids], len(community.ids)
    rows = np.concatenate([np.arange(size), owners.askers, owners.askers])
    added = (_laid_over(owners.histories, snapshot, own_logs, states) for states in (_AS_SHELVED, _AS_RATED))
    friends = community.friends[rows]
    friends.resize((len(rows), len(rows)))
    askers, rated_rows = queries.askers.copy(), np.arange(len(rows))
    askers[logged] = size + np.arange(len(logged))
    rated_rows[askers[logged]] += len(logged)
    grown = Community(community.ids[rows], _stacked(community.shelves, *added), friends)
    return LoggedQueries(grown, askers, queries.snapshot_rows[rows], rated_rows)


def predict(model: Model[Any], queries: Queries, pairs: Pairs) -> Prediction:
    shelved = model.predict(queries, pairs)
    if not isinstance(queries, LoggedQueries) or not queries.have_logs.any():
        return shelved
    rated = model.predict(queries.as_rated, pairs)
    return Prediction(_between(shelved.rating, rated.rating), _between(shelved.love, rated.love))


def shortlist(model: Model[Any], queries: Queries, barred: Bars, size: int) -> Shortlist:
    """A book that only one of a reader's two shortlists has takes the other's lowest score."""
    shelved = model.shortlist(queries, barred, size)
    if not isinstance(queries, LoggedQueries) or not queries.have_logs.any():
        return shelved
    rated = model.shortlist(queries.as_rated, barred, size)
    sides = [pd.Series(found.scores, [found.pairs.queries, found.pairs.books]) for found in (shelved, rated)]
    scores = pd.concat(sides, axis="columns", sort=False)
    scores = scores.fillna(scores.groupby(level=0).transform("min"))
    pairs = Pairs(*(scores.index.get_level_values(level).to_numpy() for level in (0, 1)))
    return Shortlist.ordered(pairs, _between(*scores.to_numpy().T))


def _between(shelved: np.ndarray, rated: np.ndarray) -> np.ndarray:
    return shelved + WEIGHT * (rated - shelved)


def _laid_over(histories: Shelves, snapshot: Snapshot, logs: list[Log], states: dict[Standing, State]) -> Shelves:
    readers = np.repeat(np.arange(len(logs)), [len(log) for log in logs])
    books = snapshot.book_rows([book for log in logs for book in log])
    found = [states[standing] for log in logs for standing in log.values()]
    usual = {state: usual_rating(snapshot.scale, is_love=state == State.LOVES) for state in (State.LOVES, State.HATES)}
    codes = np.array([STATES.index(state) for state in found])
    ratings = np.array([usual.get(state, np.nan) for state in found])
    logged = Shelves.from_entries(histories.shape, readers, books, codes, ratings)
    others = histories.only(np.isnan(logged.look_up(logged.states, histories.readers, histories.books)))
    return _joined(histories.shape, others, logged)


def _stacked(*parts: Shelves) -> Shelves:
    starts = np.cumsum([0, *(part.shape[0] for part in parts)]).tolist()
    moved = (replace(part, readers=part.readers + start) for part, start in zip(parts, starts, strict=False))
    return _joined((starts[-1], parts[0].shape[1]), *moved)


def _joined(shape: tuple[int, int], *parts: Shelves) -> Shelves:
    columns = zip(
        *((part.readers.astype(np.int64), part.books, part.states, part.ratings) for part in parts), strict=True
    )
    return Shelves.from_entries(shape, *map(np.concatenate, columns))
