"""Fit a target's codebook with the part of a source's that agrees with it, or with none."""

from dataclasses import dataclass

import numpy as np

from booklook.models.findings import Grid
from booklook.models.transfer.codebook import Clustering
from booklook.models.transfer.domain import Domain, Unit
from booklook.models.transfer.matching import Matching

BORROWING_PASSES, OWN_PASSES, BLENDING_PASSES = 10, 2, 6
FIXED = 1e9  # a weight that no ratings can move


@dataclass(frozen=True)
class Separation:
    """A target's own codebook, and what it shares with the source's."""

    source: np.ndarray
    target: Clustering
    matching: Matching

    @classmethod
    def of(cls, start: Clustering, domain: Domain, threshold: float) -> Separation:
        source = start.codebook
        # It keeps the source's sorted order. Sorting it by its own noisy means would part rows that agree.
        target = start.settled(domain, BORROWING_PASSES, source.cells, FIXED).settled(domain, OWN_PASSES)
        return cls(source.cells, target, Matching.of(source.cells, target.codebook.cells, threshold))

    def blend(self, start: Clustering, domain: Domain, weight: float) -> Clustering:
        """In a shared cell the source counts for `weight` ratings. A private cell has the target's alone."""
        return start.settled(domain, BLENDING_PASSES, self.matching.aligned(self.source), weight * self.matching.shared)

    def grids(self, unit: Unit) -> tuple[Grid, Grid]:
        """Both codebooks as the target's ratings, with each shared row and column numbered alike in both."""
        partners = self.matching.rows, self.matching.columns
        in_source = (_numbered(np.isin(np.arange(len(own)), own)) for own in partners)
        in_target = (_numbered(own >= 0) for own in partners)
        return (
            Grid("the source's codebook", unit.ratings(self.source).tolist(), *in_source),
            Grid("the library's own", unit.ratings(self.target.codebook.cells).tolist(), *in_target),
        )


def _numbered(shared: np.ndarray) -> list[str]:
    return np.where(shared, shared.cumsum().astype(str), "").tolist()
