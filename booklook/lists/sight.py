"""Which of a Snapshot's books someone may be shown. `live.sight_of` asks the graph."""

from collections.abc import Callable

import numpy as np

type Sight = Callable[[np.ndarray], np.ndarray]  # marks the visible among some rows of the books


def sees_all(books: np.ndarray) -> np.ndarray:
    return np.ones(len(books), bool)
