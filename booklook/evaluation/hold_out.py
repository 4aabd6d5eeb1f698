"""One examination for every model: what it may learn from, what it is asked, and the true answers."""

from dataclasses import dataclass, replace

import numpy as np

from booklook.errors import BookLookError
from booklook.evaluation.splits import Split
from booklook.shelves import LOVE, Shelves
from booklook.snapshot import Pairs, Queries, Snapshot
from booklook_loaders.catalogue import Catalogue

MOST_READERS_ASKED = 4000
SHORTEST_HISTORY_ASKED = 5


@dataclass(frozen=True)
class HoldOut:
    training: Snapshot
    queries: Queries  # each reader who has a held-out rating, with their training history
    pairs: Pairs  # the held-out ratings, without their values
    ratings: np.ndarray  # by pair
    loved: np.ndarray  # by pair
    asked: np.ndarray  # the places in `queries` of the readers who are asked for a list
    passed_over: int = 0  # held-out ratings by readers who have nothing left in training

    @classmethod
    def of(cls, catalogue: Catalogue, split: Split) -> HoldOut:
        seen, hidden = split.divide(catalogue.ratings)
        assert catalogue.scale, "a catalogue with ratings has a scale"
        training = Snapshot.from_catalogue(replace(catalogue, ratings=seen), catalogue.scale)
        history_lengths = np.diff(training.shelves.starts)
        answers = Shelves.from_table(hidden, training.community.ids, training.books["book"])
        answers = answers.only(history_lengths[answers.readers] > 0)
        if not len(answers) or seen["rating"].isna().all():
            raise BookLookError(
                "No reader has ratings on both sides of this split, so there is nothing to test. "
                "Load more ratings, or choose another split."
            )
        queries, pairs = training.ask_about(answers)
        loved = answers.opinions == LOVE

        lovers = np.unique(pairs.queries[loved])
        askable = lovers[history_lengths[queries.askers[lovers]] >= SHORTEST_HISTORY_ASKED]
        asked = np.random.default_rng([split.seed, *b"ask"]).permutation(askable)[:MOST_READERS_ASKED]
        ratings = answers.ratings.astype(float)
        return cls(training, queries, pairs, ratings, loved, np.sort(asked), len(hidden) - len(answers))

    @property
    def history_lengths(self) -> np.ndarray:
        """How many books each of `queries` has on their training shelves."""
        return np.diff(self.training.shelves.starts)[self.queries.askers]
