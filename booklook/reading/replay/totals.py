"""Replay a file that has totals for each visit. No answer of a reader's plays any part in their own predictions."""

import numpy as np
import pandas as pd

from booklook.errors import BookLookError
from booklook.progress import progress
from booklook.reading.behaviour import BehaviourModel, Population
from booklook.reading.replay.scores import held_out, logistic_scores
from booklook.reading.replay.signals import UNTIMED_MS, as_events, choose_signals, fit_population, levels_of
from booklook_loaders.visit_log import TOTALS


def replay_totals(visits: pd.DataFrame) -> pd.DataFrame:
    """The visits of `read_visit_log`, with the scores that `summarise` takes."""
    if visits["reader"].nunique() < 2 or visits["liked"].nunique() < 2:
        raise BookLookError(
            "Holding readers out needs two or more, and a user_like both under 4 and from 4 up. Give a longer log."
        )
    interests = pd.Series(np.nan, visits.index)
    with progress("Replaying visits", len(visits)) as advance:
        for tested in held_out(visits["reader"]):
            levels = levels_of(visits, ~tested)
            levels = levels[choose_signals(levels[~tested], visits[~tested])]
            population = fit_population(levels[~tested], visits[~tested])
            for _, own in as_events(levels[tested]).groupby(visits["reader"]):
                interests[own.index] = _replay(population, own.to_numpy().tolist())
                advance(len(own))
    features = np.column_stack([np.log1p(visits[list(TOTALS.values())]), visits["dwell_ms"] <= UNTIMED_MS])
    return visits.assign(auc=interests, auc_dwell=visits["dwell_ms"], auc_logistic=logistic_scores(visits, features))


def _replay(population: Population, visits: list[list[int]]) -> list[float]:
    model, interests = BehaviourModel.starting_from(population), []
    for events in visits:
        interests.append(model.interest(events))
        model.learn(events, interests[-1])
    return interests
