"""One model's answers to a hold-out, and their scores."""

from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from booklook.batches import predict_all, rank_all
from booklook.evaluation.hold_out import HoldOut
from booklook.evaluation.list_scores import LIST_LENGTH, ListScores
from booklook.evaluation.rating_scores import RatingScores
from booklook.models.calibration import Prediction
from booklook.models.contract import Model


@dataclass(frozen=True)
class Trial:
    ratings: RatingScores
    lists: ListScores | None = None  # the constant answer makes none
    seconds: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, model: Model[Any], hold_out: HoldOut, train_seconds: float) -> Trial:
        began = perf_counter()
        lists = make_lists(model, hold_out)
        listed = perf_counter()
        prediction = predict_all(model, hold_out.queries, hold_out.pairs)
        seconds = {
            "train_seconds": train_seconds,
            "list_seconds": listed - began,
            "predict_seconds": perf_counter() - listed,
        }
        return cls(RatingScores(hold_out, prediction), ListScores(hold_out, lists), seconds)

    @classmethod
    def of_constant_answer(cls, hold_out: HoldOut) -> Trial:
        """The training ratings' mean and their share of loves, for every pair."""
        shelves, size = hold_out.training.shelves, len(hold_out.pairs)
        rated = ~np.isnan(shelves.ratings)
        rating, love = shelves.ratings[rated].mean(dtype=float), np.mean(shelves.signs[rated] > 0)
        return cls(RatingScores(hold_out, Prediction(np.full(size, rating), np.full(size, love))))

    def measure(self, weights: np.ndarray) -> dict[str, float]:
        """The metrics that are averages over readers or their ratings."""
        return (self.lists.measure(weights) if self.lists else {}) | self.ratings.measure(weights)

    def totals(self) -> dict[str, float]:
        """The metrics of the whole run, which resampling readers would only distort."""
        return ({"coverage": self.lists.coverage()} if self.lists else {}) | self.seconds


def make_lists(model: Model[Any], hold_out: HoldOut) -> pd.DataFrame:
    """Without variety, which would blur the model's own order. `query` is a place in the hold-out's queries."""
    lists = rank_all(model, hold_out.queries[hold_out.asked], LIST_LENGTH, variety=False)
    return lists.assign(query=hold_out.asked[lists["query"]])
