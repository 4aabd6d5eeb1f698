"""What an import does to shelves that already hold books. All tables here are a Catalogue's ratings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from booklook_loaders.catalogue import table
from booklook_loaders.shelves import settle

PAIR = ["reader", "book"]


@dataclass(frozen=True)
class Shelving:
    added: pd.DataFrame
    changed: pd.DataFrame
    outranked: pd.DataFrame  # incoming, but the library has a newer or stronger record from elsewhere
    gone: pd.DataFrame  # an earlier export from the same service had these
    moved: pd.DataFrame  # on a stand-in for a book that the catalogue now has


def plan_shelving(stored: pd.DataFrame, incoming: pd.DataFrame, stand_ins: pd.DataFrame) -> Shelving:
    """A service may revise whatever it said before. Against anything else, its record must be stronger or newer."""
    revised = _has(stored, incoming, [*PAIR, "via"])
    # The stored records come last, and so win ties.
    rivals = pd.concat([incoming, stored[~revised & _has(stored, incoming, PAIR)]], ignore_index=True)
    winners = settle(rivals)
    is_incoming = winners.index < len(incoming)
    standing = _keeping(winners, "review", pd.concat([incoming, stored]), PAIR)
    standing = table("ratings", _keeping(standing, "at", stored, [*PAIR, "state"]))

    is_known, differs = _has(standing, stored, PAIR), ~_has(standing, stored, list(stored))
    outranked = winners[~is_incoming & ~_has(winners, incoming, [*PAIR, "state", "rating"])]
    absent = stored[_has(stored, incoming, ["reader", "via"]) & ~_has(stored, incoming, PAIR)]
    moved = _has(absent, stand_ins, PAIR)
    return Shelving(standing[~is_known], standing[is_known & differs], outranked, absent[~moved], absent[moved])


def _has(rows: pd.DataFrame, others: pd.DataFrame, columns: list[str]) -> np.ndarray:
    """Which of `rows` agree with one of `others` in these columns. Missing values agree."""
    joined = rows[columns].merge(others[columns].drop_duplicates(), how="left", indicator=True)
    return (joined["_merge"] == "both").to_numpy()


def _keeping(rows: pd.DataFrame, column: str, others: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Fill the column's gaps from `others`: an empty cell erases nothing."""
    known = others.dropna(subset=column).drop_duplicates(keys)[[*keys, column]]
    return rows.assign(
        **{column: rows[column].fillna(rows[keys].merge(known, how="left")[column].set_axis(rows.index))}
    )
