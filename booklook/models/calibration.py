"""Turn any model's scores into a chance of love, and a chance into a rating."""

from dataclasses import dataclass

import numpy as np

from booklook.shelves import HATE, LOVE, Shelves
from booklook_loaders.scale import Scale

LEAST_SLOPE = 0.01  # per standard deviation: a sample too small to show the model's skill must not reverse its order


@dataclass(frozen=True)
class Prediction:
    rating: np.ndarray
    love: np.ndarray


@dataclass(frozen=True)
class Calibration:
    slope: float
    intercept: float
    mean_love: float
    mean_hate: float

    @classmethod
    def learn(cls, scores: np.ndarray, sample: Shelves, scale: Scale) -> Calibration:
        """Platt scaling, from the scores of the entries of `sample`."""
        centre, spread = scores.mean(), scores.std()
        if spread < 1e-6:  # the scores say nothing, and a score unlike them must not be read as certainty
            spread = 1
        # One imagined love and one hate keep the fit finite when the sample has only one kind.
        standard = np.append((scores - centre) / spread, [0, 0])
        standard_slope, height = _logistic_fit(standard, np.append(sample.opinions == LOVE, [True, False]))
        slope = max(standard_slope, LEAST_SLOPE) / spread

        def mean_rating(opinion: int, bound: float) -> float:
            ratings = sample.ratings[(sample.opinions == opinion) & ~np.isnan(sample.ratings)]
            return float(np.append(ratings, (scale.love_above + bound) / 2).mean())

        intercept = height - slope * centre
        return cls(float(slope), float(intercept), mean_rating(LOVE, scale.top), mean_rating(HATE, scale.low))

    def love(self, scores: np.ndarray) -> np.ndarray:
        return logistic(self.slope * scores + self.intercept)

    def rating(self, love: np.ndarray) -> np.ndarray:
        return love * self.mean_love + (1 - love) * self.mean_hate


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2  # which cannot overflow


def _logistic_fit(scores: np.ndarray, loved: np.ndarray) -> tuple[float, float]:
    from sklearn.linear_model import LogisticRegression  # slow to import, and answering does not need it

    curve = LogisticRegression(solver="newton-cholesky").fit(scores[:, None], loved)
    return curve.coef_.item(), curve.intercept_.item()
