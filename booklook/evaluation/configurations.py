"""What each of the eight square configurations says about love, with no model in between."""

import numpy as np
import pandas as pd

from booklook.evaluation.hold_out import HoldOut
from booklook.features.matrix_counter import MatrixCounter
from booklook.features.squares import CONFIGURATIONS, THROUGH

MOST_PAIRS = 50_000
GROUPS = 5


def love_by_configuration(hold_out: HoldOut, seed: int) -> pd.DataFrame:
    """Held-out ratings, grouped by the `share` that one `configuration` has of their squares, and how many `loved`.

    Squares are counted on the training ratings. A pair with no square says nothing, and is left out.
    """
    sample = np.random.default_rng([seed, *b"squares"]).permutation(len(hold_out.pairs))[:MOST_PAIRS]
    counts = MatrixCounter(hold_out.training).count(hold_out.queries, hold_out.pairs[sample])
    counts = counts[:, THROUGH.index("everyone")]
    totals = counts.sum(axis=1)
    shares = pd.DataFrame(counts[totals > 0] / totals[totals > 0, None], columns=CONFIGURATIONS)
    rows = shares.assign(loved=hold_out.loved[sample][totals > 0]).melt(
        "loved", var_name="configuration", value_name="share"
    )
    # Pairs that lack a configuration are often most of them, so they get a group of their own.
    percentiles = rows["share"].where(rows["share"] > 0).groupby(rows["configuration"]).rank(pct=True).fillna(0)
    groups = rows.groupby(["configuration", np.ceil(GROUPS * percentiles).rename("group")])
    table = groups[["share", "loved"]].mean().assign(ratings=groups.size())
    return table.droplevel("group").reset_index()
