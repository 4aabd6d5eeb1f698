"""The reviews in the live graph."""

import pandas as pd

from booklook.graph.runner import Graph
from booklook.ids import Ids
from booklook.reviews import COLUMNS, Side

IDS_AT_ONCE = 2000


class GraphReviews:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def of(self, side: Side, ids: Ids) -> pd.DataFrame:
        wanted, rows = list(ids), []
        for start in range(0, len(wanted), IDS_AT_ONCE):
            [[part]] = self._graph.read(f"store/get_{side}_reviews", ids=wanted[start : start + IDS_AT_ONCE])
            rows += part
        return pd.DataFrame(rows, columns=COLUMNS, dtype="str")
