"""Which books hold the same text: editions of a work, and box sets and their volumes."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.numerics.cells import Cells, compact
from booklook.volumes.boxes import open_boxes
from booklook.volumes.series import places_in_series
from booklook_loaders.columns import is_among, matches, replace
from booklook_loaders.titles import ADAPTED
from booklook_loaders.volumes import BRACKETS

# As in "The Hobbit: Graphic Novel" and "Dracula (Marvel Illustrated)", but not one of a comic's numbered volumes
ADAPTATION = rf"(?i)\s*[:(][^:(#]*{ADAPTED}[^#0-9]*$"


@dataclass(frozen=True)
class Contents:
    """Each book has a `work`, which its twins share; a `series` or -1; and the `first` and `last` volumes in it.

    The Snapshot cache stores these, so a change to the rules behind them must raise its `LAYOUT`.
    """

    works: np.ndarray
    series: np.ndarray
    first: np.ndarray
    last: np.ndarray
    is_box: np.ndarray
    to_works: sp.csr_array  # books by works: what each holds
    to_books: sp.csr_array  # the other way round
    adaptations: sp.csr_array  # books by books

    @classmethod
    def of(cls, books: pd.DataFrame, series_names: pd.Index) -> Contents:
        places = places_in_series(books, series_names)
        count, numbers = len(books), places["number"].to_numpy()
        series, first, last = places["series"].to_numpy(copy=True), numbers.copy(), numbers.copy()
        works = np.where(books["work"] >= 0, books["work"], count + np.arange(count))
        # A numbered volume is one work under any title, be its stone the philosopher's or the sorcerer's.
        work_of_volume: dict[tuple[int, float], int] = defaultdict(lambda: 2 * count + len(work_of_volume))
        singles = np.flatnonzero(~np.isnan(numbers))
        volumes = zip(series[singles].tolist(), numbers[singles].tolist(), strict=True)
        works[singles] = [work_of_volume[volume] for volume in volumes]

        held = []  # a box set and a work in it, which the catalogue may lack
        for box, its_series, inside, named in open_boxes(books, places):
            if inside:
                is_novellas = all(number % 1 for number in inside)  # which stand together where the last does
                series[box], first[box], last[box] = its_series, inside[-1 if is_novellas else 0], inside[-1]
            held += [(box, work_of_volume[its_series, number]) for number in inside]
            held += [(box, works[book]) for book in named]
        boxes, their_works = np.array(held, int).reshape(-1, 2).T
        series[np.isnan(first)] = -1
        cells = np.append(np.arange(count), boxes), np.append(works, their_works)
        to_works = _ones(cells, (count, 2 * count + len(work_of_volume)))
        is_box = np.isin(np.arange(count), boxes)
        return cls(works, series, first, last, is_box, to_works, to_works.T.tocsr(), _adaptations(books["title"]))

    def spread(self, by_book: Cells) -> Cells:
        """Add each value to every book that shares a work with its own."""
        return by_book @ self.to_works @ self.to_books

    def needless_boxes(self, available: np.ndarray) -> np.ndarray:
        """The box sets that a reader can begin with an `available` book instead."""
        alone = available & ~self.is_box
        boxes = np.flatnonzero(self.is_box)
        shared = (self.to_works[boxes] @ self.to_books).tocoo()
        box, book = boxes[shared.row], shared.col
        begins_it = alone[book] & ((self.series[box] < 0) | (self.first[box] == self.first[book]))
        return np.isin(np.arange(len(alone)), box[begins_it])


def _adaptations(titles: pd.Series) -> sp.csr_array:
    """The title must tell, as an adaptation's first author is the adapter."""
    is_adapted = matches(titles, ADAPTATION)
    retold = replace(titles[is_adapted], ADAPTATION).str.lower().rename("name").reset_index()
    names = replace(titles[~is_adapted], BRACKETS).str.lower().rename("name")
    pairs = names[is_among(names, retold["name"])].reset_index().merge(retold, on="name")
    return _ones((pairs["index_x"].to_numpy(), pairs["index_y"].to_numpy()), (len(titles), len(titles)))


def _ones(cells: tuple[np.ndarray, np.ndarray], shape: tuple[int, int]) -> sp.csr_array:
    return compact(sp.csr_array((np.ones(len(cells[0]), np.float32), cells), shape).sign())
