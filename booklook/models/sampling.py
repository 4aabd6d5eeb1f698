"""Seeded samples of loves and hates."""

import numpy as np

from booklook.shelves import NO_OPINION, Shelves

RUN_LENGTH = 12


def sample_opinions(shelves: Shelves, size: int, seed: int, purpose: str, *, in_runs: bool = True) -> np.ndarray:
    """A mask of `size` entries, or of all opinions if there are fewer. Each purpose gets its own draw.

    Every opinion is equally likely. Runs of one reader's are quick to count squares for, as a dozen books cost about as
    much as one. Hiding a run would leave a short history empty, so a sample that is hidden should have none.
    """
    random = np.random.default_rng([seed, *purpose.encode()])
    entries = np.flatnonzero(shelves.opinions != NO_OPINION)
    entries = entries[np.argsort(shelves.readers[entries] + random.random(len(entries)))]
    run_length = RUN_LENGTH if in_runs else 1
    runs = np.arange(len(entries)) // run_length
    chosen = np.argsort(random.permutation(len(entries) // run_length + 1)[runs], kind="stable")[:size]
    mask = np.zeros(len(shelves), bool)
    mask[entries[chosen]] = True
    return mask
