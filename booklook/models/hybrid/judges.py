"""The hybrid's second stage: from features to a place in the list, a chance of love and a rating."""

from typing import Any, Protocol

import numpy as np
import pandas as pd

from booklook.archive import Arrays
from booklook.features.columns import Columns
from booklook.models.hybrid.examples import MISSES_KEPT, Examples
from booklook.models.hybrid.settings import HybridSettings
from booklook.numerics.trees import Trees
from booklook.progress import progress
from booklook_loaders.scale import Scale

TREES = {
    "learning_rate": 0.1,
    "num_leaves": 31,
    "min_data_in_leaf": 80,
    "lambda_l2": 20,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "force_col_wise": True,
    "deterministic": True,
    "verbose": -1,
}
PATIENCE = 25
JUDGEMENTS = ("appeal", "love", "rating")

type Features = Columns | pd.DataFrame


class Judges(Protocol):
    def appeal(self, features: Features) -> np.ndarray:
        """The log odds, but for a constant, that the reader will read a candidate and love it."""

    def love(self, features: Features) -> np.ndarray:
        """The log odds that the reader loves the book if they read it."""

    def rating(self, features: Features) -> np.ndarray: ...


class FixedBlend:
    """For a library too small to learn from."""

    def __init__(self, scale: Scale) -> None:
        self._scale = scale

    def appeal(self, features: Features) -> np.ndarray:
        return np.log(np.asarray(features["fused"], float) + 0.01)

    def love(self, features: Features) -> np.ndarray:
        """One star in five multiplies the odds by about seven."""
        return 10 * (self.rating(features) - self._scale.love_above) / self._scale.top

    def rating(self, features: Features) -> np.ndarray:
        return np.asarray(features["hates.svd"], float)


class BoostedTrees:
    """The trees for love and rating correct the fixed blend, so a reader unlike any they met gets a sane answer."""

    def __init__(self, stored: Arrays, settings: HybridSettings, scale: Scale) -> None:
        self._settings, self._blend = settings, FixedBlend(scale)
        self._trees = {name: Trees(stored[f"trees.{name}"].tobytes().decode()) for name in JUDGEMENTS}

    def appeal(self, features: Features) -> np.ndarray:
        return self._ask("appeal", features)

    def love(self, features: Features) -> np.ndarray:
        return self._ask("love", features)

    def rating(self, features: Features) -> np.ndarray:
        return self._ask("rating", features)

    def _ask(self, name: str, features: Features) -> np.ndarray:
        trees = self._trees[name]
        corrections = trees.sums([np.asarray(features[feature]) for feature in trees.inputs])
        start = _start(name, features, self._settings, self._blend)
        return corrections if start is None else start + corrections


def grow_trees(pairs: Examples, lists: Examples, settings: HybridSettings, scale: Scale) -> Arrays:
    """LightGBM's own text for each of the `JUDGEMENTS`."""
    rated = pairs.only(pairs.facts["rating"].notna())
    # With few features that tell, random thresholds overfit less than the best ones.
    tasks: dict[str, tuple[Examples, pd.Series, dict[str, Any]]] = {
        "appeal": (lists, lists.facts["sign"] > 0, {"objective": "binary"}),
        "love": (pairs, pairs.facts["sign"] > 0, {"objective": "binary", "extra_trees": True}),
        "rating": (rated, rated.facts["rating"], {"objective": "l2", "extra_trees": True}),
    }
    texts = {}
    with progress("Growing trees", len(tasks)) as advance:
        for name, (examples, labels, options) in tasks.items():
            start = _start(name, examples.features, settings, FixedBlend(scale))
            text = _grow(examples, labels.to_numpy(float), start, options, settings)
            texts[f"trees.{name}"] = np.frombuffer(text.encode(), np.uint8)
            advance(1)
    return texts


def _grow(
    examples: Examples, labels: np.ndarray, start: np.ndarray | None, options: dict[str, Any], settings: HybridSettings
) -> str:
    import lightgbm  # slow to import, and answering does not need it

    names = [name for name in examples.features if settings.uses(name)]
    values, validates = examples.features[names].to_numpy(), examples.facts["validates"].to_numpy()
    # Validation's lists were not thinned, so its misses weigh less.
    weights = np.where(validates & (examples.facts["sign"] == 0), MISSES_KEPT, 1)
    learning, validation = (
        lightgbm.Dataset(
            values[rows],
            labels[rows],
            weight=weights[rows],
            init_score=None if start is None else start[rows],
            feature_name=names,
        )
        for rows in (~validates, validates)
    )
    return lightgbm.train(
        TREES | options | {"seed": settings.seed % 2**31},
        learning,
        settings.trees,
        valid_sets=[validation],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    ).model_to_string()


def _start(name: str, features: Features, settings: HybridSettings, blend: FixedBlend) -> np.ndarray | None:
    """What the trees of this judgement add to, unless they may not know ratings."""
    if name == "appeal" or not settings.uses("hates.svd"):
        return None
    return blend.love(features) if name == "love" else blend.rating(features)
