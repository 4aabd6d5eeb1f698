"""Readers as the machine sees them: a visible unit for each book that they rated, and none for any other."""

from dataclasses import dataclass

import numpy as np
import torch

from booklook.models.neural.rbm.levels import Levels
from booklook.models.neural.rbm.sparse import Pattern
from booklook.shelves import BEGUN, Shelves


@dataclass(frozen=True)
class Cases:
    rated: Pattern
    log_prior: torch.Tensor  # levels by entries of `rated`
    prior_means: torch.Tensor
    surprises: torch.Tensor  # each rating's level, less its prior's mean
    read: Pattern  # rated or not
    read_shares: torch.Tensor  # less for each book of a long history, which would otherwise drown the ratings

    @classmethod
    def of(cls, shelves: Shelves, expected: np.ndarray, levels: Levels) -> Cases:
        """`shelves` is in the machine's terms, and `expected` is what the biases make of each of its entries."""
        tensor, device = levels.values.new_tensor, levels.values.device
        is_rated = ~np.isnan(shelves.ratings)
        rated, read = shelves.only(is_rated), shelves.only(shelves.are(*BEGUN))
        log_prior = levels.log_prior(tensor(expected[is_rated]))
        prior_means = levels.mean(log_prior)
        surprises = levels.values[levels.nearest(tensor(rated.ratings))] - prior_means
        shares = tensor(np.diff(read.starts)[read.readers] ** -0.5)
        return cls(Pattern(rated, device), log_prior, prior_means, surprises, Pattern(read, device), shares)
