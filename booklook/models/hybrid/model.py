import copy
from typing import Self

import numpy as np

from booklook.archive import Arrays
from booklook.errors import BookLookError
from booklook.models.calibration import Calibration, Prediction, logistic
from booklook.models.candidates import Shortlist
from booklook.models.contract import Model
from booklook.models.hybrid.caution import cautious, choose_caution
from booklook.models.hybrid.examples import MISSES_KEPT, Examples, collect_examples
from booklook.models.hybrid.judges import BoostedTrees, FixedBlend, Judges, grow_trees
from booklook.models.hybrid.settings import HybridSettings
from booklook.models.hybrid.sources import Sources
from booklook.numerics.bars import Bars
from booklook.progress import note, progress
from booklook.snapshot import Pairs, Queries, Snapshot

FEWEST_RATINGS = 3000  # to grow trees from; a smaller library gets the fixed blend
FEWEST_OF_EACH = 10  # loves and hates, among the learning examples and among the validating ones
BLEND_CAUTION = 2.0
MOST_CAUTION = 100


class Hybrid(Model[HybridSettings]):
    name = "hybrid"
    settings_type = HybridSettings
    default_counter = "matrix"
    caution: float

    def extend(self, snapshot: Snapshot) -> Self:
        """The trees know features and not books, so only the sources need the other ratings."""
        return self._take_sources(snapshot, self.parameters)

    def with_caution(self, caution: float) -> Self:
        if not 0 <= caution <= MOST_CAUTION:
            raise BookLookError(f"Caution runs from 0 to {MOST_CAUTION}, and you gave {caution:g}.")
        twin = copy.copy(self)
        twin.caution = caution
        return twin

    def predict(self, queries: Queries, pairs: Pairs) -> Prediction:
        features, scale = self._sources.features(queries, pairs, self.square_counter), self.snapshot.scale
        love = self.calibration.love(self._judges.love(features))
        return Prediction(self._judges.rating(features).clip(scale.low, scale.top), love)

    def shortlist(self, queries: Queries, barred: Bars, size: int) -> Shortlist:
        candidates = self._sources.candidates(queries, barred, max(size, self.settings.candidates))
        features = self._sources.list_features(queries, candidates, self.square_counter)
        love = self._judges.love(features)
        scores = cautious(self._judges.appeal(features), love, self.caution)
        return Shortlist.ordered(candidates.pairs, scores, self.calibration.love(love))

    def _learn_and_calibrate(self, snapshot: Snapshot) -> Calibration:
        self._take_sources(snapshot, self._learn_judges(snapshot))
        if isinstance(self._judges, FixedBlend):
            note("The library has too few ratings to grow trees, so the hybrid is a fixed blend with rough chances.")
        # The trees were fitted to hidden ratings by log loss, so their log odds need no correction.
        return Calibration(slope=1, intercept=0, mean_love=snapshot.scale.top, mean_hate=snapshot.scale.low)

    def _learn_judges(self, snapshot: Snapshot) -> Arrays:
        blend = {"caution": np.array(BLEND_CAUTION)}
        if np.count_nonzero(~np.isnan(snapshot.shelves.ratings)) < FEWEST_RATINGS:
            return blend
        pairs, lists = collect_examples(self.settings, snapshot, self.supplies.workers)
        if not (_has_enough(pairs, signs=(1, -1)) and _has_enough(lists, signs=(1, 0))):
            return blend
        trees = grow_trees(pairs, lists, self.settings, snapshot.scale)
        judges, validation = (
            BoostedTrees(trees, self.settings, snapshot.scale),
            lists.only(lists.facts["validates"] & lists.facts["is_whole"]),
        )
        features = validation.features
        hit = logistic(judges.appeal(features) + np.log(MISSES_KEPT))  # the trees saw only that share of the misses
        judged = validation.facts.assign(hit=hit, love=logistic(judges.love(features)), plain=features["ease"])
        return trees | {"caution": np.array(choose_caution(judged))}

    def _take_sources(self, snapshot: Snapshot, judges: Arrays) -> Self:
        with progress("Fitting the sources"):
            sources = Sources(self.settings, snapshot)
        self.snapshot, self.parameters = snapshot, judges | sources.parameters
        self._assemble(sources)
        return self

    def _prepare(self) -> None:
        self._assemble(Sources(self.settings, self.snapshot, self.parameters))

    def _assemble(self, sources: Sources) -> None:
        self._sources = sources
        self.caution = float(self.parameters["caution"])
        has_trees = "trees.love" in self.parameters
        self._judges: Judges = (
            BoostedTrees(self.parameters, self.settings, self.snapshot.scale)
            if has_trees
            else FixedBlend(self.snapshot.scale)
        )

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self._judges.love(self._sources.features(queries, pairs, self.square_counter))


def _has_enough(examples: Examples, signs: tuple[int, int]) -> bool:
    counts = examples.facts.value_counts(["validates", "sign"])
    return all(counts.get((validates, sign), 0) >= FEWEST_OF_EACH for validates in (False, True) for sign in signs)
