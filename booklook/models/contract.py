"""What every model does."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import scipy.sparse as sp

from booklook.archive import Arrays
from booklook.errors import BookLookError
from booklook.features.squares import SquareCounter
from booklook.features.walk import SquareWalk
from booklook.models.calibration import Calibration, Prediction
from booklook.models.candidates import Shortlist, best_books, like_minded_candidates
from booklook.models.findings import Findings
from booklook.models.own_rating import score_without_own
from booklook.models.sampling import sample_opinions
from booklook.models.settings import Settings
from booklook.models.supplies import NO_SUPPLIES, Supplies
from booklook.numerics.bars import Bars
from booklook.snapshot import Pairs, Queries, Snapshot

CALIBRATION_PAIRS = 3000
SPARE_SHARE = 0.03
FEWEST_SPARE = 30
CANDIDATES = 200


class Model[SettingsType: Settings](ABC):
    """A subclass scores pairs. It may also learn parameters, and offer its own shortlist."""

    name: ClassVar[str]
    settings_type: ClassVar[type[Settings]]
    scores_are_ratings: ClassVar[bool] = False
    memorises: ClassVar[bool] = False  # so that only ratings which it has not seen can calibrate it
    default_counter: ClassVar[str | None] = None  # of a model that counts squares
    learns_from_a_sample: ClassVar[bool] = False  # so that more ratings would not teach it more
    needs_source: ClassVar[bool] = False  # in its supplies, for training
    caution: float | None = None  # of a model that can trade hits for safety
    findings = Findings()  # of its latest training; they are not stored

    def __init__(
        self, settings: SettingsType, counter: SquareCounter | None = None, supplies: Supplies = NO_SUPPLIES
    ) -> None:
        self.settings, self.counter, self.supplies = settings, counter, supplies

    @property
    def square_counter(self) -> SquareCounter:
        if self.counter is None:
            raise ValueError("expected a SquareCounter, got None")
        return self.counter

    def fit(self, snapshot: Snapshot) -> Self:
        if not snapshot.shelves.signs.any():
            raise BookLookError(
                "The library has no ratings to learn from. Load some, or add them with `booklook rate`."
            )
        self.calibration = self._learn_and_calibrate(snapshot)
        return self

    def learn(self, snapshot: Snapshot) -> Self:
        """Fit without calibrating, which is enough for a model that feeds another."""
        self.snapshot = snapshot
        return self.take_up(snapshot, self._learn())

    def take_up(self, snapshot: Snapshot, parameters: Arrays) -> Self:
        self.snapshot, self.parameters = snapshot, parameters
        vars(self).pop("_walk", None)  # it was of another Snapshot
        self._prepare()
        return self

    def extend(self, snapshot: Snapshot) -> Self:
        """After a fit on part of a Snapshot's ratings, take in the rest."""
        return self.fit(snapshot)

    def restore(self, snapshot: Snapshot, parameters: Arrays, calibration: Calibration) -> Self:
        """Take up what an earlier `fit` learned, on a Snapshot that may have other readers and books."""
        self.calibration = calibration
        return self.take_up(snapshot, parameters)

    def with_caution(self, caution: float) -> Self:
        """The same model, trading hits for safety by this much."""
        raise BookLookError(f"Only the hybrid has a caution, and this is {self.name}. Leave it out.")

    def predict(self, queries: Queries, pairs: Pairs) -> Prediction:
        """A rating and a chance of love for each pair, whatever the pair's own rating is."""
        scores = self._score(queries, pairs) if len(pairs) else np.zeros(0)
        love = self.calibration.love(scores)
        rating = scores if self.scores_are_ratings else self.calibration.rating(love)
        return Prediction(rating.clip(self.snapshot.scale.low, self.snapshot.scale.top), love)

    def shortlist(self, queries: Queries, barred: Bars, size: int) -> Shortlist:
        """For each query, at least `size` books outside its row of `barred`, if there are that many, best first."""
        pairs = like_minded_candidates(self.snapshot, self._walk, queries, barred, max(size, CANDIDATES)).pairs
        prediction = self.predict(queries, pairs)
        return Shortlist.ordered(pairs, prediction.rating if self.scores_are_ratings else prediction.love)

    def _learn_and_calibrate(self, snapshot: Snapshot) -> Calibration:
        shelves = snapshot.shelves
        spare = min(CALIBRATION_PAIRS, int(SPARE_SHARE * np.count_nonzero(shelves.signs)))
        hides = self.memorises and spare >= FEWEST_SPARE
        chosen = sample_opinions(shelves, spare if hides else CALIBRATION_PAIRS, self.settings.seed, "calibrate")
        self.learn(snapshot.with_shelves(shelves.only(~chosen)) if hides else snapshot)
        sample = shelves.only(chosen)
        scores = self._score(*self.snapshot.ask_about(sample))
        if hides:
            self.take_up(snapshot, self.parameters)
        return Calibration.learn(scores, sample, snapshot.scale)

    @cached_property
    def _walk(self) -> SquareWalk:
        return SquareWalk(self.snapshot)

    def _learn(self) -> Arrays:
        """The parameters to store. They must hold no reader's id or history."""
        return {}

    @abstractmethod
    def _prepare(self) -> None:
        """Derive from the Snapshot and the parameters whatever scoring needs."""

    @abstractmethod
    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """Higher for a likelier love. The pair's own rating must not count."""


class ScoringModel[SettingsType: Settings](Model[SettingsType]):
    """A model that can search the whole catalogue by its own score."""

    def shortlist(self, queries: Queries, barred: Bars, size: int) -> Shortlist:
        return best_books(self.snapshot, self.best(queries, barred, size), barred, size)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        scores = score_without_own(self.score_unshelved, queries, pairs).astype(float)
        return np.sign(scores) * np.sqrt(np.abs(scores))  # a few huge scores would flatten the calibration

    @abstractmethod
    def score_unshelved(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """The score of pairs that are not on their readers' shelves."""

    @abstractmethod
    def best(self, queries: Queries, barred: Bars, size: int) -> sp.csr_array:
        """Queries by books: up to `size` positive scores outside `barred`, the highest first."""
