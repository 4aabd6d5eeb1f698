"""The hybrid's first stage: simpler models, and the candidates and features that come from them."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from booklook.archive import Arrays
from booklook.features import likeness
from booklook.features.columns import Columns, balance
from booklook.features.friends import friends_columns, friends_reads
from booklook.features.kinship import Kinship
from booklook.features.squares import CONFIGURATIONS, SquareCounter
from booklook.features.tags import TagMatch
from booklook.features.tallies import Tallies
from booklook.features.walk import SquareWalk
from booklook.features.weighted_squares import WeightedSquares
from booklook.models.als import Als, AlsSettings
from booklook.models.candidates import Shortlist, best_books
from booklook.models.contract import Model
from booklook.models.ease import Ease, EaseOfLoves, EaseSettings
from booklook.models.hybrid.settings import HybridSettings
from booklook.models.own_rating import without_own
from booklook.models.svd import Svd, SvdSettings
from booklook.numerics.bars import Bars
from booklook.numerics.cells import Cells
from booklook.numerics.products import top_of
from booklook.numerics.rows import THREADS, row_numbers, with_values
from booklook.snapshot import Pairs, Queries, Snapshot

# How far down each source's list the candidates reach, as a share of their number
REACH = {"ease": 1.0, "ease_of_loves": 0.7, "als": 0.4, "squares.walk": 0.5, "authors": 0.4, "friends": 0.1}
# The features that are also given as a share of the best among the reader's candidates
RELATIVE = ("ease", "ease_of_loves", "als", "squares.walk", "squares.broad.loves", "squares.sharp.tastes", "als.loves")


class Sources:
    def __init__(self, settings: HybridSettings, snapshot: Snapshot, stored: Arrays | None = None) -> None:
        """Learn from the Snapshot, unless `stored` holds the `parameters` of earlier Sources."""
        self.settings, self.snapshot = settings, snapshot
        self.ease = Ease(EaseSettings(settings.seed))
        self._loves = EaseOfLoves(EaseSettings(settings.seed, neighbours=48, ridge=15))
        self._als = Als(AlsSettings(settings.seed, factors=64, passes=4))
        self._svd = Svd(SvdSettings(settings.seed))
        models: list[Model[Any]] = [self._svd, self._loves, self.ease, self._als]
        # Every command waits for this, and it is mostly NumPy's work, which frees the interpreter.
        with ThreadPoolExecutor(THREADS) as pool:
            walk, kinship = pool.submit(SquareWalk, snapshot), pool.submit(Kinship, snapshot)
            if stored is None:
                for model in models:
                    model.learn(snapshot)
            else:
                list(pool.map(lambda model: model.take_up(snapshot, _own_parameters(model, stored)), models))
            residuals = self._svd.residuals(snapshot.shelves) / self._svd.spread
            tallies, self._tags = pool.submit(Tallies, snapshot, residuals), TagMatch(snapshot)
            self._weighted_squares = WeightedSquares(snapshot, walk.result(), residuals)
        self._walk, self._kinship, self._tallies = walk.result(), kinship.result(), tallies.result()
        self.parameters = {
            f"{model.name}.{name}": values for model in models for name, values in model.parameters.items()
        }
        self._neighbours = with_values(self.ease.weights, self.ease.weights.data.clip(0))
        vectors = self._als.books.vectors
        self._directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)

    def candidates(self, queries: Queries, barred: Bars, size: int) -> Shortlist:
        """The sources' lists, fused by reciprocal rank."""
        finders = {
            "ease": self.ease.best,
            "ease_of_loves": self._loves.best,
            "als": self._als.best,
            "squares.walk": self._walk.best,
            "authors": lambda queries, barred, size: self._kinship.best(queries.histories, barred, size),
            "friends": lambda queries, barred, size: top_of(friends_reads(queries), size, barred),
        }
        votes = []
        for name, reach in REACH.items():
            if self.settings.uses(name):
                found = finders[name](queries, barred, size)
                owners = row_numbers(found)
                ranks = np.arange(len(owners)) - found.indptr[owners]
                votes.append(Cells(owners, found.indices, 1 / (5 + (ranks + 1) / reach)))
        return best_books(self.snapshot, Cells.joined(votes).matrix(barred.shape), barred, size)

    def features(self, queries: Queries, pairs: Pairs, counter: SquareCounter) -> Columns:
        """What is known about each pair by itself. Its own rating plays no part."""
        columns = {
            "hates.baseline": self._svd.baseline(queries, pairs),
            **without_own(self._from_histories, queries, pairs),
            **friends_columns(queries, pairs),
        }
        if self.settings.uses("squares"):
            columns |= _count_columns(counter.count(queries, pairs))
        columns["hates.svd"] = columns["hates.baseline"] + columns["hates.lift"]
        return {name: values.astype(np.float32) for name, values in columns.items()}

    def list_features(self, queries: Queries, candidates: Shortlist, counter: SquareCounter) -> Columns:
        """`features`, and how each candidate stands among its reader's."""
        features, owners = self.features(queries, candidates.pairs, counter), candidates.pairs.queries
        for name in RELATIVE:
            best = np.full(len(queries), 1e-12, np.float32)
            np.maximum.at(best, owners, features[name])
            features[f"{name}.of_best"] = features[name] / best[owners]
        return features | {"fused": candidates.scores.astype(np.float32), "ease.rank": _ranks(features["ease"], owners)}

    def _from_histories(self, queries: Queries, pairs: Pairs) -> Columns:
        histories = queries.histories
        residuals = self._svd.residuals(histories) / self._svd.spread
        rows = self._als.books.rows(histories.books), self._als.books.rows(pairs.books)
        return {
            "ease": self.ease.score_unshelved(queries, pairs),
            "ease_of_loves": self._loves.score_unshelved(queries, pairs),
            "als": self._als.score_unshelved(queries, pairs),
            "squares.walk": self._walk.score(queries, pairs),
            "hates.lift": self._svd.lift(queries, pairs),
            **self._tallies.columns(queries, pairs, residuals),
            **self._weighted_squares.columns(queries, pairs, residuals),
            **likeness.by_weights("ease", self._neighbours, histories, residuals, pairs),
            **likeness.by_vectors("als", self._directions, rows, histories, residuals, pairs),
            **self._kinship.columns(histories, residuals, pairs),
            **self._tags.columns(histories, residuals, pairs),
        }


def _own_parameters(model: Model[Any], stored: Arrays) -> Arrays:
    prefix = f"{model.name}."
    return {name.removeprefix(prefix): values for name, values in stored.items() if name.startswith(prefix)}


def _ranks(values: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Each value's place among its owner's, from 1 for the largest. Equals share the mean of their places."""
    keys = owners - 1j * values.astype(float)  # complex numbers sort by their real part first
    ordered = np.sort(keys)
    middles = (ordered.searchsorted(keys, "left") + 1 + ordered.searchsorted(keys, "right")) / 2
    return (middles - ordered.real.searchsorted(owners)).astype(np.float32)


def _count_columns(counts: np.ndarray) -> Columns:
    everyone, friends = counts[:, 0], counts[:, 1]
    total = everyone.sum(axis=1)
    shares = {f"squares.hates.{name}": everyone[:, place] / (total + 2) for place, name in enumerate(CONFIGURATIONS)}
    # A square speaks for the book when it holds an even number of hates.
    speaks_for = np.array([name.count("H") % 2 == 0 for name in CONFIGURATIONS])
    return shares | {
        "squares.LLL": everyone[:, 0],
        "squares.hates.count": total,
        "squares.friends.LLL": friends[:, 0],
        "squares.friends.hates.balance": balance(friends @ speaks_for, friends @ ~speaks_for, 5),
    }
