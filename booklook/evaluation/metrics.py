"""How well chances of love tell loves from hates."""

import numpy as np
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

type Metrics = dict[str, float | None]  # None where the data cannot say, as for the precision of an answer never given


def classification_metrics(loved: np.ndarray, chances: np.ndarray) -> Metrics:
    """A chance of a half or more is the answer "love"."""
    answers = chances >= 0.5
    precision, recall, *_ = precision_recall_fscore_support(
        loved, answers, labels=[True, False], average=None, zero_division=np.nan
    )
    metrics = {
        "accuracy": np.mean(answers == loved),
        "auc": roc_auc_score(loved, chances) if 0 < loved.mean() < 1 else np.nan,
        "love_precision": precision[0],
        "love_recall": recall[0],
        "hate_precision": precision[1],
        "hate_recall": recall[1],
    }
    return {name: None if np.isnan(value) else float(value) for name, value in metrics.items()}
