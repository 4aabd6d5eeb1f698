"""What the hidden units have learned."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class HiddenUnit:
    number: int  # from 1
    strength: float  # the length of its weights
    loves: list[str]  # the books that it raises most when it is on, the highest first
    hates: list[str]


def describe_units(weights: np.ndarray, book_ids: np.ndarray, top: int) -> list[HiddenUnit]:
    """The strongest first. `weights` is books by units."""
    strengths = np.linalg.norm(weights, axis=0)

    def favourites(pulls: np.ndarray) -> list[str]:
        first = np.argsort(-pulls, kind="stable")[:top]
        return book_ids[first[pulls[first] > 0]].tolist()

    return [
        HiddenUnit(unit + 1, float(strengths[unit]), favourites(weights[:, unit]), favourites(-weights[:, unit]))
        for unit in np.argsort(-strengths, kind="stable").tolist()
    ]
