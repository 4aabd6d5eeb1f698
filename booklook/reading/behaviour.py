"""A hidden Markov model with the states "not interested" (0) and "interested" (1), over the events of visits.

A reader's visits form one chain: a visit opens in a state that depends on how the one before it went.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from hmmlearn.hmm import CategoricalHMM

STAY = 0.95  # the chance that the state lasts from one event of a visit to the next
UNDECIDED = 0.5


class Habits(NamedTuple):
    """Counts or chances, with a row for each state."""

    openings: np.ndarray  # of the state of the next visit
    emissions: np.ndarray  # of each event


class Population(NamedTuple):
    chances: Habits
    weight: float = 50.0  # how many of a reader's own counts the population's chances are worth
    most_own: float = 100.0  # a reader's counts are scaled down to this, so that the states keep their meanings


@dataclass
class BehaviourModel:
    population: Population
    own: Habits
    last_interest: float = UNDECIDED

    @classmethod
    def starting_from(cls, population: Population) -> BehaviourModel:
        return cls(population, Habits(*map(np.zeros_like, population.chances)))

    def interest(self, events: Sequence[int]) -> float:
        """The share of the visit that the reader is expected to have spent interested."""
        openings, emissions = map(self._blend, self.population.chances, self.own, strict=True)
        chain = CategoricalHMM(n_components=2, n_features=emissions.shape[1], implementation="scaling")
        chain.startprob_ = _states(self.last_interest) @ openings
        chain.transmat_ = np.array([[STAY, 1 - STAY], [1 - STAY, STAY]])
        chain.emissionprob_ = emissions
        return float(chain.predict_proba(np.array(events).reshape(-1, 1))[:, 1].mean())

    def learn(self, events: Sequence[int], interest: float) -> None:
        self._count(events, self.last_interest, interest, 1)
        self.last_interest = interest

    def unlearn(self, events: Sequence[int], interest_before: float, interest: float) -> None:
        self._count(events, interest_before, interest, -1)
        if self.last_interest == interest:
            self.last_interest = interest_before

    def _count(self, events: Sequence[int], interest_before: float, interest: float, times: int) -> None:
        openings, emissions = self.own
        openings += times * np.outer(_states(interest_before), _states(interest))
        emissions += times * np.outer(_states(interest), np.bincount(events, minlength=emissions.shape[1]))

    def _blend(self, chances: np.ndarray, own: np.ndarray) -> np.ndarray:
        excess = np.maximum(own.sum(axis=1, keepdims=True) / self.population.most_own, 1)
        counts = self.population.weight * chances + own / excess
        return counts / counts.sum(axis=1, keepdims=True)

    def to_data(self) -> dict[str, Any]:
        openings, emissions = self.own
        return {"openings": openings.tolist(), "emissions": emissions.tolist(), "last_interest": self.last_interest}

    @classmethod
    def from_data(cls, data: dict[str, Any], population: Population) -> BehaviourModel:
        return cls(population, Habits(np.array(data["openings"]), np.array(data["emissions"])), data["last_interest"])


def _states(interest: float) -> np.ndarray:
    return np.array([1 - interest, interest])
