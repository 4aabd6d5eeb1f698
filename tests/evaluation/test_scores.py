import importlib.util
import sys
from math import log2, nan
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from booklook.batches import predict_all
from booklook.evaluation.contenders import Contender
from booklook.evaluation.hold_out import HoldOut
from booklook.evaluation.list_scores import ListScores
from booklook.evaluation.rating_scores import RatingScores
from booklook.evaluation.splits import Split
from booklook.evaluation.trial import Trial, make_lists
from booklook.evaluation.weights import bootstrap, with_intervals
from booklook.invented import invent_library
from booklook.models.calibration import Prediction
from booklook.snapshot import Pairs

YARDSTICK = Path(__file__).parents[3] / "shared/yardstick/yardstick.py"


def answers(*rows, asked=()):
    """A hold-out of (query, book, stars), in a catalogue of 100 books."""
    queries, books, stars = map(np.array, zip(*rows, strict=True))
    training = SimpleNamespace(books=range(100))
    return HoldOut(training, range(queries.max() + 1), Pairs(queries, books), stars, stars > 3.5, np.array(asked, int))


def test_lists_are_scored_as_worked_by_hand():
    hold_out = answers(
        *[(0, 0, 5), (0, 1, 1), (0, 2, 4), (0, 3, 5), (0, 4, 2)],
        (1, 0, 1),  # not asked
        (2, 0, 5),  # asked, and given no list
        *[(3, book, 5) for book in range(12)],
        asked=[0, 2, 3],
    )
    first = [(0, 1, 1), (0, 2, 50), (0, 3, 0), (0, 11, 2), (0, 12, 4), (0, 21, 3)]
    lists = pd.DataFrame(first + [(3, n + 1, n) for n in range(10)], columns=["query", "rank", "book"])
    scores = ListScores(hold_out, lists)
    first_ndcg = (1 / log2(4)) / (1 + 1 / log2(3) + 1 / log2(4))
    assert scores.measure(np.ones(4)) == pytest.approx(
        {"ndcg@10": (first_ndcg + 0 + 1) / 3, "recall@20": (2 / 3 + 0 + 10 / 12) / 3, "hated@10": 1 / 12}
    )
    assert scores.coverage() == 0.11
    only_unlisted = {"ndcg@10": 0, "recall@20": 0, "hated@10": nan}
    assert scores.measure(np.array([0, 1, 1, 0])) == pytest.approx(only_unlisted, nan_ok=True)


def test_predictions_are_scored_as_worked_by_hand():
    hold_out = answers((0, 0, 5), (0, 1, 1), (1, 0, 4), (1, 1, 2), (1, 2, 3))
    scores = RatingScores(hold_out, Prediction(np.array([4, 3, 4, 2, 5]), np.array([1, 0.25, 0.5, 0.5, 0.92])))
    assert scores.measure(np.ones(2)) == pytest.approx(
        {"rmse": (9 / 5) ** 0.5, "mae": 1, "auc": (3 + 1.5) / 6, "ece": (0.25 + 0 + 0.92) / 5, "hate_recall": 1 / 3}
    )
    assert scores.calibration().to_numpy() == pytest.approx(np.array([[0.25, 0, 1], [0.5, 0.5, 2], [0.96, 0.5, 2]]))


def test_a_reader_drawn_twice_counts_twice_in_the_auc():
    random = np.random.default_rng(0)
    hold_out = answers(*((n % 20, n, random.integers(1, 6)) for n in range(300)))
    chances, weights = random.random(300).round(1), random.integers(0, 4, 20)
    auc = RatingScores(hold_out, Prediction(chances, chances)).measure(weights)["auc"]
    assert auc == pytest.approx(roc_auc_score(hold_out.loved, chances, sample_weight=weights[hold_out.pairs.queries]))


def test_an_interval_is_as_wide_as_readers_make_it_however_often_each_repeats_themselves():
    errors = np.random.default_rng(0).uniform(0, 2, 400)
    hold_out = answers(*((reader, book, 3) for reader in range(400) for book in range(9)))
    scores = RatingScores(hold_out, Prediction(3 + errors.repeat(9), np.zeros(3600)))
    table = with_intervals(pd.Series(scores.measure(np.ones(400))), bootstrap(scores.measure, 400, seed=0))
    mae = table.set_index("metric").loc["mae"]
    assert mae["value"] == pytest.approx(errors.mean())
    margins = [mae["value"] - mae["low"], mae["high"] - mae["value"]]
    assert margins == pytest.approx([1.96 * errors.std() / 400**0.5] * 2, rel=0.15)


@pytest.mark.skipif(not YARDSTICK.exists(), reason="the independent scorer is not beside the repository")
def test_an_independent_scorer_gives_the_same_figures(tmp_path, monkeypatch):
    spec = importlib.util.spec_from_file_location("yardstick", YARDSTICK)
    yardstick = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "yardstick", yardstick)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    spec.loader.exec_module(yardstick)

    hold_out = HoldOut.of(invent_library(), Split(seed=3))
    model, shelves = Contender.named("ease", {}).fit(hold_out.training), hold_out.training.shelves
    asked = pd.DataFrame({"reader": hold_out.pairs.queries, "book": hold_out.pairs.books})
    (tmp_path / "train").mkdir()
    asked.assign(rating=hold_out.ratings, love=hold_out.loved).to_csv(tmp_path / "answers.csv")
    pd.DataFrame({"reader": hold_out.asked}).to_csv(tmp_path / "readers.csv")
    histories = hold_out.queries.histories
    pd.DataFrame({"reader": histories.readers, "book": histories.books}).to_csv(tmp_path / "train/ratings.csv")
    lists = make_lists(model, hold_out).rename(columns={"query": "reader"}).astype({"reader": str, "book": str})
    predictions = asked.astype(str).assign(**vars(predict_all(model, hold_out.queries, hold_out.pairs)))
    theirs = yardstick.score_lists(tmp_path, lists) | yardstick.score_predictions(tmp_path, predictions)

    trial = Trial.of(model, hold_out, train_seconds=0)
    ours = trial.measure(np.ones(len(hold_out.queries)))
    for metric in ("ndcg@10", "recall@20", "hated@10", "rmse", "mae", "auc"):
        assert ours[metric] == pytest.approx(theirs[metric])
    assert trial.totals()["coverage"] == pytest.approx(theirs["books@10"] / shelves.shape[1])
    assert theirs["already_read"] == 0
