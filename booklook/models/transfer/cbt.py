"""Codebook transfer (Li, Yang and Xue, 2009): place the library's readers and books in a source's codebook."""

from dataclasses import replace

import numpy as np

from booklook.archive import Arrays
from booklook.models.contract import Model
from booklook.models.findings import Findings, Grid
from booklook.models.own_rating import score_without_own
from booklook.models.transfer.codebook import NO_NOISE, Clustering
from booklook.models.transfer.domain import Domain, Unit
from booklook.models.transfer.inputs import source_of, target_of
from booklook.models.transfer.settings import CbtSettings
from booklook.models.transfer.stored import StoredCodebook, codebook_parameters
from booklook.snapshot import Pairs, Queries


class Cbt(Model[CbtSettings]):
    """The codebook is the source's, unchanged, and each reader and book is of exactly one kind."""

    name = "cbt"
    settings_type = CbtSettings
    scores_are_ratings = True
    memorises = True
    needs_source = True

    def _learn(self) -> Arrays:
        settings, source, rated = self.settings, source_of(self), target_of(self)
        assert self.supplies.source
        ratio = self.snapshot.scale.top / self.supplies.source.scale.top
        unit = Unit(ratio * source.unit.centre, ratio * source.unit.spread)
        domain = Domain.of(rated.shelves, unit)
        codebook = replace(source.codebook((settings.rows, settings.columns)), noise=NO_NOISE)
        kinds = np.random.default_rng(settings.seed).integers(settings.columns, size=len(rated.books))
        clustering = replace(Clustering.undecided(codebook, domain), books=np.eye(settings.columns)[kinds])
        for _ in range(settings.passes):
            clustering = clustering.placed(domain)
        labels = (list(map(str, range(1, kinds + 1))) for kinds in codebook.cells.shape)
        self.findings = Findings(grids=(Grid("the source's codebook", unit.ratings(codebook.cells).tolist(), *labels),))
        return codebook_parameters(self.snapshot, rated, clustering, unit)

    def _prepare(self) -> None:
        self._codebook = StoredCodebook(self.snapshot, self.parameters)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return score_without_own(self._codebook.ratings, queries, pairs)
