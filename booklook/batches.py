"""Lists and predictions for many readers, a batch at a time, so that memory stays bounded."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from booklook.errors import BookLookError
from booklook.lists.filters import NO_FILTERS, Filters
from booklook.lists.logged import LoggedQueries
from booklook.lists.ranker import Ranker, disappoints
from booklook.models.aspects import KnowsAspects
from booklook.models.calibration import Prediction
from booklook.models.contract import Model
from booklook.portions import answer_pairs, narrowed
from booklook.progress import progress
from booklook.snapshot import Pairs, Queries
from booklook.workers import THIS_MACHINE, Workers
from booklook_loaders.columns import is_among

READERS_AT_ONCE = 1000
PLACES_AT_ONCE = 50_000  # in all their lists, since each place takes several candidates
PAIRS_AT_ONCE = 20_000
DECIMALS = 6


def rank_all(
    model: Model[Any],
    queries: Queries,
    top: int,
    *,
    variety: bool = True,
    filters: Filters = NO_FILTERS,
    workers: Workers = THIS_MACHINE,
) -> pd.DataFrame:
    """Columns `query`, `rank`, `book` and `score`, with queries and books as row numbers."""
    _check_reach(model, workers)
    ranker, parts = Ranker(model, variety=variety, filters=filters), []
    at_once = min(READERS_AT_ONCE, 1 + PLACES_AT_ONCE // top)
    starts = range(0, max(len(queries), 1), at_once)
    batches = (_narrowed_with_logs(queries[start : start + at_once]) for start in starts)
    with progress("Making lists", len(queries), quiet=len(queries) < 2) as advance:
        for start, picks in zip(starts, workers.map(partial(Ranker.rank, top=top), ranker, batches), strict=True):
            parts.append(picks.assign(query=picks["query"] + start))
            advance(min(at_once, len(queries) - start))
    return pd.concat(parts, ignore_index=True)


def predict_all(model: Model[Any], queries: Queries, pairs: Pairs, workers: Workers = THIS_MACHINE) -> Prediction:
    _check_reach(model, workers)
    ratings, chances = np.zeros(len(pairs)), np.zeros(len(pairs))
    predict = type(model).predict
    for rows, prediction in answer_pairs("Predicting", predict, model, queries, pairs, PAIRS_AT_ONCE, workers):
        ratings[rows], chances[rows] = prediction.rating, prediction.love
    return Prediction(ratings, chances)


def lists_table(
    model: Model[Any],
    queries: Queries,
    top: int,
    *,
    variety: bool = True,
    filters: Filters = NO_FILTERS,
    workers: Workers = THIS_MACHINE,
) -> pd.DataFrame:
    """Columns `reader`, `rank`, `book`, `title` and `score`; from to-read piles, also `disappointment`."""
    picks = rank_all(model, queries, top, variety=variety, filters=filters, workers=workers)
    books = model.snapshot.books.iloc[picks["book"]].reset_index()
    lists = pd.DataFrame(
        {
            "reader": queries.ids[picks["query"]],
            "rank": picks["rank"],
            "book": books["book"],
            "title": books["title"],
            "score": picks["score"].round(DECIMALS),
        }
    )
    return lists.assign(disappointment=disappoints(picks["score"])) if filters.from_pile else lists


def predictions_table(asked: pd.DataFrame, prediction: Prediction) -> pd.DataFrame:
    """The `reader` and `book` of each row as given, with `rating` and `love`."""
    return asked[["reader", "book"]].assign(
        rating=prediction.rating.round(DECIMALS), love=prediction.love.round(DECIMALS)
    )


def _check_reach(model: Model[Any], workers: Workers) -> None:
    if workers.are_remote and isinstance(model, KnowsAspects):
        raise BookLookError(
            f"The model {model.name} reads reviews, which are not sent to a scheduler's workers. "
            "Leave the scheduler out, or choose another model."
        )


def _narrowed_with_logs(queries: Queries) -> Queries:
    """A reader with a log has several rows in the community, and keeps them all."""
    if not isinstance(queries, LoggedQueries):
        return narrowed(queries)
    rows = np.flatnonzero(is_among(queries.community.ids, queries.ids))
    narrow = narrowed(Queries(queries.community, rows, queries.snapshot_rows))
    askers, rated = (narrow.askers[rows.searchsorted(asking.askers)] for asking in (queries, queries.as_rated))
    rated_rows = np.arange(len(narrow.snapshot_rows))
    rated_rows[askers] = rated
    return LoggedQueries(narrow.community, askers, narrow.snapshot_rows, rated_rows)
