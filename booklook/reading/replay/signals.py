"""A visit's totals as events, and a population's model of them. Everything is fitted to the readers who are given."""

import numpy as np
import pandas as pd

from booklook.reading.behaviour import Habits, Population
from booklook.reading.replay.scores import auc_per_reader

# A visit gives one event for each signal: its level between these edges.
EDGES = {
    "moves_down": np.array([1]),
    "mouse_share": 2.0 ** np.arange(-8, 0),
    "dwell_ms": 1000 * 2 ** np.arange(1, 9, 0.5),
}
CHOICES = (["dwell_ms"], ["moves_down", "dwell_ms"], ["mouse_share", "dwell_ms"], list(EDGES))
EVEN_OPENINGS = np.full((2, 2), 0.5)  # how interest runs from visit to visit is left to each reader's own counts
POPULATIONS_WEIGHT = 200.0
UNTIMED_MS = 1000  # nobody judges a page so soon, so the clock must have missed the visit


def levels_of(visits: pd.DataFrame, known: np.ndarray) -> pd.DataFrame:
    """An untimed visit counts as a typical one of those that are `known`."""
    dwell = visits["dwell_ms"].where(visits["dwell_ms"] > UNTIMED_MS)
    signals = pd.DataFrame(
        {
            "moves_down": visits["scrolls"] + visits["arrows_down"] + visits["pages_down"],
            "mouse_share": visits["mouse_ms"] / dwell,
            "dwell_ms": dwell,
        }
    )
    return signals.fillna(signals[known].median()).apply(lambda signal: np.digitize(signal, EDGES[signal.name]))


def as_events(levels: pd.DataFrame) -> pd.DataFrame:
    return levels + np.cumsum([0, *(len(EDGES[name]) + 1 for name in levels)])[:-1]


def choose_signals(levels: pd.DataFrame, visits: pd.DataFrame) -> list[str]:
    """Those that order each reader's visits best. A signal that repeats another would be counted twice, and lose."""
    evidence = levels * _tilts(levels, visits)
    return max(CHOICES, key=lambda names: auc_per_reader(visits, evidence[names].sum(axis=1)) or 0)


def fit_population(levels: pd.DataFrame, visits: pd.DataFrame) -> Population:
    emissions = []
    for name, tilt in _tilts(levels, visits).items():
        counts = np.bincount(levels[name], minlength=len(EDGES[name]) + 1) + 1
        tilted = counts * np.exp(np.outer([-tilt / 2, tilt / 2], np.arange(len(counts))))
        emissions.append(tilted / tilted.sum(axis=1, keepdims=True))
    return Population(Habits(EVEN_OPENINGS, np.hstack(emissions) / len(emissions)), POPULATIONS_WEIGHT)


def _tilts(levels: pd.DataFrame, visits: pd.DataFrame) -> pd.Series:
    """The log odds of interest that each further level is worth, from how far interest shifts it within one reader.

    Plain counts would mostly learn which readers are slow and which are easily pleased.
    """
    liked = visits["liked"] - visits["liked"].groupby(visits["reader"]).transform("mean")
    spreads = (liked @ liked) * levels.var(ddof=0)
    return ((liked @ levels) / spreads.where(spreads > 0)).fillna(0)
