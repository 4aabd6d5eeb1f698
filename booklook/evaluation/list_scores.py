"""How good lists are. Only a held-out book that its reader loved is a hit."""

import numpy as np
import pandas as pd

from booklook.evaluation.hold_out import HoldOut
from booklook.evaluation.weights import ratio

LIST_LENGTH = 20
FIRST_PAGE = 10


class ListScores:
    def __init__(self, hold_out: HoldOut, lists: pd.DataFrame) -> None:
        """`lists` has the columns `query`, `rank` and `book`. A reader who was asked and has no list scores zero."""
        self._asked, self._book_count = hold_out.asked, len(hold_out.training.books)
        self._first_pages = lists[lists["rank"] <= FIRST_PAGE]

        def by_reader(rows: pd.DataFrame, values: pd.Series | None = None) -> np.ndarray:
            return np.bincount(rows["query"], values, len(hold_out.queries))[self._asked]

        answers = pd.DataFrame({"query": hold_out.pairs.queries, "book": hold_out.pairs.books, "loved": hold_out.loved})
        loves = by_reader(answers[answers["loved"]])
        judged = lists[lists["rank"] <= LIST_LENGTH].merge(answers)
        early = judged[judged["rank"] <= FIRST_PAGE]
        ideal_gains = np.cumsum(1 / np.log2(np.arange(FIRST_PAGE) + 2))[np.minimum(loves, FIRST_PAGE) - 1]
        self._ndcg = by_reader(early, early["loved"] / np.log2(early["rank"] + 1)) / ideal_gains
        self._recall = by_reader(judged[judged["loved"]]) / loves
        self._judged, self._hated = by_reader(early), by_reader(early[~early["loved"]])

    def measure(self, weights: np.ndarray) -> dict[str, float]:
        weights = weights[self._asked]
        return {
            "ndcg@10": ratio(weights @ self._ndcg, weights.sum()),
            "recall@20": ratio(weights @ self._recall, weights.sum()),
            "hated@10": ratio(weights @ self._hated, weights @ self._judged),
        }

    def coverage(self) -> float:
        """The share of the catalogue that is in somebody's top ten."""
        return self._first_pages["book"].nunique() / self._book_count if len(self._asked) else np.nan
