"""The layers of ANR. Documents come as padded rows of word numbers."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn import functional

from booklook.models.neural.anr.settings import AnrSettings
from booklook.models.neural.anr.words import NO_WORD

DOCUMENTS_IN_CACHE = 32  # as many as a processor's cache holds the meanings of
USUAL_SPREAD = 0.5
NEVER = -1e9  # as a logit; finite, so that an empty document still has a softmax


def _weights(*shape: int, spread: float) -> nn.Parameter:
    return nn.Parameter(spread * torch.randn(shape))


class AspectReader(nn.Module):
    """Sums a document up once for each aspect, attending to the words that speak of it."""

    def __init__(self, vectors: torch.Tensor, settings: AnrSettings) -> None:
        super().__init__()
        size, aspects = vectors.shape[1], settings.aspects
        self.vectors = nn.Parameter(functional.pad(vectors, (0, 0, 1, 0)))  # NO_WORD's row comes first
        self.projections = _weights(aspects, size, settings.aspect_size, spread=size**-0.5)
        self.keys = _weights(aspects, settings.window, settings.aspect_size, spread=0.1)

    def forward(self, documents: torch.Tensor) -> torch.Tensor:
        """Documents by aspects by their size."""
        meanings, votes, renumbered = self._look_up(documents)

        def weigh(words: torch.Tensor) -> torch.Tensor:
            """Every aspect's meanings by every aspect's attention, as one large product beats many small ones."""
            return _attention(votes, words) @ meanings.index_select(0, words.flatten()).unflatten(0, words.shape)

        crossed = by_like_length(weigh, renumbered).unflatten(2, (len(self.keys), -1))
        return crossed.diagonal(dim1=1, dim2=2).mT

    def most_attended(self, document: torch.Tensor, count: int) -> list[np.ndarray]:
        """For each aspect, the document's words with the most attention at any one use, the highest first."""
        _, votes, renumbered = self._look_up(document[None])
        words = document[document != NO_WORD].numpy()
        attention = _attention(votes, renumbered)[0, :, : len(words)].numpy()
        return [pd.unique(words[np.argsort(-own, kind="stable")])[:count] for own in attention]

    def _look_up(self, documents: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """What depends on a word alone, worked out once for each distinct word and not at each of its uses.

        That is its meanings to the aspects, end to end, and its votes for the attention at each place in a window.
        Third come the documents, numbered by those words.
        """
        used = torch.bincount(documents.flatten(), minlength=1) > 0
        used[NO_WORD] = True
        distinct = used.nonzero()[:, 0]
        vectors = self.vectors.index_select(0, distinct) * (distinct != NO_WORD)[:, None]
        meanings = torch.einsum("wv,avs->was", vectors, self.projections)
        votes = torch.einsum("was,aos->oaw", meanings, self.keys)
        return meanings.flatten(1), votes, (used.cumsum(0) - 1).take(documents)


def by_like_length(read: Callable[[torch.Tensor], torch.Tensor], documents: torch.Tensor) -> torch.Tensor:
    """`read(documents)`, worked out for a few of like length at a time, which spares most of the padding."""
    lengths, order = (documents != NO_WORD).sum(1).sort(stable=True)
    size = DOCUMENTS_IN_CACHE if documents.is_cpu else len(documents)
    groups = zip(order.split(size), lengths.split(size), strict=True)
    return torch.cat([read(documents[rows, : max(int(own[-1]), 1)]) for rows, own in groups])[order.argsort()]


def _attention(votes: torch.Tensor, documents: torch.Tensor) -> torch.Tensor:
    """Documents by aspects by places."""
    (count, length), reach = documents.shape, len(votes) // 2
    windows = functional.pad(documents, (reach, reach), value=NO_WORD).unfold(1, length, 1)
    voters = windows.transpose(0, 1).reshape(len(votes), 1, -1).expand(-1, votes.shape[1], -1)
    logits = votes.gather(2, voters).sum(0).unflatten(1, (count, length)) + NEVER * (documents == NO_WORD)
    return logits.transpose(0, 1).softmax(2)


class CoAttention(nn.Module):
    """Judges a pair aspect by aspect. How much an aspect matters to each side depends on the other side."""

    def __init__(self, settings: AnrSettings) -> None:
        super().__init__()
        size, hidden = settings.aspect_size, settings.coattention_size
        # Documents are departures from these, so that a book's reviews still count for a reader who has written none.
        self.usual_reader, self.usual_book = (_weights(settings.aspects, size, spread=USUAL_SPREAD) for _ in range(2))
        self.affinity = _weights(size, size, spread=1 / size)
        self.reader_in, self.book_in = nn.Linear(size, hidden, bias=False), nn.Linear(size, hidden, bias=False)
        self.reader_out, self.book_out = nn.Linear(hidden, 1, bias=False), nn.Linear(hidden, 1, bias=False)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, readers: torch.Tensor, books: torch.Tensor) -> torch.Tensor:
        weights, scores = self.judge(readers, books)
        return (weights * scores).sum(1)

    def judge(self, readers: torch.Tensor, books: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each aspect's weight and score. A weight is the reader's importance times the book's, as a share of all."""
        readers, books = self.usual_reader + self.dropout(readers), self.usual_book + self.dropout(books)
        affinity = (readers @ self.affinity @ books.mT).relu()
        of_reader, of_book = self.reader_in(readers), self.book_in(books)
        to_reader = self.reader_out((of_reader + affinity @ of_book).relu()).log_softmax(1)
        to_book = self.book_out((of_book + affinity.mT @ of_reader).relu()).log_softmax(1)
        to_both = (to_reader + to_book)[..., 0]
        return to_both.softmax(1), to_both.exp().sum(1, keepdim=True) * (readers * books).sum(2)


class PlainJudge(nn.Module):
    """Stands in for co-attention while the aspects are pre-trained: a hidden layer to each side, and their sum."""

    def __init__(self, settings: AnrSettings) -> None:
        super().__init__()
        size, hidden = settings.aspects * settings.aspect_size, settings.coattention_size
        self.of_reader, self.of_book = (
            nn.Sequential(
                nn.Flatten(), nn.Linear(size, hidden), nn.ReLU(), nn.Dropout(settings.dropout), nn.Linear(hidden, 1)
            )
            for _ in range(2)
        )

    def forward(self, readers: torch.Tensor, books: torch.Tensor) -> torch.Tensor:
        return (self.of_reader(readers) + self.of_book(books))[:, 0]


class AspectNetwork[Judge: (CoAttention, PlainJudge)](nn.Module):
    def __init__(self, reader: AspectReader, judge: Judge) -> None:
        super().__init__()
        self.reader = reader
        self.judge: Judge = judge

    def forward(self, readers: torch.Tensor, books: torch.Tensor) -> torch.Tensor:
        return self.judge(self.reader(readers), self.reader(books))
