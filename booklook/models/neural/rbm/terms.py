"""Put a library's shelves into the machine's terms: its own numbers for books, and ratings in standard units."""

from dataclasses import replace

import numpy as np
import torch

from booklook.archive import Arrays
from booklook.models.bias import Bias
from booklook.models.neural.base import spread_left
from booklook.models.neural.rbm.cases import Cases
from booklook.models.neural.rbm.levels import Levels
from booklook.models.neural.rbm.machine import Machine
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Queries

FEWEST_RATINGS = 3  # for a book to have a visible unit


def choose_terms(biases: Bias, most_books: int) -> Arrays:
    shelves = biases.snapshot.shelves
    counts = np.bincount(shelves.books[~np.isnan(shelves.ratings)], minlength=shelves.shape[1])
    most_rated = np.argsort(-counts, kind="stable")[:most_books]
    return {
        "visible": biases.snapshot.books["book"].iloc[np.sort(most_rated[counts[most_rated] >= FEWEST_RATINGS])],
        "centre": np.nanmean(shelves.ratings, dtype=float),
        "spread": np.array(spread_left(biases)),
    }


class Terms:
    def __init__(self, biases: Bias, chosen: Arrays) -> None:
        self._biases, self._centre, self._spread = biases, float(chosen["centre"]), float(chosen["spread"])
        self.size = len(chosen["visible"])
        # Each book's visible unit, or -1. The last place is that of an unknown book.
        self.units = np.full(len(biases.snapshot.books) + 1, -1)
        books = biases.snapshot.get_parameter_rows(chosen["visible"])
        self.units[books[books >= 0]] = np.flatnonzero(books >= 0)

    def standard(self, ratings: np.ndarray) -> np.ndarray:
        return (ratings - self._centre) / self._spread

    def histories(self, queries: Queries) -> tuple[Shelves, np.ndarray]:
        """The entries of books that have a unit, and what the biases would expect of each if it were unrated."""
        kept = queries.histories.only(self.units[queries.histories.books] >= 0)
        expected = self._biases.baseline(queries, Pairs(kept.readers, kept.books))
        renumbered = replace(
            kept, shape=(len(queries), self.size), books=self.units[kept.books], ratings=self.standard(kept.ratings)
        )
        return renumbered, self.standard(expected)

    def cases(self, queries: Queries, levels: Levels) -> Cases:
        return Cases.of(*self.histories(queries), levels)

    def lift(self, machine: Machine, cases: Cases, pairs: Pairs, baseline: np.ndarray) -> np.ndarray:
        """What the machine adds to each pair's `baseline`, on the library's scale. A book with no unit gets nothing."""
        units, lifts = self.units[pairs.books], np.zeros(len(pairs))
        visible, device = units >= 0, machine.weights.device
        readers, books = (torch.tensor(rows[visible], device=device) for rows in (pairs.queries, units))
        expected = machine.weights.new_tensor(self.standard(baseline[visible]))
        lifts[visible] = machine.lift(machine.hidden_chances(cases)[readers], books, expected).cpu().numpy()
        return self._spread * lifts
