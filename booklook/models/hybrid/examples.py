"""What the hybrid learns from: hidden ratings, with features that were built without them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from booklook.archive import Arrays
from booklook.features.matrix_counter import MatrixCounter
from booklook.models.hybrid.settings import HybridSettings
from booklook.models.hybrid.sources import Sources
from booklook.numerics.bars import Bars
from booklook.portions import narrowed
from booklook.progress import progress
from booklook.snapshot import Pairs, Queries, Snapshot
from booklook.workers import Workers

PARTS = 7  # a fold hides one of them
ENTRIES_TO_REFIT = 3_500_000  # each fold fits the sources again, so the larger the library, the fewer folds
ENOUGH_PAIRS = 150_000
MOST_LISTS = 100_000  # a sparse library would never reach enough hits
MISSES_KEPT = 0.25  # of the candidates that were not hidden, which are alike and far outnumber the hits
READERS_AT_ONCE = 1000
SHORT_HISTORY = 7
NEWCOMER_SHARE = 0.4


@dataclass(frozen=True)
class Examples:
    """`facts` has `sign` (+1 for a hidden love, -1 for a hidden hate, else 0), `validates`, and a few more."""

    features: pd.DataFrame
    facts: pd.DataFrame

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(
            *(pd.concat([getattr(part, name) for part in parts], ignore_index=True) for name in ("features", "facts"))
        )

    def only(self, kept: np.ndarray | pd.Series) -> Examples:
        return Examples(self.features[kept], self.facts[kept])


class Order(NamedTuple):
    """A batch of readers, and which of their examples to build."""

    queries: Queries
    wants_pairs: bool
    wants_lists: bool
    random: np.random.Generator  # its own, so that no draw depends on where or when another batch ran


class Fold:
    def __init__(
        self,
        settings: HybridSettings,
        whole: Snapshot,
        hidden: np.ndarray,
        validates: np.ndarray,
        stored: Arrays | None = None,
    ) -> None:
        """`hidden` marks entries of the shelves; `validates` marks the readers who are kept for validation."""
        self._settings, self._whole, self._hidden, self._validates = settings, whole, hidden, validates
        seen = whole.with_shelves(whole.shelves.only(~hidden))
        self._answers = whole.shelves.only(hidden)
        self._sources, self._counter = Sources(settings, seen, stored), MatrixCounter(seen)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker takes up what the sources learnt here, and derives the rest."""
        return Fold, (self._settings, self._whole, self._hidden, self._validates, self._sources.parameters)

    def batches(self, random: np.random.Generator) -> Iterator[Queries]:
        """The readers who have a hidden rating, in random order. Some of each batch come again as newcomers."""
        readers = random.permutation(np.unique(self._answers.readers))
        for start in range(0, len(readers), READERS_AT_ONCE):
            queries = self.queries(np.sort(readers[start : start + READERS_AT_ONCE]))
            yield from filter(len, (queries, _as_newcomers(queries, random)))

    def queries(self, readers: np.ndarray) -> Queries:
        return narrowed(self._sources.snapshot.queries_of_rows(readers))

    def build(self, order: Order) -> tuple[int, Examples | None, Examples | None]:
        """How many readers there were, with their pairs and their lists."""
        return (
            len(order.queries),
            self.pairs(order.queries) if order.wants_pairs else None,
            _thinned(self.lists(order.queries), order.random) if order.wants_lists else None,
        )

    def pairs(self, queries: Queries) -> Examples:
        """Every hidden rating of these readers."""
        readers = queries.own_rows
        answers = self._answers.of_readers(readers)
        pairs = Pairs(answers.readers.astype(np.int64), answers.books)
        facts = {"sign": answers.signs, "rating": answers.ratings, "validates": self._validates[readers][pairs.queries]}
        return Examples(pd.DataFrame(self._sources.features(queries, pairs, self._counter)), pd.DataFrame(facts))

    def lists(self, queries: Queries) -> Examples:
        """The candidates of these readers, less the lists that hold no hidden rating and so teach no order."""
        readers = queries.own_rows
        seen = self._sources.snapshot.shelves.of_readers(readers)
        found = self._sources.candidates(queries, Bars.at(seen.matrix(np.ones(len(seen)))), self._settings.candidates)
        owners = found.pairs.queries
        signs = np.nan_to_num(self._answers.look_up(self._answers.signs, readers[owners], found.pairs.books))
        telling = np.bincount(owners, signs != 0, len(readers)) > 0
        features = pd.DataFrame(self._sources.list_features(queries[telling], found.of_queries(telling), self._counter))
        facts = {
            "sign": signs,
            "list": owners,
            "hidden_loves": np.diff(self._answers.loves.indptr)[readers][owners],
            "validates": self._validates[readers][owners],
            "is_whole": (np.diff(queries.histories.starts) == np.diff(seen.starts))[owners],
        }
        return Examples(features, pd.DataFrame({name: values[telling[owners]] for name, values in facts.items()}))


class Harvest:
    """The examples so far. Workers run ahead of it, so it passes over what comes after it has enough."""

    def __init__(self, enough_hits: int) -> None:
        self.pairs: list[Examples] = []
        self.lists: list[Examples] = []
        self._lacking_pairs, self._lacking_hits, self._lists_left = ENOUGH_PAIRS, enough_hits, MOST_LISTS

    @property
    def wants_lists(self) -> bool:
        return self._lacking_hits > 0 and self._lists_left > 0

    def orders(self, fold: Fold, random: np.random.Generator) -> Iterator[Order]:
        orders = (
            Order(queries, self._lacking_pairs > 0, self.wants_lists, *random.spawn(1))
            for queries in fold.batches(random)
        )
        return takewhile(lambda order: order.wants_pairs or order.wants_lists, orders)

    def add(self, readers: int, pairs: Examples | None, lists: Examples | None) -> None:
        if pairs and self._lacking_pairs > 0:
            self.pairs.append(pairs)
            self._lacking_pairs -= len(pairs.facts)
        if lists and self.wants_lists:
            numbers = lists.facts["list"] + len(self.lists) * READERS_AT_ONCE
            self.lists.append(Examples(lists.features, lists.facts.assign(list=numbers)))
            self._lacking_hits -= len(lists.facts.query("sign > 0 and is_whole"))
            self._lists_left -= readers


def collect_examples(settings: HybridSettings, snapshot: Snapshot, workers: Workers) -> tuple[Examples, Examples]:
    """Examples of single pairs, and of candidate lists, from as many folds as it takes to have enough."""
    random, shelves = np.random.default_rng(settings.seed), snapshot.shelves
    parts = np.where(shelves.signs != 0, random.permutation(len(shelves)) % PARTS, -1)
    validates = random.permutation(shelves.shape[0]) % PARTS == 0
    folds = min(settings.folds, PARTS, max(1, ENTRIES_TO_REFIT // len(shelves)))
    harvest = Harvest(settings.hits)
    with progress("Hiding ratings and building features", folds) as advance:
        for part, draws in enumerate(random.spawn(folds)):
            fold = Fold(settings, snapshot, parts == part, validates)
            for built in workers.map(Fold.build, fold, harvest.orders(fold, draws)):
                harvest.add(*built)
            advance(1)
            if not harvest.wants_lists:
                break
    return Examples.joined(harvest.pairs), Examples.joined(harvest.lists)


def _as_newcomers(queries: Queries, random: np.random.Generator) -> Queries:
    """Some of these readers with all but a few books forgotten, if too few have so short a history of their own.

    Trees that have met no newcomer take a reader with few loves for one who hates most books.
    """
    lengths = np.diff(queries.histories.starts)
    lacking = round(NEWCOMER_SHARE * len(queries)) - np.count_nonzero(lengths <= SHORT_HISTORY)
    chosen = queries[random.permutation(np.flatnonzero(lengths > SHORT_HISTORY))[: max(lacking, 0)]]
    if not len(chosen):
        return chosen
    # They keep their friends, or the trees would take having none for the sign of a newcomer.
    shelves = queries.community.shelves
    kept = np.ones(len(shelves), bool)
    for reader in chosen.askers:
        entries = random.permutation(np.arange(shelves.starts[reader], shelves.starts[reader + 1]))
        kept[entries[random.integers(SHORT_HISTORY + 1) :]] = False
    return chosen.with_shelves(shelves.only(kept))


def _thinned(lists: Examples, random: np.random.Generator) -> Examples:
    """Validation keeps its lists whole, as it judges their top tens."""
    facts = lists.facts
    return lists.only((facts["sign"] != 0) | facts["validates"] | (random.random(len(facts)) < MISSES_KEPT))
