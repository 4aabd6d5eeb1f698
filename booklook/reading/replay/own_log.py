"""Replay a library's own visits as they were learnt from. Explicit feedback is the truth to be predicted."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from booklook.errors import BookLookError
from booklook.progress import progress
from booklook.reading.events import Event, reading_time
from booklook.reading.feeds.records import Visit
from booklook.reading.learner import Learner
from booklook.reading.replay.scores import Figures, logistic_scores, summarise

FILTERS = {"f1": "adjusted filter", "f1_plain": "plain Naive Bayes", "f1_always": "always interested"}


def evaluate_own_log(log: list[Visit]) -> Figures:
    """`log` is oldest first. Every reader starts from the built-in population, which has seen none of them."""
    answered = pd.DataFrame(_replay(log))
    if answered.empty:
        raise BookLookError(
            "No reader has given feedback on an item yet, so there is nothing to check against. "
            "Give some in `booklook serve`, or name a log file."
        )
    recorded = answered.dropna(subset="auc")
    counts = np.array(recorded["counts"].tolist()).reshape(-1, len(Event))
    logistic = logistic_scores(recorded, np.column_stack([counts, np.log1p(recorded["auc_dwell"])]))
    f1s = {key: float(f1_score(answered["liked"], answered[key], zero_division=0)) for key in FILTERS}
    return summarise(recorded.assign(auc_logistic=logistic)) | {"answers": len(answered)} | f1s


def _replay(log: list[Visit]) -> Iterator[dict[str, Any]]:
    reader_of = attrgetter("reader")
    with progress("Replaying visits", len(log), quiet=not log) as advance:
        for _, visits in groupby(sorted(log, key=reader_of), reader_of):
            learner = Learner()
            for visit in visits:
                if visit.feedback is not None:
                    yield _predictions(learner, visit)
                learner.learn(visit.tokens, visit.events, visit.feedback)
                advance(1)


def _predictions(learner: Learner, visit: Visit) -> dict[str, Any]:
    [log_odds] = learner.scores([visit.tokens])
    return {
        "reader": visit.reader,
        "liked": visit.feedback,
        "counts": np.bincount(visit.events, minlength=len(Event)),
        "auc": learner.behaviour.interest(visit.events) if visit.events else np.nan,
        "auc_dwell": visit.seconds / reading_time(visit.words),
        "f1": log_odds > 0,
        "f1_plain": log_odds > learner.filter.log_factor,
        "f1_always": True,
    }
