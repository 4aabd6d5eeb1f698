"""Teach a network that reads a reader's and a book's document to give a number for the pair."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import mse_loss

from booklook.errors import BookLookError
from booklook.models.neural.anr.documents import Documents, shelved_reviews
from booklook.models.neural.anr.settings import AnrSettings
from booklook.models.neural.anr.words import FEWEST_WRITERS, choose_vocabulary
from booklook.models.neural.early_stopping import train_until_stale
from booklook.reviews import Reviews
from booklook.snapshot import Snapshot


@dataclass(frozen=True)
class Examples:
    readers: np.ndarray
    books: np.ndarray
    targets: np.ndarray

    def __len__(self) -> int:
        return len(self.targets)


class Course:
    """The documents of a Snapshot. No example's documents hold its own review."""

    def __init__(self, snapshot: Snapshot, reviews: Reviews, settings: AnrSettings, device: torch.device) -> None:
        self.settings, self.device = settings, device
        community = snapshot.community
        written = shelved_reviews(reviews, "reader", np.arange(len(community.ids)), community, snapshot.books["book"])
        self.vocabulary = choose_vocabulary(written["review"], written["reader"].to_numpy(), settings.words)
        if self.vocabulary.empty:
            raise BookLookError(
                f"`anr` needs reviews, and the library has no word that {FEWEST_WRITERS} readers have used. "
                "Load some, or train `popular` or `hybrid` instead."
            )
        self.of_readers = Documents(written, "reader", self.vocabulary, settings.length)
        self.of_books = Documents(written, "book", self.vocabulary, settings.length)

    def teach(self, task: str, network: torch.nn.Module, training: Examples, validation: Examples, epochs: int) -> int:
        """For at most `epochs`; the answer is the best one."""
        optimiser = self.optimiser(network)
        return train_until_stale(
            task,
            network,
            lambda: self.run_epoch(network, optimiser, training),
            lambda: float(np.square(self.answers(network, validation) - validation.targets).sum()),
            epochs,
            self.settings.patience,
        )

    def trust(self, network: torch.nn.Module, validation: Examples) -> float:
        """The share of the network's say that validation bears out: none, where the text tells nothing."""
        answers = self.answers(network, validation)
        return float(np.clip(answers @ validation.targets / max(answers @ answers, 1e-12), 0, 1))

    def optimiser(self, network: torch.nn.Module) -> torch.optim.Optimizer:
        return torch.optim.Adam(network.to(self.device).parameters(), self.settings.rate, fused=True)

    def run_epoch(self, network: torch.nn.Module, optimiser: torch.optim.Optimizer, examples: Examples) -> None:
        for rows in self._batches(torch.randperm(len(examples)).numpy()):
            answers = self._ask(network, examples, rows)
            optimiser.zero_grad()
            mse_loss(answers, answers.new_tensor(examples.targets[rows])).backward()
            optimiser.step()

    @torch.no_grad()
    def answers(self, network: torch.nn.Module, examples: Examples) -> np.ndarray:
        network.eval()
        answers = np.zeros(len(examples))
        for rows in self._batches(np.arange(len(examples))):
            answers[rows] = self._ask(network, examples, rows).cpu().numpy()
        return answers

    def _batches(self, rows: np.ndarray) -> list[np.ndarray]:
        return [rows[start : start + self.settings.batch] for start in range(0, len(rows), self.settings.batch)]

    def _ask(self, network: torch.nn.Module, examples: Examples, rows: np.ndarray) -> torch.Tensor:
        readers, books = examples.readers[rows], examples.books[rows]
        documents = self.of_readers.words(readers, left_out=books), self.of_books.words(books, left_out=readers)
        return network(*(torch.as_tensor(words, device=self.device) for words in documents))
