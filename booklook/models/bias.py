"""A rating as the overall mean, plus how generous the reader is, plus how good the book is."""

from dataclasses import dataclass

import numpy as np

from booklook.archive import Arrays
from booklook.errors import BookLookError
from booklook.features.book_means import BookMeans
from booklook.models.contract import Model
from booklook.models.settings import Settings
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Queries, Snapshot

LEAST_SHRINKAGE, USUAL_SHRINKAGE, MOST_SHRINKAGE = 1.5, 4.0, 25.0
FEWEST_TO_ESTIMATE = 100


@dataclass(frozen=True)
class BiasSettings(Settings):
    passes: int = 4


class Bias(Model[BiasSettings]):
    """Only the books' biases are stored. A reader's comes from the history in the query."""

    name = "bias"
    settings_type = BiasSettings
    scores_are_ratings = True

    def _learn(self) -> Arrays:
        rated = self._rated()
        shelves = rated.shelves
        require_numbers(self.name, shelves)
        self._mean = float(shelves.ratings.mean(dtype=np.float64))
        self._book_biases, priors = np.zeros((2, len(rated.books)))
        for _ in range(self.settings.passes):
            self._reader_shrinkage = _shrinkage(
                shelves.readers, shelves.ratings - self._mean - self._book_biases[shelves.books]
            )
            residuals = self._books_residuals(shelves)
            book_shrinkage = _shrinkage(shelves.books, residuals - priors[shelves.books])
            means = BookMeans(rated, residuals, book_shrinkage)
            self._book_biases, priors = means.of_books(), means.priors
        biased = self._book_biases != 0
        return {
            "mean": np.array(self._mean),
            "shrinkages": np.array([self._reader_shrinkage, book_shrinkage]),
            "books": self.snapshot.books["book"][biased],
            "biases": self._book_biases[biased],
        }

    def _prepare(self) -> None:
        self._mean = float(self.parameters["mean"])
        self._reader_shrinkage, book_shrinkage = self.parameters["shrinkages"]
        biases = np.zeros(len(self.snapshot.books) + 1)  # the last takes those of books that have gone
        biases[self.snapshot.get_parameter_rows(self.parameters["books"])] = self.parameters["biases"]
        self._book_biases = biases[:-1]
        rated = self._rated()
        self._books = BookMeans(rated, self._books_residuals(rated.shelves), book_shrinkage)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self.baseline(queries, pairs)

    def residuals(self, shelves: Shelves) -> np.ndarray:
        """What the biases leave of each rating; NaN where there is none."""
        residuals, sums, counts = self._readers_residuals(shelves)
        return residuals - (sums / (counts + self._reader_shrinkage))[shelves.readers]

    def baseline(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        shelves, askers = queries.histories, pairs.queries
        residuals, sums, counts = self._readers_residuals(shelves)
        own = shelves.look_up(residuals, askers, pairs.books)
        others = counts[askers] - ~np.isnan(own)
        readers = (sums[askers] - np.nan_to_num(own)) / (others + self._reader_shrinkage)
        return self._mean + readers + self._books.of_pairs(queries, pairs)

    def _rated(self) -> Snapshot:
        return self.snapshot.with_shelves(self.snapshot.shelves.rated())

    def _books_residuals(self, shelves: Shelves) -> np.ndarray:
        """What the readers' biases leave of each rating."""
        return self.residuals(shelves) + self._book_biases[shelves.books]

    def _readers_residuals(self, shelves: Shelves) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """What the books' biases leave of each rating, then its sum and count for each reader."""
        residuals = shelves.ratings - self._mean - self._book_biases[shelves.books]
        sums = np.bincount(shelves.readers, np.nan_to_num(residuals), shelves.shape[0])
        return residuals, sums, np.bincount(shelves.readers, ~np.isnan(residuals), shelves.shape[0])


def spread_of(residuals: np.ndarray) -> float:
    """The standard deviation, without NaNs and never zero. In this unit, the same settings suit every scale."""
    return max(float(np.nanstd(residuals)), 1e-6)


def require_numbers(model: str, shelves: Shelves) -> None:
    if np.isnan(shelves.ratings).all():
        raise BookLookError(f"`{model}` needs ratings in numbers, and the library has none. Train `popular` instead.")


def _shrinkage(groups: np.ndarray, values: np.ndarray) -> float:
    """How many imagined zeros a group's mean deserves: the variance within groups over that between them."""
    counts, sums = np.bincount(groups), np.bincount(groups, values)
    group_count, explained = np.count_nonzero(counts), (sums**2 / counts.clip(1)).sum()
    if len(values) - group_count < FEWEST_TO_ESTIMATE:
        return USUAL_SHRINKAGE
    within = ((values**2).sum() - explained) / (len(values) - group_count)
    between = (explained - group_count * within) / len(values)
    return float(np.clip(within / max(between, 1e-9), LEAST_SHRINKAGE, MOST_SHRINKAGE))
