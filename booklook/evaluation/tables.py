"""Results as tables of text, the same in the terminal and in the report."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from booklook.evaluation.contenders import HYBRID
from booklook.evaluation.results import LIST_METRICS, LOWER_IS_BETTER, RATING_METRICS, TIMES, Results
from booklook.evaluation.weights import CONFIDENCE
from booklook_loaders.report import counted

HEADINGS = {
    "ndcg@10": "NDCG@10",
    "rmse": "RMSE",
    "mae": "MAE",
    "auc": "AUC",
    "ece": "ECE",
    "hate_recall": "hate recall",
    "train_seconds": "train",
    "list_seconds": "list",
    "predict_seconds": "predict",
}
COMPARED = ("ndcg@10", "recall@20", "hated@10", "rmse", "auc")
BROKEN_DOWN = ("ndcg@10", "hated@10", "rmse")


@dataclass(frozen=True)
class Cell:
    figure: str
    interval: str = ""
    stands_out: bool = False  # the best of its column, or a difference whose interval leaves out zero


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: dict[str, list[Cell]]  # by model


def describe(results: Results) -> str:
    setup = results.setup
    sentences = [
        f"The {setup['split']} split with seed {setup['seed']} holds out {setup['held_out_ratings']:,} ratings by "
        f"{counted(setup['readers_tested'], 'reader')}, and asks for {counted(setup['readers_asked'], 'list')}."
    ]
    if given := setup["given"]:
        sentences.append(f"Each of those readers keeps {counted(given, 'rating')}.")
    if passed_over := setup["ratings_passed_over"]:
        sentences.append(f"It passes over {passed_over:,} more, whose readers have nothing left in training.")
    if (caution := setup["models"].get(HYBRID, {}).get("caution")) is not None:
        sentences.append(f"The hybrid's lists are made at the caution that it chose, {caution:g}.")
    return " ".join([*sentences, f"Intervals are {CONFIDENCE:.0%}, over readers."])


def tables(results: Results) -> dict[str, Table]:
    """By name. A table with nothing to say is left out."""
    made = {
        "lists": _scores("Lists", results.scores, LIST_METRICS),
        "ratings": _scores("Ratings and chances of love", results.scores, RATING_METRICS),
        "differences": _differences(results.differences),
        **{f"{metric} by history": _by_history(results.by_history, metric) for metric in BROKEN_DOWN},
        "findings": _findings(results.findings),
        "times": _scores("Seconds", results.scores, TIMES),
    }
    return {name: table for name, table in made.items() if table.rows}


def _scores(title: str, scores: pd.DataFrame, metrics: Sequence[str]) -> Table:
    rows: dict[str, list[Cell]] = {}
    scores = scores[scores["metric"].isin(metrics)].groupby("model").filter(lambda own: own["value"].notna().any())
    for metric in metrics:
        column, form = scores[scores["metric"] == metric], ".1f" if metric in TIMES else ".4f"
        best = _best(column["value"], metric) if metric not in TIMES else np.nan
        for row in column.itertuples():
            rows.setdefault(row.model, []).append(_cell(row.value, row.low, row.high, form, row.value == best))
    return Table(title, [HEADINGS.get(metric, metric) for metric in metrics], rows)


def _differences(differences: pd.DataFrame) -> Table:
    rows = {
        model: [
            _cell(row.value, row.low, row.high, "+.4f", row.low > 0 or row.high < 0)
            for row in own.set_index("metric").loc[list(COMPARED)].itertuples()
        ]
        for model, own in differences.groupby("model", sort=False)
    }
    return Table("Difference from the full hybrid", [HEADINGS.get(metric, metric) for metric in COMPARED], rows)


def _by_history(by_history: pd.DataFrame, metric: str) -> Table:
    known = by_history.dropna(subset=metric)
    bands = by_history.drop_duplicates("history").set_index("history")
    bands = bands[bands.index.isin(known["history"])]
    values = known.pivot(index="model", columns="history", values=metric)
    values = values.reindex(index=known["model"].unique(), columns=bands.index)
    rows = {
        model: [_cell(value, stands_out=value == _best(values[band], metric)) for band, value in own.items()]
        for model, own in values.iterrows()
    }
    readers = bands["asked" if metric in LIST_METRICS else "readers"]
    headings = [f"{band} ({count:,})" for band, count in readers.items()]
    return Table(f"{HEADINGS.get(metric, metric)} by books in the history (readers)", headings, rows)


def _findings(findings: pd.DataFrame) -> Table:
    values = findings.pivot_table("value", "model", "finding", sort=False)
    rows = {model: [_cell(round(value, 4), form="g") for value in own] for model, own in values.iterrows()}
    return Table("Found in training", [name.replace("_", " ") for name in values.columns], rows)


def _best(values: pd.Series, metric: str) -> float:
    return values.min() if metric in LOWER_IS_BETTER else values.max()


def _cell(value: float, low: float = np.nan, high: float = np.nan, form: str = ".4f", stands_out: bool = False) -> Cell:
    if np.isnan(value):
        return Cell("-")
    return Cell(f"{value:{form}}", "" if np.isnan(low) else f"[{low:{form}}, {high:{form}}]", stands_out)
