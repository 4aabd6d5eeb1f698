import numpy as np
import torch

from booklook.archive import Arrays
from booklook.models.bias import Bias
from booklook.models.findings import Findings
from booklook.models.neural.base import NeuralModel, as_arrays, restored
from booklook.models.neural.early_stopping import train_until_stale
from booklook.models.neural.rbm.hidden_units import HiddenUnit, describe_units
from booklook.models.neural.rbm.levels import choose_levels
from booklook.models.neural.rbm.machine import Machine
from booklook.models.neural.rbm.settings import RbmSettings
from booklook.models.neural.rbm.terms import Terms, choose_terms
from booklook.models.neural.rbm.trainer import Trainer, draw_batches
from booklook.models.own_rating import score_without_own
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Queries


class Rbm(NeuralModel[RbmSettings]):
    """A reader is a case, and is not stored: their hidden units follow from the history in the query."""

    name = "rbm"
    settings_type = RbmSettings

    def _learn_network(self, biases: Bias, validation: Shelves, device: torch.device) -> Arrays:
        settings, snapshot = self.settings, biases.snapshot
        chosen = choose_terms(biases, settings.visible)
        terms, rated = Terms(biases, chosen), snapshot.shelves.rated()
        ratings = terms.standard(rated.ratings)
        machine = Machine(choose_levels(ratings), terms.size, settings.hidden)
        machine.levels.fit(terms.standard(biases.baseline(*snapshot.ask_about(rated))), ratings)
        machine.requires_grad_(False).to(device)

        groups = draw_batches(snapshot, terms, settings.batch)
        trainer = Trainer(
            machine, [terms.cases(snapshot.queries_of_rows(own), machine.levels) for own in groups], settings
        )
        queries, pairs = snapshot.ask_about(validation)
        cases, baseline = terms.cases(queries, machine.levels), biases.baseline(queries, pairs)

        def validation_error() -> float:
            return np.square(baseline + terms.lift(machine, cases, pairs, baseline) - validation.ratings).sum()

        epochs, patience = settings.epochs, settings.patience
        best_epoch = train_until_stale("Training rbm", machine, trainer.run_epoch, validation_error, epochs, patience)
        self.findings = Findings({"best_epoch": best_epoch})
        if not best_epoch:
            machine.weights.zero_()  # or its random start would be shown as something that it had learned
        return chosen | as_arrays(machine)

    def _prepare(self) -> None:
        super()._prepare()
        self._terms = Terms(self.biases, self.parameters)
        levels = self.parameters["network.levels.values"]
        self._machine = restored(lambda: Machine(levels, self._terms.size, self.settings.hidden), self.parameters)

    def hidden_units(self, top: int) -> list[HiddenUnit]:
        """The strongest first, each with the `top` books that it loves most and hates most."""
        units = self._terms.units[:-1]
        weights = self.parameters["network.weights"][units[units >= 0]]
        return describe_units(weights, self.snapshot.books["book"].to_numpy()[units >= 0], top)

    def lift(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return score_without_own(self._lift_unshelved, queries, pairs)

    def _lift_unshelved(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        cases = self._terms.cases(queries, self._machine.levels)
        return self._terms.lift(self._machine, cases, pairs, self.biases.baseline(queries, pairs))
