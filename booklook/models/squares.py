"""The love-hate square counting method: a classifier that sees nothing but the counts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from booklook.archive import Arrays
from booklook.errors import BookLookError
from booklook.features.squares import square_features
from booklook.models.contract import Model
from booklook.models.sampling import sample_opinions
from booklook.models.settings import Settings
from booklook.portions import count_all
from booklook.shelves import LOVE
from booklook.snapshot import Pairs, Queries

CLASSIFIERS = ("logistic", "naive-bayes", "svm", "tree", "knn")


@dataclass(frozen=True)
class SquaresSettings(Settings):
    classifier: str = "logistic"
    sample: int = 10_000

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.classifier not in CLASSIFIERS:
            raise BookLookError(f"There is no classifier {self.classifier!r}. Choose from: {', '.join(CLASSIFIERS)}.")


class Squares(Model[SquaresSettings]):
    """Its parameters are the counted sample, with no ids.

    Counting is the slow part. Refitting from the counts takes a moment, and needs no pickle of scikit-learn's objects.
    """

    name = "squares"
    settings_type = SquaresSettings
    default_counter = "cypher"
    learns_from_a_sample = True

    def _learn(self) -> Arrays:
        shelves = self.snapshot.shelves
        sample = shelves.only(sample_opinions(shelves, self.settings.sample, self.settings.seed, "learn"))
        loved = sample.opinions == LOVE
        if loved.all() or not loved.any():
            raise BookLookError(
                f"`squares` learns from both loves and hates, and found {loved.sum():,} and {(~loved).sum():,}. "
                "Add ratings, or train `popular` instead."
            )
        order = np.random.default_rng(self.settings.seed).permutation(len(loved))  # so no reader's rows lie together
        counts = count_all(self.square_counter, *self.snapshot.ask_about(sample), self.supplies.workers)
        return {"counts": counts[order], "loved": loved[order]}

    def _prepare(self) -> None:
        loved = self.parameters["loved"]
        self._classifier = _classifier(self.settings, len(loved))
        self._classifier.fit(square_features(self.parameters["counts"]).to_numpy(), loved)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        features = square_features(self.square_counter.count(queries, pairs)).to_numpy()
        if hasattr(self._classifier, "decision_function"):
            return self._classifier.decision_function(features)
        return self._classifier.predict_proba(features)[:, 1]


def _classifier(settings: SquaresSettings, sample_size: int) -> Any:
    # Each is imported only when chosen, as these imports are most of the time that a list takes.
    crowd = round(sample_size**0.5)  # enough cases for a steady share of loves
    match settings.classifier:
        case "naive-bayes":
            from sklearn.naive_bayes import MultinomialNB

            return MultinomialNB()
        case "svm":
            from sklearn.svm import LinearSVC

            return LinearSVC(C=0.1, dual=False)
        case "tree":
            from sklearn.tree import DecisionTreeClassifier

            return DecisionTreeClassifier(min_samples_leaf=crowd, random_state=settings.seed % 2**32)
        case "knn":
            from sklearn.neighbors import KNeighborsClassifier

            return KNeighborsClassifier(crowd)
        case _:
            from sklearn.linear_model import LogisticRegression

            return LogisticRegression(solver="newton-cholesky")
