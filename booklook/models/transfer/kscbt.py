"""Knowledge-separated codebook transfer: borrow only what the source and the library agree on."""

import numpy as np

from booklook.archive import Arrays
from booklook.models.bias import Bias
from booklook.models.findings import Findings
from booklook.models.own_rating import score_without_own
from booklook.models.transfer.domain import Domain
from booklook.models.transfer.inputs import source_of, target_of
from booklook.models.transfer.search import best_transfer, best_unaided
from booklook.models.transfer.separation import BLENDING_PASSES
from booklook.models.transfer.settings import KscbtSettings
from booklook.models.transfer.source import Source
from booklook.models.transfer.stored import StoredCodebook, codebook_parameters
from booklook.models.transfer.validation import Validation
from booklook.progress import progress
from booklook.snapshot import Pairs, Queries


class Kscbt(Bias):
    """A mix of the biases and a codebook, which takes from the source only if validation shows that to help."""

    name = "kscbt"
    settings_type = KscbtSettings
    settings: KscbtSettings
    memorises = True
    needs_source = True

    def _learn(self) -> Arrays:
        settings, rated = self.settings, target_of(self)
        with progress("Searching for a codebook"):
            validation = Validation(self.snapshot, rated, settings)
            transfer = None
            if settings.weight:
                transfer = best_transfer(validation, self._source(validation), settings)
            alone = best_unaided(validation, settings)

            whole = Domain.of(rated.shelves, validation.unit)
            if transfer and transfer.attempt.beats(alone):
                chosen, weight = transfer.attempt, transfer.weight
                clustering = transfer.separation.blend(chosen.clustering, whole, weight)
            else:
                chosen, weight = alone, 0
                clustering = chosen.clustering.settled(whole, BLENDING_PASSES)

        rows, columns = clustering.codebook.cells.shape
        figures = {"rows": rows, "columns": columns, "codebook_mix": chosen.mix, "rmse_without_source": alone.error}
        if transfer:
            matched = float(transfer.separation.matching.shared.mean())
            figures |= {"rmse_with_source": transfer.attempt.error, "source_weight": weight}
            figures |= {"cells_matched": matched, "cells_shared": matched if weight else 0.0}
        self.findings = Findings(figures, transfer.separation.grids(validation.unit) if transfer else ())
        codebook = codebook_parameters(self.snapshot, rated, clustering, validation.unit)
        return super()._learn() | codebook | {"mix": np.array(chosen.mix)}

    def _source(self, validation: Validation) -> Source:
        return source_of(self)

    def _prepare(self) -> None:
        super()._prepare()
        self._codebook = StoredCodebook(self.snapshot, self.parameters)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        mix, from_codebook = self.parameters["mix"], score_without_own(self._codebook.ratings, queries, pairs)
        return mix * from_codebook + (1 - mix) * self.baseline(queries, pairs)
