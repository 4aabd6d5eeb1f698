"""The few values that a visible unit can take, and how likely each is before the hidden units are heard."""

import numpy as np
import torch
from torch import nn

MOST_LEVELS = 10
PRIOR_SAMPLE = 20_000
PRIOR_RIDGE = 1e-4  # keeps the fit finite when the biases alone can tell the levels apart


def choose_levels(ratings: np.ndarray) -> np.ndarray:
    """The ratings in use or, when there are too many, evenly spaced ones that the others are rounded to."""
    used = np.unique(ratings)
    return used if len(used) <= MOST_LEVELS else np.linspace(used[0], used[-1], MOST_LEVELS)


class Levels(nn.Module):
    """The visible biases: a multinomial regression of a rating's level on what the `bias` model expects."""

    values: torch.Tensor

    def __init__(self, values: np.ndarray) -> None:
        super().__init__()
        self.register_buffer("values", torch.tensor(values, dtype=torch.float32))
        self.heights = nn.Parameter(torch.zeros(len(values)))
        self.slopes = nn.Parameter(torch.zeros(len(values)))

    def nearest(self, ratings: torch.Tensor) -> torch.Tensor:
        return torch.bucketize(ratings, (self.values[1:] + self.values[:-1]) / 2)

    def log_prior(self, expected: torch.Tensor) -> torch.Tensor:
        """Levels by ratings."""
        return (self.heights[:, None] + self.slopes[:, None] * expected).log_softmax(0)

    def mean(self, logits: torch.Tensor) -> torch.Tensor:
        return self.values @ logits.softmax(0)

    def fit(self, expected: np.ndarray, ratings: np.ndarray) -> None:
        sample = torch.randperm(len(ratings))[:PRIOR_SAMPLE].numpy()
        inputs, levels = self.values.new_tensor(expected[sample]), self.nearest(self.values.new_tensor(ratings[sample]))
        optimiser = torch.optim.LBFGS(self.parameters(), max_iter=50, line_search_fn="strong_wolfe")

        def loss() -> torch.Tensor:
            optimiser.zero_grad()
            penalty = PRIOR_RIDGE * (self.heights.square() + self.slopes.square()).sum()
            total = penalty - self.log_prior(inputs).gather(0, levels[None]).mean()
            total.backward()
            return total

        optimiser.step(loss)
