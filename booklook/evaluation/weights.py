"""Every metric is a function of how much each reader counts.

Ones give the figure itself, a mask gives a group's figure, and a resample's counts give a bootstrap draw.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

RESAMPLES = 400
CONFIDENCE = 0.95

type Measure = Callable[[np.ndarray], dict[str, float]]


def ratio(part: float, whole: float) -> float:
    """NaN where the data cannot say."""
    return float(part / whole) if whole else np.nan


def bootstrap(measure: Measure, readers: int, seed: int) -> pd.DataFrame:
    """Resamples by metrics. One seed draws the same readers for every model, so differences of draws are paired."""
    random = np.random.default_rng([seed, *b"bootstrap"])
    resamples = (np.bincount(random.integers(readers, size=readers), minlength=readers) for _ in range(RESAMPLES))
    return pd.DataFrame([measure(counts.astype(float)) for counts in resamples])


def with_intervals(values: pd.Series, draws: pd.DataFrame) -> pd.DataFrame:
    """Columns `metric`, `value`, `low` and `high`. A metric without draws has no interval."""
    tail = (1 - CONFIDENCE) / 2
    table = values.to_frame("value").assign(low=draws.quantile(tail), high=draws.quantile(1 - tail))
    return table.reset_index(names="metric")
