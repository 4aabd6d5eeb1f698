"""Find the book that a reader means among known ones. A wrong match is worse than none."""

from collections.abc import Callable, Iterable

from booklook_loaders.agreement import (
    SERIES_LETTERS,
    Agreement,
    are_described_twice,
    compare,
    places_differ,
    volumes_differ,
)
from booklook_loaders.described import Work
from booklook_loaders.names import ANONYMOUS, Name, same_person
from booklook_loaders.nearby import Nearby
from booklook_loaders.titles import Title

# No edition of a work is one of these, whatever an id says.
OTHER_WORKS = frozenset({"study guide", "summary", "workbook", "box set", "boxed set", "boxset", "omnibus", "graphic"})
SHARED_WORDS = 2  # before two subtitles are taken to describe one book


class Finder:
    """Of equally good matches, the one added first is found.

    A `wary` Finder holds readers' own books, whose series are seldom known, and takes less for granted about them.
    """

    def __init__(self, works: Iterable[Work], *, wary: bool = False) -> None:
        self._wary, self._nearby = wary, Nearby()
        for work in works:
            self.add(work)

    def add(self, work: Work) -> None:
        self._nearby.add(work)

    def find(self, wanted: Work, is_hidden: Callable[[Work], bool] = lambda work: False) -> Work | None:
        """A match shows a book to the reader, so a hidden one is found only by someone who knows its title."""
        named = [work for work in self._nearby.by_identifier(wanted) if not is_hidden(work) or _agreement(wanted, work)]
        if confirmed := next((work for work in named if _agreement(wanted, work) == Agreement.WHOLE), None):
            return confirmed
        # An id can be mistyped or reused, so a title that names another book outranks it.
        titled, agreement = self._by_title_and_author(wanted)
        if agreement == Agreement.WHOLE:
            return titled
        return next((work for work in named if _could_be(wanted, work)), titled)

    def _by_title_and_author(self, wanted: Work) -> tuple[Work | None, Agreement]:
        near = self._nearby.by_title_and_author(wanted)
        agreements = {work: _agreement(wanted, work) for work in near if _share_an_author(wanted, work)}
        # Beside a book of this very title that will not do, such as one half of a novel, a looser match is a guess.
        has_namesake = not wanted.title.unit and any(work.title.whole == wanted.title.whole for work in agreements)
        ranks = {
            work: _rank(wanted, work, agreement)
            for work, agreement in agreements.items()
            if agreement > (Agreement.IN_PART if has_namesake else Agreement.NONE)
            and self._is_safe(wanted, work, agreement)
        }
        if not ranks:
            return None, Agreement.NONE
        top = max(ranks.values())
        best = [work for work, rank in ranks.items() if rank == top]
        best = [work for work in best if work.title.series and _place(work.title) == _place(wanted.title)] or best
        titles, places = {work.title.whole for work in best}, {_place(work.title) for work in best if work.title.series}
        return (best[0], agreements[best[0]]) if len(titles) == 1 and len(places) <= 1 else (None, Agreement.NONE)

    def _is_safe(self, wanted: Work, work: Work, agreement: Agreement) -> bool:
        one, other = wanted.title, work.title
        if self._wary and one.series and other.series and _place(one) != _place(other):
            return False
        if wanted.authors[0] in ANONYMOUS:
            return agreement == Agreement.WHOLE and not self._wary
        if agreement == Agreement.WHOLE:
            return True
        if wanted.year and work.year and wanted.year > work.year + 1:  # it was first published after this book
            return False
        return not self._wary or one.subtitle_describes or other.subtitle_describes or one.main != other.main


def _place(title: Title) -> tuple[str, str]:
    return title.series[:SERIES_LETTERS], title.volume


def _agreement(wanted: Work, work: Work) -> Agreement:
    title, original = wanted.title, work.original_title
    agreement = compare(title, work.title)
    if original and not places_differ(title, original):
        by_original = compare(title, original)
        # An original title is often cut short, so a subtitle that it lacks may name another book.
        if by_original > Agreement.IN_PART or title.whole == original.main:
            agreement = max(agreement, by_original)
    if not agreement and are_described_twice(title, work.title):
        is_same_year = wanted.year and wanted.year == work.year
        if is_same_year or len(title.subtitle_words & work.title.subtitle_words) >= SHARED_WORDS:
            return Agreement.IN_PART
    return agreement


def _rank(wanted: Work, work: Work, agreement: Agreement) -> tuple[int, ...]:
    """A book's own title counts for more than an original one, and its first author for more than the others."""
    own = compare(wanted.title, work.title)
    is_numbered_alike = wanted.title.unit == work.title.unit
    return own > Agreement.IN_PART, agreement, own, same_person(wanted.authors[0], work.authors[0]), is_numbered_alike


def _share_an_author(one: Work, other: Work) -> bool:
    """A translator may come first in either list, but one who is second in both does not make them one book."""
    return any(
        same_person(a.authors[0], name) for a, b in ((one, other), (other, one)) if a.authors for name in b.authors
    )


def _could_be(wanted: Work, work: Work) -> bool:
    """Whether an id may be believed, though the titles differ: a book can be retitled or translated."""
    one, other = wanted.title, work.title
    if not (other.main or work.authors):
        return True
    derived = bool(one.kinds & OTHER_WORKS) != bool(other.kinds & OTHER_WORKS)
    if derived or (one.series == other.series and places_differ(one, other) and one.main != other.main):
        return False
    if one.main == other.main and one.main:
        return not (volumes_differ(one, other) and (one.series or one.is_numbered))
    credited = [bool(book.authors) and book.authors[0] not in ANONYMOUS for book in (wanted, work)]
    if not all(credited):
        return not any(credited) or one.main in other.whole or other.main in one.whole
    return _share_an_author(wanted, work) or _is_latin(wanted.authors[0]) != _is_latin(work.authors[0])


def _is_latin(name: Name) -> bool:
    return name[0][0].isascii()
