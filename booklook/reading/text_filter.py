"""Multinomial Naive Bayes on an item's text, with one factor on the output odds that the reader's feedback adjusts."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from booklook.reading.tokens import WORD_NUMBERS, word_numbers

_COUNT = np.dtype("<i4")


class FilterSettings(NamedTuple):
    smoothing: float = 0.03
    raise_by: float = 4.0  # added to the factor's logarithm after a missed interest
    lower_by: float = 2.0  # taken from it after a false one
    reach: float = 12.0  # in log odds; a mistake much further from the threshold is noise, or no fault of the factor


@dataclass
class TextFilter:
    """Row 0 of the counts is for the items that did not interest the reader, and row 1 for those that did."""

    settings: FilterSettings = field(default_factory=FilterSettings)
    words: np.ndarray = field(default_factory=lambda: np.zeros((2, WORD_NUMBERS), _COUNT))
    items: np.ndarray = field(default_factory=lambda: np.zeros(2, _COUNT))
    log_factor: float = 0.0

    def log_odds(self, items: Sequence[str]) -> np.ndarray:
        """For each item's tokens; above 0, the filter expects interest."""
        numbers = [word_numbers(tokens) for tokens in items]
        owners = np.repeat(np.arange(len(items)), [len(each) for each in numbers])
        evidence = self._evidence(np.concatenate([np.empty(0, np.intp), *numbers]))
        prior = np.log((self.items[1] + 1) / (self.items[0] + 1))
        return np.bincount(owners, evidence, len(items)) + prior + self.log_factor

    def learn(self, tokens: str, interested: bool) -> float:
        """Returns how far the factor's logarithm moved, which is what `unlearn` needs."""
        log_odds, shift = float(self.log_odds([tokens])[0]), 0.0
        if (log_odds > 0) != interested:
            step = self.settings.raise_by if interested else -self.settings.lower_by
            shift = step / (1 + (log_odds / self.settings.reach) ** 6)
        self._count(tokens, interested, 1)
        self.log_factor += shift
        return shift

    def unlearn(self, tokens: str, interested: bool, shift: float) -> None:
        self._count(tokens, interested, -1)
        self.log_factor -= shift

    def _evidence(self, numbers: np.ndarray) -> np.ndarray:
        """Each word's log odds, worked out once however many items have it."""
        is_used, evidence = np.zeros(WORD_NUMBERS, bool), np.empty(WORD_NUMBERS)
        is_used[numbers] = True
        used, smoothing = np.flatnonzero(is_used), self.settings.smoothing
        totals = self.words.sum(axis=1) + smoothing * WORD_NUMBERS
        dull, liked = self.words.take(used, axis=1) + smoothing
        evidence[used] = np.log(liked / dull * (totals[0] / totals[1]))
        return evidence.take(numbers)

    def _count(self, tokens: str, interested: bool, times: int) -> None:
        row = int(interested)
        np.add.at(self.words[row], word_numbers(tokens), times)
        self.items[row] += times

    def to_data(self) -> dict[str, Any]:
        words = base64.b64encode(zlib.compress(self.words.tobytes(), level=1)).decode()
        return {"words": words, "items": self.items.tolist(), "log_factor": self.log_factor}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> TextFilter:
        packed, size = base64.b64decode(data["words"]), 2 * WORD_NUMBERS * _COUNT.itemsize
        words = np.frombuffer(zlib.decompressobj().decompress(packed, size), _COUNT).reshape(2, WORD_NUMBERS)
        return cls(words=words.copy(), items=np.array(data["items"], _COUNT), log_factor=data["log_factor"])
