"""Judge clusterings of the target on ratings that were kept from them."""

from dataclasses import dataclass, replace

import numpy as np

from booklook.models.bias import Bias, BiasSettings
from booklook.models.transfer.codebook import Clustering
from booklook.models.transfer.domain import Domain, Rated, Unit, draw
from booklook.snapshot import Snapshot

VALIDATION_SHARE = 0.15


@dataclass(frozen=True)
class Attempt:
    clustering: Clustering
    mix: float  # the codebook's part in a rating; the rest is the biases'
    squared_errors: np.ndarray

    @property
    def error(self) -> float:
        return float(np.sqrt(self.squared_errors.mean()))

    def beats(self, other: Attempt) -> bool:
        """By more than the standard error of their difference."""
        gains = other.squared_errors - self.squared_errors
        return bool(gains.mean() > gains.std() / np.sqrt(len(gains)))


class Validation:
    def __init__(self, snapshot: Snapshot, rated: Rated, settings: BiasSettings) -> None:
        shelves = snapshot.shelves.rated()
        hidden = draw(len(shelves), VALIDATION_SHARE, settings.seed)
        self.unit = Unit.of(shelves.ratings)
        self.seen = snapshot.with_shelves(shelves.only(~hidden))
        self.rated, self._answers = replace(rated, shelves=rated.shelves.only(~hidden)), rated.shelves.only(hidden)
        self.domain = Domain.of(self.rated.shelves, self.unit)
        self._baseline = Bias(settings).learn(self.seen).baseline(*self.seen.ask_about(shelves.only(hidden)))

    def judge(self, clustering: Clustering) -> Attempt:
        """At the mix with the biases that does best."""
        answers = self._answers
        missed = answers.ratings - self._baseline
        offered = self.unit.ratings(clustering.predict(answers.readers, answers.books)) - self._baseline
        mix = float(np.clip(offered @ missed / (offered @ offered + 1e-9), 0, 1))
        return Attempt(clustering, mix, (missed - mix * offered) ** 2)
