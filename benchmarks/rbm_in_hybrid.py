"""What the hybrid would gain from the RBM's score as a feature, as `evaluate` measures it, at the same caution."""

import argparse
from pathlib import Path
from typing import Self
from unittest.mock import patch

from booklook.archive import Arrays
from booklook.evaluation.comparison import compare
from booklook.evaluation.contenders import Contender
from booklook.evaluation.splits import Split
from booklook.features.columns import Columns
from booklook.models.hybrid.model import Hybrid
from booklook.models.hybrid.settings import HybridSettings
from booklook.models.hybrid.sources import Sources
from booklook.models.neural.rbm.model import Rbm
from booklook.models.neural.rbm.settings import RbmSettings
from booklook.snapshot import Pairs, Queries, Snapshot
from booklook_loaders.frames import load_tables

METRICS = ["ndcg@10", "hated@10", "rmse", "auc"]


class SourcesWithRbm(Sources):
    def __init__(self, settings: HybridSettings, snapshot: Snapshot, stored: Arrays | None = None) -> None:
        super().__init__(settings, snapshot, stored)
        self._rbm = Rbm(RbmSettings(settings.seed)).learn(snapshot)

    def _from_histories(self, queries: Queries, pairs: Pairs) -> Columns:
        return super()._from_histories(queries, pairs) | {"hates.rbm": self._rbm.lift(queries, pairs)}


class HybridWithRbm(Hybrid):
    def fit(self, snapshot: Snapshot) -> Self:
        with (
            patch("booklook.models.hybrid.model.Sources", SourcesWithRbm),
            patch("booklook.models.hybrid.examples.Sources", SourcesWithRbm),
        ):
            return super().fit(snapshot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    plain = Contender.named("hybrid", {"seed": arguments.seed})
    contenders = [plain, Contender("hybrid with rbm", HybridWithRbm, plain.settings, variant_of=plain.label)]
    for path in arguments.data:
        results = compare(load_tables({"ratings": path}, None)[0], contenders, Split(seed=arguments.seed))
        for title, table in {"scores": results.scores, "differences": results.differences}.items():
            shown = table[table["metric"].isin([*METRICS, "train_seconds"])]
            print(path.name, title, shown.round(4).to_string(index=False), sep="\n", flush=True)


if __name__ == "__main__":
    main()
