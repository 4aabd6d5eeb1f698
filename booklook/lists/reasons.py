"""Why a reader may love a book, or not, in words. Strangers appear only as counts."""

import math
from dataclasses import dataclass, field

import pandas as pd

from booklook.books import Book
from booklook.text import bare_titles
from booklook_loaders.report import counted

DOUBTFUL_SHARE = 0.3  # of hates among all like-minded readers' verdicts
MIN_QUOTED_SHARE = 0.4  # of hates among the verdicts that a warning quotes
FEWEST_DOUBTERS = 3
MAX_WARNED_CHANCE = 0.7  # of love; the model has weighed the counts, so a warning beside more would contradict it
FRIENDS_NAMED = 3
LONGEST_NAME = 50  # a longer title loses its subtitle


@dataclass(frozen=True)
class Anchor:
    """One of the reader's own books, and what the readers who agree about it thought of the book in question."""

    anchor: str
    title: str | None
    reader_loved: bool
    loved: int
    hated: int
    friends_only: bool = False  # too few strangers agree about the anchor, so the counts are of mutual friends

    @property
    def strength(self) -> float:
        """The z-score of the counts against an even split, by which `explain/anchors` orders anchors."""
        return (self.loved - self.hated) / math.sqrt(self.loved + self.hated)

    @property
    def opinion(self) -> str:
        return _opinion(self.reader_loved, self.anchor, self.title)

    def log_clause(self) -> str:
        """For an anchor from an e-reader's log, where `reader_loved` means only that it held them."""
        verdicts = (self.loved, "loved this", self.hated, "didn't")
        if self.loved < self.hated:
            verdicts = (self.hated, "didn't love this", self.loved, "did")
        most, said, rest, said_instead = verdicts
        who = f"{self._format_count(most)} who {'loved' if self.reader_loved else 'did not love'} it"
        return f"{_logged(self.reader_loved, self.anchor, self.title)}, and {who} {said}" + _but(rest, said_instead)

    def sentence(self, first: Anchor | None = None) -> str:
        """With `first`, the counts are those of the readers who agree about both books."""
        shared = f"{first.opinion} and {self.opinion}" if first else self.opinion
        if self.loved > self.hated:
            return f"{self._format_count(self.loved)} who, like you, {shared} loved this" + _but(self.hated, "didn't")
        return f"{self._format_count(self.hated)} who, like you, {shared} didn't love this" + _but(self.loved, "did")

    def _format_count(self, count: int) -> str:
        return counted(count, "friend" if self.friends_only else "reader")


@dataclass(frozen=True)
class SameAuthor:
    """Another book by the author, which the reader has judged."""

    author: str
    other: str
    title: str | None
    loved: bool
    is_earlier: bool  # in the same series

    @property
    def kinship(self) -> str:
        return "earlier in this series" if self.is_earlier else f"also by {self.author}"

    def sentence(self) -> str:
        return f"You {_opinion(self.loved, self.other, self.title)}, {self.kinship}"

    def log_clause(self) -> str:
        return f"{_logged(self.loved, self.other, self.title)}, {self.kinship}"


@dataclass
class Evidence:
    book: Book
    anchors_for: list[Anchor] = field(default_factory=list)  # the strongest first
    anchors_against: list[Anchor] = field(default_factory=list)
    second_anchor: Anchor | None = None  # a hated book, counted among the readers who loved `lead`
    friends_who_loved: list[str] = field(default_factory=list)
    friends_who_did_not: list[str] = field(default_factory=list)
    same_author: SameAuthor | None = None
    share_against: float = 0  # of the squares whose first two steps agree
    doubt: Anchor | None = None  # the anchor whose readers speak most against the book
    from_log: Evidence | None = None  # the anchors and author among the books in the reader's e-reader log

    @property
    def lead(self) -> Anchor | None:
        return next(iter(self.anchors_for), None)

    def reason(self) -> str:
        sentences = [self._like_minded(), self._friends(), self.same_author.sentence() if self.same_author else None]
        if not (self.lead or self.friends_who_loved) and (self.book.loves or not self.anchors_against):
            sentences.append(self._everyone())
        sentences.append(self.from_log.log_sentence() if self.from_log else None)
        return " ".join(f"{sentence}." for sentence in sentences if sentence)

    def log_sentence(self) -> str | None:
        author = self.same_author
        clues = [author if author and author.loved else None, self.lead, *self.anchors_against, author]
        clue = next(filter(None, clues), None)
        return f"From your reading log, which counts for less than a rating: {clue.log_clause()}" if clue else None

    def warning(self, love: float | None) -> str | None:
        """The warning to show beside the chance `love`, which is None if no model is trained.

        Some anchor speaks against almost any book, so the squares as a whole must be divided too.
        """
        doubt = self.doubt
        if not doubt or self.share_against < DOUBTFUL_SHARE or (love or 0) >= MAX_WARNED_CHANCE:
            return None
        if doubt.hated < max(FEWEST_DOUBTERS, MIN_QUOTED_SHARE * (doubt.loved + doubt.hated)):
            return None
        stance = "disagree" if self.share_against < 1 else "are against it"
        counts = f"{doubt.hated:,} didn't love this" + _but(doubt.loved, "did")
        who = "your friends" if doubt.friends_only else "those"
        return f"Like-minded readers {stance}. Of {who} who, like you, {doubt.opinion}, {counts}."

    def _like_minded(self) -> str | None:
        if not (lead := self.lead):
            return self.anchors_against[0].sentence() if self.anchors_against else None
        second = self.second_anchor
        # The shared hate is named only if it does not make the case weaker.
        if second and second.strength >= lead.strength:
            return second.sentence(first=lead)
        return lead.sentence()

    def _friends(self) -> str | None:
        loved, did_not = self.friends_who_loved, self.friends_who_did_not
        if not loved:
            return f"{_your_friends(did_not)} didn't love it" if did_not else None
        return f"{_your_friends(loved)} loved it" + (f"; {_names(did_not)} didn't" if did_not else "")

    def _everyone(self) -> str:
        loves, hates = self.book.loves, self.book.hates
        if self.book.circle_only:
            return "Too few readers have rated this to say more"
        if not loves:
            return f"{counted(hates, 'reader')} rated this, and none loved it" if hates else "Nobody has rated this yet"
        return f"{counted(loves, 'reader')} loved this" + _but(hates, "didn't")


def _opinion(loved: bool, book: str, title: str | None) -> str:
    return ("loved " if loved else "didn't love ") + _short_name(book, title)


def _logged(held: bool, book: str, title: str | None) -> str:
    return ("you were held by " if held else "you seem to have dropped ") + _short_name(book, title)


def _short_name(book: str, title: str | None) -> str:
    name = title or f"book {book}"
    if title and ("(" in title or "[" in title):  # pandas takes a millisecond, even for one title
        name = bare_titles(pd.Series([title], dtype="str")).iloc[0]
    if len(name) > LONGEST_NAME:
        name = name.partition(": ")[0]
    return name


def _but(count: int, verb: str) -> str:
    return f"; {count:,} {verb}" if count else ""


def _your_friends(ids: list[str]) -> str:
    return f"Your {'friend' if len(ids) == 1 else 'friends'} {_names(ids)}"


def _names(ids: list[str]) -> str:
    names = ids if len(ids) <= FRIENDS_NAMED else [*ids[: FRIENDS_NAMED - 1], f"{len(ids) - FRIENDS_NAMED + 1} more"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
