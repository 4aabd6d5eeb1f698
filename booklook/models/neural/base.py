"""What the neural models share: a network learns what the biases leave of each rating."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch

from booklook.archive import Arrays
from booklook.errors import BookLookError
from booklook.models.bias import Bias, BiasSettings, require_numbers, spread_of
from booklook.models.contract import Model
from booklook.models.neural.devices import choose_device, seeded
from booklook.models.settings import Settings
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Queries

MOST_VALIDATING = 20_000
NETWORK = "network."


@dataclass(frozen=True)
class NeuralSettings(Settings):
    validation: float = 0.1  # the share of the ratings that stops the training

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.validation > 0.5:
            raise BookLookError(f"The setting validation must be at most 0.5, and you gave {self.validation}.")


class NeuralModel[SettingsType: NeuralSettings](Model[SettingsType]):
    """It trains on the chosen device, and answers on the processor."""

    scores_are_ratings = True
    memorises = True

    def _learn(self) -> Arrays:
        device, settings, shelves = choose_device(self.supplies.device), self.settings, self.snapshot.shelves
        require_numbers(self.name, shelves)
        rated = np.flatnonzero(~np.isnan(shelves.ratings))
        # One by one, and not in `sample_opinions`' runs, which would leave most of these readers with no history.
        size, validates = min(MOST_VALIDATING, int(settings.validation * len(rated))), np.zeros(len(shelves), bool)
        validates[np.random.default_rng([settings.seed, *b"validate"]).choice(rated, size, replace=False)] = True
        biases = Bias(BiasSettings()).learn(self.snapshot.with_shelves(shelves.only(~validates)))
        with seeded(settings.seed, device):
            learnt = self._learn_network(biases, shelves.only(validates), device)
        return Bias(BiasSettings()).learn(self.snapshot).parameters | learnt

    def _prepare(self) -> None:
        self.biases = Bias(BiasSettings()).take_up(self.snapshot, self.parameters)

    def _score(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        with torch.no_grad():
            return self.biases.baseline(queries, pairs) + self.lift(queries, pairs)

    @abstractmethod
    def _learn_network(self, biases: Bias, validation: Shelves, device: torch.device) -> Arrays:
        """Learn from the Snapshot of `biases`, which lacks the entries of `validation`."""

    @abstractmethod
    def lift(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """What the network adds to the biases. The pair's own rating and review must not count."""


def unexplained(biases: Bias, shelves: Shelves) -> np.ndarray:
    """How far each rating lies above what the biases would say without it."""
    return shelves.ratings - biases.baseline(*biases.snapshot.ask_about(shelves))


def spread_left(biases: Bias) -> float:
    return spread_of(biases.residuals(biases.snapshot.shelves))


def as_arrays(network: torch.nn.Module) -> Arrays:
    return {NETWORK + name: values.cpu().numpy() for name, values in network.state_dict().items()}


def restored[Network: torch.nn.Module](build: Callable[[], Network], parameters: Arrays) -> Network:
    with torch.device("meta"):  # so that no starting weights are drawn, only to be replaced
        network = build()
    stored = {name: torch.tensor(parameters[NETWORK + name]) for name in network.state_dict()}
    network.load_state_dict(stored, assign=True)
    return network.eval().requires_grad_(False)
