"""The RBM's step as a textbook writes it: dense readers by books, with a mask over what is unrated."""

import torch

from booklook.models.neural.rbm.cases import Cases
from booklook.models.neural.rbm.machine import Machine
from booklook.models.neural.rbm.sparse import Pattern


class PlainMachine(Machine):
    def gradients(self, cases: Cases) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        rated, read = cases.rated, _dense(cases.read, cases.read_shares)
        mask, surprises = _dense(rated, torch.ones_like(cases.surprises)), _dense(rated, cases.surprises)
        leanings = self.biases + read @ self.read_weights
        awake = torch.sigmoid(leanings + surprises @ self.weights)
        tilts = (torch.bernoulli(awake) - 0.5) @ self.weights.T
        logits = self.level_logits(_dense(rated, cases.log_prior).flatten(1), tilts.flatten())
        dreamt = mask * self.levels.mean(logits).view_as(mask) - _dense(rated, cases.prior_means)
        asleep = torch.sigmoid(leanings + dreamt @ self.weights)
        of_weights = dreamt.T @ (asleep - 0.5) - surprises.T @ (awake - 0.5)
        return of_weights, read.T @ (asleep - awake), (asleep - awake).sum(0)


def _dense(pattern: Pattern, values: torch.Tensor) -> torch.Tensor:
    dense = values.new_zeros(*values.shape[:-1], *pattern.shape)
    dense[..., pattern.readers, pattern.books] = values
    return dense
