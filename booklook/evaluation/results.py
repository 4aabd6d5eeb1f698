"""What an evaluation finds."""

import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

LIST_METRICS = ("ndcg@10", "recall@20", "hated@10", "coverage")
RATING_METRICS = ("rmse", "mae", "auc", "ece", "hate_recall")
TIMES = ("train_seconds", "list_seconds", "predict_seconds")
LOWER_IS_BETTER = ("hated@10", "rmse", "mae", "ece", *TIMES)


@dataclass(frozen=True)
class Results:
    setup: dict[str, Any]  # the split, its sizes, and each model's settings and caution
    scores: pd.DataFrame  # model, metric, value, low, high
    differences: pd.DataFrame  # the same columns, for each variant less its full model
    by_history: pd.DataFrame  # model, history, readers, asked, and a column to a metric
    calibration: pd.DataFrame  # model, chance, loved, ratings
    cautions: pd.DataFrame  # model, caution, and a column to a metric of lists
    configurations: pd.DataFrame  # configuration, share, loved, ratings
    findings: pd.DataFrame  # model, finding, value: what each model says of its own training
    grids: pd.DataFrame  # model, title, ratings, row_labels, column_labels: the small tables that it learned

    @property
    def summary(self) -> pd.DataFrame:
        """Models by metrics, without the intervals."""
        table = self.scores.pivot(index="model", columns="metric", values="value")
        return table.reindex(index=self.scores["model"].unique(), columns=[*LIST_METRICS, *RATING_METRICS, *TIMES])

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON: each table is a list of rows, with None for what the data cannot say."""
        return {
            name: json.loads(part.to_json(orient="records")) if isinstance(part, pd.DataFrame) else part
            for name, part in vars(self).items()
        }
