"""Which books a reader may be offered, whatever the model thinks of them."""

from collections import Counter

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.lists.filters import Filters
from booklook.lists.series_rule import SeriesRule
from booklook.lists.sight import Sight, sees_all
from booklook.numerics.bars import Bars
from booklook.numerics.cells import Cells
from booklook.shelves import BEGUN, LOVE, Shelves
from booklook.snapshot import Queries, Snapshot
from booklook_loaders.columns import matches, replace
from booklook_loaders.shelves import State
from booklook_loaders.works import NOBODY

MOST_BY_ONE_AUTHOR = 2
FEWEST_LOVES = 2  # before a book that came with someone's own shelves is offered to strangers


class ListRules:
    """What the rules take from the Snapshot alone is worked out once for each Snapshot."""

    def __init__(self, snapshot: Snapshot, filters: Filters, *, variety: bool, sees: Sight = sees_all) -> None:
        self._snapshot, self._filters, self._variety = snapshot, filters, variety
        self._contents = snapshot.contents
        self._series_rule, self._authors = snapshot.derived(SeriesRule), snapshot.derived(_known_authors)
        self.admitted, self.unproven, self._usual_bars = (
            snapshot.derived(_for_any_reader, Filters(filters.from_pile), variety)
            if filters.admit_all
            else _for_any_reader(snapshot, filters, variety, sees)
        )

    def barred(self, queries: Queries) -> Bars:
        """Queries by books: those that may not be offered."""
        histories = queries.histories
        changes = self._shelved(histories.only(~histories.are(State.WANTS)) if self._filters.from_pile else histories)
        if queries.community.friends.nnz:
            changes.append(self._vouched_for(queries))
        if self._filters.new_authors:
            changes.append(self._by_authors_read(histories))
        if self._variety:
            changes.append(self._series_rule.changes(histories))
        return Bars(self._usual_bars, Cells.joined(changes).matrix(histories.shape))

    def out_of_turn(self, histories: Shelves, read: sp.csr_array) -> np.ndarray:
        """For each book, how many have not `read` it and have not come to it, or have left its series behind."""
        later, has_read = self._series_rule.later, read > 0
        changes = self._series_rule.changes(histories).matrix(histories.shape)
        return later * (read.shape[0] - has_read.sum(axis=0)) + (changes - changes * has_read).sum(axis=0)

    def choose(self, books: np.ndarray, top: int) -> list[int]:
        """The places of the first `top` of `books` that can share a list."""
        places: list[int] = []
        works, in_series, by_author = set[int](), set[int](), Counter[int]()
        for place, book in enumerate(books.tolist()):
            work, series, author = self._contents.works[book], self._contents.series[book], self._authors[book]
            repeats = (series >= 0 and series in in_series) or (author >= 0 and by_author[author] == MOST_BY_ONE_AUTHOR)
            if work in works or (self._variety and repeats):
                continue
            works.add(work)
            in_series.add(series)
            by_author[author] += 1
            places.append(place)
            if len(places) == top:
                break
        return places

    def _shelved(self, histories: Shelves) -> list[Cells]:
        """In any edition or box set. That a shelved box set counts as its volumes is part of the series rule."""
        contents = self._contents
        if not self._variety:
            is_box = contents.is_box[histories.books]
            by_singles, by_boxes = (contents.spread(histories.cells(shelved)) for shelved in (~is_box, is_box))
            return [by_singles, by_boxes.only(contents.is_box[by_boxes.columns])]
        shelved = contents.spread(histories.cells(np.ones(len(histories), bool)))
        return [shelved] if self._filters.are_named else [shelved, shelved @ contents.adaptations]

    def _vouched_for(self, queries: Queries) -> Cells:
        """-1 for each unproven book that a friend loved, which lifts its bar."""
        shelves = queries.community.shelves
        loved = shelves.only((shelves.opinions == LOVE) & self.unproven[shelves.books]).loves
        heard = Cells.of(queries.community.friends[queries.askers]) @ loved
        return Cells.of(-heard.matrix(queries.histories.shape).sign())

    def _by_authors_read(self, histories: Shelves) -> Cells:
        to_authors, to_books = self._snapshot.derived(_authorship)
        return Cells.of(histories.matrix(histories.are(*BEGUN)) @ to_authors) @ to_books


def _for_any_reader(
    snapshot: Snapshot, filters: Filters, variety: bool, sees: Sight = sees_all
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The admitted books and the unproven ones; and a count of each book's bars, as some can be lifted."""
    admitted, unproven = filters.admitted(snapshot, sees), np.zeros(len(snapshot.books), bool)
    if not filters.are_named:  # a book that was asked for needs no excuse
        unproven = snapshot.derived(_unproven)
        if variety:
            admitted &= ~snapshot.derived(_needless_boxes)
    later = snapshot.derived(SeriesRule).later & variety
    return admitted, unproven, (~admitted).astype(np.int8) + unproven + later


def _needless_boxes(snapshot: Snapshot) -> np.ndarray:
    return snapshot.contents.needless_boxes(~snapshot.derived(_unproven))


def _authorship(snapshot: Snapshot) -> tuple[sp.csr_array, sp.csr_array]:
    """Books by first authors, and the other way round."""
    authors = snapshot.derived(_known_authors)
    books = np.flatnonzero(authors >= 0)
    to_authors = Cells(books, authors[books], np.ones(len(books))).matrix((len(authors), authors.max() + 1))
    return to_authors, to_authors.T.tocsr()


def _known_authors(snapshot: Snapshot) -> np.ndarray:
    """Each book's first author, or -1: "Anonymous" is not one writer."""
    is_nobody = matches(replace(pd.Series(snapshot.names["author"]).str.lower(), r"[^\pL\pN]"), NOBODY)
    authors = snapshot.books["author"].to_numpy()
    return np.where(np.append(is_nobody, True)[authors], -1, authors)


def _unproven(snapshot: Snapshot) -> np.ndarray:
    is_personal = snapshot.is_personal
    return is_personal & (snapshot.shelves.count_by_book(LOVE) < FEWEST_LOVES) if is_personal.any() else is_personal
