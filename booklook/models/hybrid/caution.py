"""Trade hits for safety, and choose by how much."""

import numpy as np
import pandas as pd

CAUTIONS = np.arange(0, 16.5, 0.5)
HATED_WANTED = 0.48  # of the share in lists that only ask what the reader will read
HITS_KEPT = 0.9  # of those at no caution
TOP = 10
DISCOUNTS = 1 / np.log2(np.arange(TOP) + 2)


def cautious(appeal: np.ndarray, love_log_odds: np.ndarray, caution: float) -> np.ndarray:
    """appeal + caution * log(chance of love)"""
    return appeal - caution * np.logaddexp(0, -love_log_odds)


def choose_caution(lists: pd.DataFrame) -> float:
    """The least caution that more than halves the hated books, or else the most that keeps enough of the hits.

    `lists` has a row to each candidate, with its `list`, the reader's `hidden_loves`, its chances `hit` and `love`, and
    `plain`, a score that has no caution. Real hits are too few to compare steadily, so each counts by its chances.
    """
    from scipy.special import logit  # answering does without it

    appeal, love = logit(lists["hit"]), logit(lists["love"])
    _, plain_hated = _hits_and_hated(lists, lists["plain"])
    hits, hated = np.transpose([_hits_and_hated(lists, cautious(appeal, love, caution)) for caution in CAUTIONS])
    affordable, is_enough = hits >= HITS_KEPT * hits[0], hated <= HATED_WANTED * plain_hated
    return float(min(CAUTIONS[affordable][-1], CAUTIONS[is_enough].min(initial=np.inf)))


def _hits_and_hated(lists: pd.DataFrame, scores: pd.Series) -> tuple[float, float]:
    """What to expect of the top tens: their NDCGs added up, and the share of hates among the books that get read."""
    ranks = scores.groupby(lists["list"]).rank(method="first", ascending=False).astype(int)
    top = lists[ranks <= TOP]
    best_possible = DISCOUNTS.cumsum()[top["hidden_loves"].clip(1, TOP) - 1]
    gains = top["hit"] * DISCOUNTS[ranks[ranks <= TOP] - 1] / best_possible
    return gains.sum(), 1 - top["hit"].sum() / (top["hit"] / top["love"]).sum()
