"""DeepCoNN (Zheng, Noroozi and Yu, 2017) and D-Attn (Seo, Huang, Yang and Liu, 2017), trained as `anr` is."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import nn

from booklook.archive import Arrays
from booklook.models.bias import Bias
from booklook.models.neural.anr.course import Course, Examples
from booklook.models.neural.anr.documents import Documents, shelved_reviews
from booklook.models.neural.anr.network import NEVER, by_like_length
from booklook.models.neural.anr.settings import AnrSettings
from booklook.models.neural.anr.word_vectors import first_vectors
from booklook.models.neural.anr.words import NO_WORD
from booklook.models.neural.base import NeuralModel, spread_left, unexplained
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Queries

SUMMARY, INTERACTIONS, LOCAL_WINDOW = 50, 10, 5


@dataclass(frozen=True)
class BaselineSettings(AnrSettings):
    filters: int = 50


def _windows(words: torch.Tensor, width: int) -> torch.Tensor:
    """Documents by places by the vectors of the `width` words around each place, end to end."""
    padded = nn.functional.pad(words, (0, 0, (width - 1) // 2, width // 2))
    return padded.flatten(1).unfold(1, width * words.shape[2], words.shape[2])


class PooledFilters(nn.Module):
    """A convolution and its highest value over the words, or 0 for an empty document."""

    def __init__(self, size: int, width: int, filters: int) -> None:
        super().__init__()
        self.width, self.filters = width, nn.Linear(width * size, filters)

    def forward(self, words: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
        # Only a filter's best place has a gradient, so the search for it needs none.
        with torch.no_grad():
            values = self.filters.weight @ _windows(words, self.width).mT
            best = values.add_(NEVER * ~is_word.mT).max(2).indices
        padded = nn.functional.pad(words, (0, 0, (self.width - 1) // 2, self.width // 2))
        starts = best + padded.shape[1] * torch.arange(len(words), device=words.device)[:, None]
        places = starts[..., None] + torch.arange(self.width, device=words.device)
        chosen = padded.flatten(0, 1).index_select(0, places.flatten()).view(*best.shape, -1)
        return ((chosen * self.filters.weight).sum(2) + self.filters.bias) * is_word.any(1)


class ConvolutionTower(nn.Module):
    def __init__(self, size: int, settings: BaselineSettings) -> None:
        super().__init__()
        self.convolution = PooledFilters(size, 3, settings.filters)
        self.summary = nn.Sequential(nn.ReLU(), nn.Linear(settings.filters, SUMMARY), nn.Dropout(settings.dropout))

    def forward(self, words: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
        return self.summary(self.convolution(words, is_word))


class AttentionTower(nn.Module):
    """Local attention sees five words. Global attention sees the word and its whole document's mean."""

    def __init__(self, size: int, settings: BaselineSettings) -> None:
        super().__init__()
        filters = settings.filters
        self.local_gate, self.local = nn.Linear(size, LOCAL_WINDOW, bias=False), PooledFilters(size, 1, 2 * filters)
        self.global_gate, self.global_context = nn.Linear(size, 1), nn.Linear(size, 1)
        self.wholes = nn.ModuleList(PooledFilters(size, width, filters) for width in (2, 3, 4))
        self.summary = nn.Sequential(
            nn.Tanh(),
            nn.Linear(5 * filters, 5 * filters),
            nn.ReLU(),
            nn.Dropout(settings.dropout),
            nn.Linear(5 * filters, SUMMARY),
        )

    def forward(self, words: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
        votes = _windows(self.local_gate(words), LOCAL_WINDOW)[..., :: LOCAL_WINDOW + 1]  # each word's, for its place
        mean = words.sum(1, keepdim=True) / is_word.sum(1, keepdim=True).clamp(min=1)
        near = words * votes.sum(2, keepdim=True).sigmoid()
        whole = words * (self.global_gate(words) + self.global_context(mean)).sigmoid()
        return self.summary(torch.cat([self.local(near, is_word), *(own(whole, is_word) for own in self.wholes)], 1))


class TwoTowers(nn.Module):
    tower: type[ConvolutionTower | AttentionTower]

    def __init__(self, vectors: torch.Tensor, settings: BaselineSettings) -> None:
        super().__init__()
        self.vectors = nn.Embedding.from_pretrained(nn.functional.pad(vectors, (0, 0, 1, 0)), False, NO_WORD)
        self.towers = nn.ModuleList(self.tower(vectors.shape[1], settings) for _ in range(2))

    def summaries(self, *documents: torch.Tensor) -> list[torch.Tensor]:
        return [
            by_like_length(partial(self._read, tower), own) for tower, own in zip(self.towers, documents, strict=True)
        ]

    def _read(self, tower: nn.Module, documents: torch.Tensor) -> torch.Tensor:
        return tower(self.vectors(documents), (documents != NO_WORD)[..., None])


class DeepConn(TwoTowers):
    """The two summaries meet in a factorisation machine."""

    tower = ConvolutionTower

    def __init__(self, vectors: torch.Tensor, settings: BaselineSettings) -> None:
        super().__init__(vectors, settings)
        self.linear = nn.Linear(2 * SUMMARY, 1)
        self.factors = nn.Parameter(0.01 * torch.randn(2 * SUMMARY, INTERACTIONS))

    def forward(self, readers: torch.Tensor, books: torch.Tensor) -> torch.Tensor:
        both = torch.cat(self.summaries(readers, books), 1)
        pairwise = (both @ self.factors).square() - both.square() @ self.factors.square()
        return self.linear(both)[:, 0] + pairwise.sum(1) / 2


class DAttn(TwoTowers):
    tower = AttentionTower

    def forward(self, readers: torch.Tensor, books: torch.Tensor) -> torch.Tensor:
        return torch.mul(*self.summaries(readers, books)).sum(1)


class TextBaseline(NeuralModel[BaselineSettings]):
    """As published, the network gives the whole rating. `on_biases`, it has the same help from them as `anr`."""

    network_type: type[TwoTowers]
    on_biases = False

    def _learn_network(self, biases: Bias, validation: Shelves, device: torch.device) -> Arrays:
        course = self._course = Course(biases.snapshot, self.supplies.reviews, self.settings, device)
        shelves, spread = biases.snapshot.shelves, spread_left(biases)
        self._mean = np.nanmean(shelves.ratings)
        lessons, checks = (
            Examples(
                part.readers,
                part.books,
                (unexplained(biases, part) if self.on_biases else part.ratings - self._mean) / spread,
            )
            for part in (shelves, validation)
        )
        self._network = self.network_type(first_vectors(course.vocabulary, self.settings), self.settings)
        course.teach("Training a baseline", self._network, lessons, checks, self.settings.epochs)
        self._gain = spread * course.trust(self._network, checks)
        return {}

    def _prepare(self) -> None:
        """Like `anr`, it answers from the validation reviews too."""
        super()._prepare()
        course, community = self._course, self.snapshot.community
        readers = np.arange(len(community.ids))
        written = shelved_reviews(self.supplies.reviews, "reader", readers, community, self.snapshot.books["book"])
        course.of_readers, course.of_books = (
            Documents(written, side, course.vocabulary, self.settings.length) for side in ("reader", "book")
        )

    def lift(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        asked = Examples(queries.own_rows[pairs.queries], pairs.books, np.zeros(len(pairs)))
        answers = self._gain * self._course.answers(self._network, asked)
        return answers if self.on_biases else answers + self._mean - self.biases.baseline(queries, pairs)


class DeepConnModel(TextBaseline):
    network_type = DeepConn


class DAttnModel(TextBaseline):
    network_type = DAttn


class DeepConnOnBiases(DeepConnModel):
    on_biases = True


BASELINES = {"DeepCoNN": DeepConnModel, "D-Attn": DAttnModel, "DeepCoNN on the biases": DeepConnOnBiases}
