import json

import numpy as np
import pandas as pd
import pytest

from booklook.cli import run
from booklook.errors import BookLookError
from booklook.reading.events import Recording, events_of
from booklook.reading.feeds.records import Visit
from booklook.reading.replay.own_log import evaluate_own_log
from booklook.reading.replay.totals import replay_totals
from booklook.reading.tokens import tokenise
from booklook_loaders.visit_log import read_visit_log

FORBIDDEN = ["relevant", "novelty", "authority", "readability", "classes"]
SIZE = 120


@pytest.fixture
def log():
    """Interest shows a little in the time on the page, much in the scrolling, and fully in the forbidden columns."""
    random = np.random.default_rng(0)
    liked = random.random(SIZE) < 0.5
    columns = {
        "user_id": np.arange(SIZE) % 3,
        "serverTimeVisit": pd.date_range("2004-04-23", periods=SIZE, freq="h"),
        "user_like": np.where(liked, 4, 3),
        "TimeOnPage": random.lognormal(10 + liked / 2).round(),
        "EventOnScroll": (liked ^ (random.random(SIZE) < 0.1)) * 3,
    }
    return pd.DataFrame(columns | dict.fromkeys(FORBIDDEN, liked * 1))


@pytest.fixture
def save(tmp_path):
    def save(log):
        log.to_csv(tmp_path / "log.csv", index=False)
        return tmp_path / "log.csv"

    return save


@pytest.fixture
def evaluate(save, capfd):
    def evaluate(log):
        status, (out, err) = run(["reading", "evaluate", str(save(log)), "--json"]), capfd.readouterr()
        return err if status else json.loads(out)

    return evaluate


def test_the_planted_signal_is_found(log, evaluate):
    figures = evaluate(log)
    assert 0.5 < figures["auc_dwell"] < 0.75 < 0.85 < min(figures["auc"], figures["auc_logistic"])


def test_forbidden_columns_unanswered_rows_and_the_order_of_rows_change_nothing(log, evaluate):
    scrambled = log.assign(**{name: np.random.default_rng(1).permutation(log[name]) for name in FORBIDDEN})
    assert evaluate(pd.concat([scrambled, log[:30].assign(user_like=-1)])[::-1]) == evaluate(log)


def test_no_prediction_uses_its_readers_answers_or_later_visits(log, save):
    visits, _ = read_visit_log(save(log))
    is_own, is_late = visits["reader"] == "0", visits.index >= SIZE // 2
    changed = visits.assign(liked=visits["liked"] ^ is_own, dwell_ms=visits["dwell_ms"].mask(is_own & is_late, 5000))
    first, second = (replay_totals(each)[is_own & ~is_late][["auc", "auc_logistic"]] for each in (visits, changed))
    pd.testing.assert_frame_equal(first, second)


def test_a_log_that_cannot_be_judged_gets_the_cause(log, evaluate):
    assert "no TimeOnPage column" in evaluate(log.drop(columns="TimeOnPage"))
    assert "needs two or more" in evaluate(log.assign(user_id=1))
    assert "user_like is not 1 to 5" in evaluate(log.assign(user_like=7))


def visit(reader, liked, feedback, *, is_recorded=True):
    seconds, text = (90, "ships at sea") if liked else (2, "cakes and sugar")
    events = events_of(Recording(400, seconds)) if is_recorded else []
    facts = {"tokens": tokenise(text), "words": 400, "seconds": seconds, "events": events, "feedback": feedback}
    return Visit(reader=reader, item="", title="", at=0, **facts)


def test_the_own_log_is_predicted_before_it_is_learnt_from():
    log = [visit(reader, liked, liked) for liked in (True, False) * 5 for reader in ("ann", "bob")]
    figures = evaluate_own_log([*log, visit("ann", True, None)])
    assert [figures[key] for key in ("visits", "auc", "auc_dwell", "auc_logistic")] == [20, 1, 1, 1]
    assert figures["f1_always"] < figures["f1"] < 1  # the first item cannot be known


def test_an_own_log_gives_only_the_figures_that_it_can():
    figures = evaluate_own_log([visit("ann", True, True, is_recorded=False)])
    assert (figures["auc"], figures["auc_logistic"], figures["answers"]) == (None, None, 1)
    with pytest.raises(BookLookError, match="No reader has given feedback"):
        evaluate_own_log([visit("ann", True, None)])


def test_whole_thousands_with_a_mark_are_not_read_as_a_few_milliseconds(tmp_path):
    times = ["15,000", "15.000", "15000", "15000.0", "15.0"]
    (tmp_path / "log.csv").write_text("user_id;user_like;TimeOnPage\n" + "".join(f"1;5;{time}\n" for time in times))
    visits, report = read_visit_log(tmp_path / "log.csv")
    assert (visits["dwell_ms"].tolist(), report.rejected[0].lines) == ([15_000, 15_000, 15], [2, 3])
