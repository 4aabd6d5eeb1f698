"""The weighted-square walk as a model. It learns nothing: every answer comes from the shelves."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from booklook.features.walk import SquareWalk
from booklook.models.contract import ScoringModel
from booklook.models.settings import Settings
from booklook.numerics.bars import Bars
from booklook.snapshot import Pairs, Queries


@dataclass(frozen=True)
class WalkSettings(Settings):
    may_be_zero = ("seed", "sharpness", "damping")
    neighbours: int = 100
    sharpness: float = 1.5
    damping: float = 0.15


class Walk(ScoringModel[WalkSettings]):
    name = "walk"
    settings_type = WalkSettings

    def _prepare(self) -> None:
        settings = self.settings
        self.walk = SquareWalk(self.snapshot, settings.neighbours, settings.sharpness, settings.damping)

    def score_unshelved(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self.walk.score(queries, pairs)

    def best(self, queries: Queries, barred: Bars, size: int) -> sp.csr_array:
        return self.walk.best(queries, barred, size)
