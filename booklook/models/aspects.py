"""What a model of reviews makes of one reader and one book. This needs no torch, so any explanation may name it."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from booklook.snapshot import Queries


@dataclass(frozen=True)
class Aspect:
    """The rating is that of the biases, plus each aspect's weight times its score."""

    weight: float  # a pair's weights sum to 1
    score: float  # in points of the library's scale
    reader_words: list[str]  # the most attended first
    book_words: list[str]


@runtime_checkable
class KnowsAspects(Protocol):
    def aspects(self, query: Queries, book: int) -> list[Aspect]:
        """For the one reader in `query`."""
