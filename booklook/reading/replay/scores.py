"""The behaviour model's AUC for interest, beside those of a dwell-time threshold and a logistic regression."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

MOST_FOLDS = 30
METHODS = {"auc": "behaviour model", "auc_dwell": "dwell-time threshold", "auc_logistic": "logistic regression"}

Figures = dict[str, float | None]


def held_out(readers: pd.Series) -> Iterator[np.ndarray]:
    """Marks the visits of one reader at a time, or of a few if there are very many."""
    folds = readers.factorize(sort=True)[0] % MOST_FOLDS
    return (folds == fold for fold in np.unique(folds))


def logistic_scores(visits: pd.DataFrame, features: np.ndarray) -> np.ndarray:
    """Each reader's come from a fit to the others, and are NaN if those do not have both answers."""
    scores = np.full(len(visits), np.nan)
    for tested in held_out(visits["reader"]):
        if visits["liked"][~tested].nunique() == 2:
            # Balanced, or leaving out an easily pleased reader would lower the very scores that should be high.
            regression = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
            regression.fit(features[~tested], visits["liked"][~tested])
            scores[tested] = regression.decision_function(features[tested])
    return scores


def summarise(visits: pd.DataFrame) -> Figures:
    """`visits` has `reader`, `liked`, and a column of scores under each key of `METHODS`."""
    figures: Figures = {"readers": visits["reader"].nunique(), "visits": len(visits)}
    for key in METHODS:
        is_scored = visits[key].notna().all() and visits["liked"].nunique() == 2
        figures[key] = float(roc_auc_score(visits["liked"], visits[key])) if is_scored else None
        figures[f"{key}_per_reader"] = auc_per_reader(visits, visits[key]) if is_scored else None
    return figures


def auc_per_reader(visits: pd.DataFrame, scores: pd.Series) -> float | None:
    """The mean over the readers who gave both answers, from the ranks of the visits that they liked."""
    readers, liked = visits["reader"], visits["liked"]
    likes, others, ranks = (
        values.groupby(readers).sum() for values in (liked, ~liked, scores.groupby(readers).rank() * liked)
    )
    aucs = ((ranks - likes * (likes + 1) / 2) / (likes * others))[likes * others > 0]
    return float(aucs.mean()) if len(aucs) else None
