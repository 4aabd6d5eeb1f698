"""A reader's document is their reviews end to end, and a book's is the reviews of it."""

import numpy as np
import pandas as pd

from booklook.ids import positions
from booklook.models.neural.anr.words import NO_WORD, number_words
from booklook.reviews import Reviews, Side
from booklook.snapshot import Community

NOTHING = -1  # to leave out


def shelved_reviews(
    reviews: Reviews, side: Side, owners: np.ndarray, community: Community, book_ids: pd.Series
) -> pd.DataFrame:
    """The reviews of these rows of readers or books: `reader` and `book` as rows, and `review`.

    Only reviews that are on the community's shelves count, so a rating that is held out takes its review with it.
    """
    ids = community.ids if side == "reader" else pd.Index(book_ids)
    found, shelves = reviews.of(side, ids[np.unique(owners[owners >= 0])]), community.shelves
    readers, books = positions(found["reader"], community.ids), positions(found["book"], book_ids)
    return found.assign(reader=readers, book=books)[~np.isnan(shelves.look_up(shelves.states, readers, books))]


class Documents:
    """One side's documents. An `owner` is a row of that side, and an `other` is a row of the opposite one."""

    def __init__(self, reviews: pd.DataFrame, side: Side, vocabulary: pd.Series, length: int) -> None:
        self.length = length
        keys = _keys(reviews[side].to_numpy(), reviews["book" if side == "reader" else "reader"].to_numpy())
        order = np.argsort(keys)
        words = number_words(reviews["review"].iloc[order], vocabulary)
        self._words = np.append(words.numbers, np.int32(NO_WORD))
        self._keys = np.append(keys[order], np.iinfo(np.int64).max)  # so that a search may run off the end
        self._starts = np.searchsorted(words.reviews, np.arange(len(reviews) + 2, dtype=np.int32))

    def holds(self, owners: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Whether each pair's own review is in its owner's document."""
        start, _, cut, cut_length = self._spans(owners, others)
        return (cut_length > 0) & (cut < start + self.length)

    def words(self, owners: np.ndarray, left_out: np.ndarray) -> np.ndarray:
        """A padded row to each owner: the first words of their reviews, but for the one with that other."""
        start, end, cut, cut_length = (column[:, None] for column in self._spans(owners, left_out))
        width = np.clip((end - start - cut_length).max(initial=0), 1, self.length)
        places = start + np.arange(width)
        places += cut_length * (places >= cut)
        return self._words[np.where(places < end, places, -1)].astype(np.int64)

    def _spans(self, owners: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, ...]:
        """Where each owner's words start and end, where the pair's own review starts, and its length."""
        start, end = (self._starts[np.searchsorted(self._keys, _keys(first, 0))] for first in (owners, owners + 1))
        keys = _keys(owners, others)
        own = np.searchsorted(self._keys, keys)
        return start, end, self._starts[own], (self._starts[own + 1] - self._starts[own]) * (self._keys[own] == keys)


def _keys(owners: np.ndarray, others: np.ndarray | int) -> np.ndarray:
    return (owners.astype(np.int64) << 32) + others
