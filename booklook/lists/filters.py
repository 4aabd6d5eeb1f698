"""How a reader steers a list."""

from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pandas as pd

from booklook.errors import BookLookError
from booklook.lists.sight import Sight, sees_all
from booklook.snapshot import Snapshot
from booklook.text import fold, fold_one
from booklook_loaders.columns import is_among
from booklook_loaders.tags import SYNONYMS

TAGS_SUGGESTED = 8


@dataclass(frozen=True)
class Filters:
    from_pile: bool = False  # rank the reader's to-read pile, and not the catalogue
    tags: tuple[str, ...] = ()  # a book needs all of these
    not_tags: tuple[str, ...] = ()
    since: int | None = None  # a year of publication; a book with no year fails
    new_authors: bool = False
    among: tuple[str, ...] | None = None  # ids of books

    @property
    def are_named(self) -> bool:
        """Whether the reader chose the books that are ranked."""
        return self.from_pile or self.among is not None

    @property
    def admit_all(self) -> bool:
        return self.among is None and not self._ask_the_catalogue

    @property
    def _ask_the_catalogue(self) -> bool:
        return bool(self.tags or self.not_tags) or self.since is not None

    def admitted(self, snapshot: Snapshot, sees: Sight = sees_all) -> np.ndarray:
        """Which books pass the filters that are the same for every reader. No error tells of one that is not seen."""
        books = np.arange(len(snapshot.books))
        passes = np.full(len(books), self.among is None)
        named = snapshot.book_rows(self.among or ())
        passes[named[named >= 0]] = True
        if self._ask_the_catalogue:
            is_seen = sees(books)
            for tag in self.tags:
                passes &= _tagged(snapshot, tag, is_seen)
            for tag in self.not_tags:
                passes &= ~_tagged(snapshot, tag, is_seen)
            if self.since is not None:
                passes &= _published_since(snapshot.books["year"].where(is_seen), self.since)
        return passes


NO_FILTERS = Filters()


def _published_since(years: pd.Series, year: int) -> np.ndarray:
    if years.isna().all():
        raise BookLookError("No book in the library has a year. Leave out --since.")
    if year > int(years.max()):
        raise BookLookError(f"The library's newest book is from {years.max():.0f}. Give that year or an earlier one.")
    return (years >= year).to_numpy()


def _tagged(snapshot: Snapshot, typed: str, is_seen: np.ndarray) -> np.ndarray:
    """Case and punctuation do not count, and "sci-fi" finds "science-fiction"."""
    names, wanted = snapshot.names["tag"], fold_one(typed)
    uses = is_seen.astype(np.float32) @ snapshot.tags
    if not uses.any():
        raise BookLookError("No book in the library has a tag. Leave out --tag and --not-tag.")
    spellings = [wanted, fold_one(SYNONYMS.get(wanted.replace(" ", "-"), wanted))]
    is_meant = is_among(fold(pd.Series(names)), spellings) & (uses > 0)
    if not is_meant.any():
        commonest = names[np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]].tolist()
        near = get_close_matches(wanted, commonest, cutoff=0.75)
        advice = f"The nearest are: {', '.join(near)}" if near else f"Try: {', '.join(commonest[:TAGS_SUGGESTED])}"
        raise BookLookError(f"No book has the tag {typed!r}. {advice}.")
    return snapshot.tags @ is_meant.astype(np.float32) > 0
