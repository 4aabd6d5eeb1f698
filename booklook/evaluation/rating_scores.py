"""How good predicted ratings and chances of love are."""

import numpy as np
import pandas as pd

from booklook.evaluation.hold_out import HoldOut
from booklook.evaluation.weights import ratio
from booklook.models.calibration import Prediction

CALIBRATION_BINS = 10  # of equal width


class RatingScores:
    def __init__(self, hold_out: HoldOut, prediction: Prediction) -> None:
        # Sorted once, so that the AUC of each resample needs no sort of its own.
        order = np.argsort(prediction.love)
        self._readers, self._loved = hold_out.pairs.queries[order], hold_out.loved[order]
        self._chances, self._errors = prediction.love[order], np.abs(prediction.rating - hold_out.ratings)[order]
        self._tie_starts = np.unique(self._chances, return_index=True)[1]
        self._bins = np.minimum(self._chances * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)

    def measure(self, weights: np.ndarray) -> dict[str, float]:
        weights = weights[self._readers]
        total, loves = weights.sum(), weights * self._loved
        hates = weights - loves
        return {
            "rmse": ratio((weights * self._errors**2).sum(), total) ** 0.5,
            "mae": ratio((weights * self._errors).sum(), total),
            "auc": self._auc(loves, hates),
            "ece": ratio(np.abs(np.bincount(self._bins, weights * self._chances - loves)).sum(), total),
            "hate_recall": ratio(hates[self._chances < 0.5].sum(), hates.sum()),
        }

    def calibration(self) -> pd.DataFrame:
        """For each bin that has any: the mean `chance` promised, the share `loved`, and the number of `ratings`."""
        bins = pd.DataFrame({"chance": self._chances, "loved": self._loved}).groupby(self._bins)
        return bins.mean().assign(ratings=bins.size())

    def _auc(self, loves: np.ndarray, hates: np.ndarray) -> float:
        """How often a love is given a higher chance than a hate. A tie counts as half."""
        loves, hates = np.add.reduceat(loves, self._tie_starts), np.add.reduceat(hates, self._tie_starts)
        return ratio((loves * (hates.cumsum() - hates / 2)).sum(), loves.sum() * hates.sum())
