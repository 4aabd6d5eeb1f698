"""Contrastive divergence over batches of readers."""

import numpy as np
import torch

from booklook.models.neural.rbm.cases import Cases
from booklook.models.neural.rbm.machine import Machine
from booklook.models.neural.rbm.settings import RbmSettings
from booklook.models.neural.rbm.terms import Terms
from booklook.snapshot import Snapshot


class Trainer:
    """The batches are fixed, so that their sparse patterns are built once. Each epoch takes them in a new order."""

    def __init__(self, machine: Machine, batches: list[Cases], settings: RbmSettings) -> None:
        self._machine, self._batches, self._read_ridge = machine, batches, settings.read_ridge
        rated_books = torch.cat([cases.rated.books for cases in batches])
        counts = torch.bincount(rated_books, minlength=len(machine.weights))[:, None]
        self._ridges, self._ratings = settings.ridge + settings.ridge_per_rating * counts, max(len(rated_books), 1)
        learnt = [machine.weights, machine.read_weights, machine.biases]
        self._optimiser = torch.optim.Adam(learnt, settings.rate, fused=True)

    def run_epoch(self) -> None:
        machine = self._machine
        for place in torch.randperm(len(self._batches)).tolist():
            cases = self._batches[place]
            of_weights, of_read_weights, machine.biases.grad = machine.gradients(cases)
            share = len(cases.surprises) / self._ratings  # so that an epoch applies each ridge once
            machine.weights.grad = of_weights.addcmul_(machine.weights, self._ridges, value=share)
            machine.read_weights.grad = of_read_weights.add_(machine.read_weights, alpha=share * self._read_ridge)
            self._optimiser.step()


def draw_batches(snapshot: Snapshot, terms: Terms, size: int) -> list[np.ndarray]:
    """The readers who have two ratings to relate, shuffled, in groups of about `size` ratings."""
    shelves = snapshot.shelves
    counts = np.bincount(shelves.readers[(terms.units[shelves.books] >= 0) & ~np.isnan(shelves.ratings)], minlength=1)
    readers = np.flatnonzero(counts > 1)
    shuffled = readers[torch.randperm(len(readers)).numpy()]
    return np.array_split(shuffled, np.clip(counts[readers].sum() // size, 1, max(len(readers), 1)))
