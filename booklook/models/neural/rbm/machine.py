"""A conditional restricted Boltzmann machine with softmax visible units.

A rating's surprise is its level's value less the mean of its prior. A reader's ratings v and hidden units h, each 0 or
1, have the negative energy

    sum of log prior(v[i])  +  sum of surprise(v[i]) * weights[i, j] * (h[j] - 1/2)  +  sum of leanings[j] * h[j]

where the leanings follow from which books were read. So one weight tilts all of a book's levels up or down.
"""

import numpy as np
import torch
from torch import nn

from booklook.models.neural.rbm.cases import Cases
from booklook.models.neural.rbm.levels import Levels

FIRST_SPREAD = 0.02


class Machine(nn.Module):
    def __init__(self, levels: np.ndarray, books: int, hidden: int) -> None:
        super().__init__()
        self.levels = Levels(levels)
        self.weights = nn.Parameter(FIRST_SPREAD * torch.randn(books, hidden))
        self.read_weights = nn.Parameter(torch.zeros(books, hidden))
        self.biases = nn.Parameter(torch.zeros(hidden))

    def hidden_chances(self, cases: Cases) -> torch.Tensor:
        """Readers by hidden units: the chance that each is on, given the reader's ratings."""
        return self._hidden_chances(cases, cases.surprises, self._leanings(cases))

    def level_logits(self, log_prior: torch.Tensor, tilts: torch.Tensor) -> torch.Tensor:
        """Levels by ratings. A tilt is a book's weights times the hidden units, counted from a half."""
        return log_prior + self.levels.values[:, None] * tilts

    def lift(self, hidden: torch.Tensor, books: torch.Tensor, expected: torch.Tensor) -> torch.Tensor:
        """How far each row of `hidden` moves the mean rating of its book."""
        log_prior, tilts = self.levels.log_prior(expected), ((hidden - 0.5) * self.weights[books]).sum(1)
        return self.levels.mean(self.level_logits(log_prior, tilts)) - self.levels.mean(log_prior)

    def gradients(self, cases: Cases) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Of the weights, the read weights and the biases, by one step of contrastive divergence.

        The step samples the hidden units, and rebuilds each rating as its mean.
        """
        rated, leanings = cases.rated, self._leanings(cases)
        awake = self._hidden_chances(cases, cases.surprises, leanings)
        tilts = rated.products(torch.bernoulli(awake) - 0.5, self.weights)
        dreamt = self.levels.mean(self.level_logits(cases.log_prior, tilts)) - cases.prior_means
        asleep = self._hidden_chances(cases, dreamt, leanings)
        return (
            rated.sum_by_book(dreamt, asleep - 0.5).sub_(rated.sum_by_book(cases.surprises, awake - 0.5)),
            cases.read.sum_by_book(cases.read_shares, asleep - awake),
            (asleep - awake).sum(0),
        )

    def _leanings(self, cases: Cases) -> torch.Tensor:
        return self.biases + cases.read.sum_by_reader(cases.read_shares, self.read_weights)

    def _hidden_chances(self, cases: Cases, surprises: torch.Tensor, leanings: torch.Tensor) -> torch.Tensor:
        return torch.sigmoid(leanings + cases.rated.sum_by_reader(surprises, self.weights))
