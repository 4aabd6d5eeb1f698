"""Whether two names are one person's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

import pandas as pd

from booklook_loaders.authors import SUFFIX, split_at_commas
from booklook_loaders.columns import matches, mend, replace
from booklook_loaders.spelling import plain_word
from booklook_loaders.works import NOBODY, fold

Name = tuple[str, ...]  # its words, plainly spelled, without titles and suffixes

END_LETTERS = 4
GIVEN_LIKENESS = 0.65  # which Lev and Leo reach, and John and Jane do not
ANONYMOUS: tuple[Name, ...] = ((plain_word("anonymous"),), ("unknown",))
HONOURS = rf"^(sir|dame|lord|dr|prof|rev) | {SUFFIX}$"


def in_reading_order(name: str) -> str:
    """Turn "Le Guin, Ursula K." into "Ursula K. Le Guin"."""
    parts = split_at_commas(" ".join(name.split()))
    if len(parts) != 2:
        return ", ".join(parts) or name
    surname, (given, *suffix) = parts[0], re.split(", *", parts[1])
    return " ".join([given, surname, *suffix])


def parse_names(names: Iterable[str]) -> dict[str, Name]:
    """Each name's words. "Various" and the like have none, but "Anonymous" is how some books are credited."""
    distinct = list(dict.fromkeys(names))
    words = _words(pd.Series(distinct, dtype="str"))
    return {name: tuple(map(plain_word, text.split())) for name, text in zip(distinct, words.tolist(), strict=True)}


def same_person(one: Name, other: Name) -> bool:
    """Allows for initials, spellings, middle names, a second surname and order. It suits books that share a title."""
    if not (one and other):
        return False
    if "".join(one) == "".join(other) or sorted(one) == sorted(other):
        return True
    short, long = sorted((one, other), key=len)
    if len(short) == 1:
        return short[0] == long[-1]
    if short == long[: len(short)]:
        return len(short[-1]) > 1
    if short[-1] not in (long[-1], "".join(long[-2:])) and long[-1] != "".join(short[-2:]):
        return False
    surnames = 2 if len(short) > 2 and short[-2:] == long[-2:] else 1
    givens = zip(short[:-surnames], long[:-surnames], strict=False)
    return all(_same_given_name(a, b) for a, b in givens)


def _same_given_name(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one) or SequenceMatcher(None, one, other).ratio() > GIVEN_LIKENESS


def namesakes(wanted: Iterable[str], known: Iterable[str]) -> dict[str, list[str]]:
    """For each wanted name, the known ones that may be the same person's."""
    by_handle = defaultdict(list)
    found: dict[str, list[str]] = {}
    for text, name in parse_names(wanted).items():
        found[text] = []
        for handle in name_handles(name):
            by_handle[handle].append((text, name))
    for spelling, name in parse_names(_sieve(known, found)).items():
        for text, other in {pair for handle in name_handles(name) for pair in by_handle.get(handle, ())}:
            if same_person(name, other):
                found[text].append(spelling)
    return found


def _sieve(known: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """The names that hold either end of a wanted surname. Whole columns are much quicker to search than to parse."""
    surnames = replace(_words(pd.Series(list(wanted), dtype="str")), "^.* ").tolist()
    ends = {end for surname in surnames if surname for end in (surname[:END_LETTERS], surname[-END_LETTERS:])}
    names = pd.Series(list(known), dtype="str")
    return names[matches(replace(fold(names), r"['\x{2019}]"), "|".join(ends) or "^$")].tolist()


def name_handles(name: Name) -> tuple[str, ...]:
    """Two names of one person share one of these: a surname, however it is spaced, or all their words."""
    if not name:
        return ()
    middle_names = (word for word in name[1:-1] if len(word) > 1)
    return name[-1], "".join(name[-2:]), " ".join(sorted(name)), *middle_names


def _words(names: pd.Series) -> pd.Series:
    words = replace(fold(mend(names, ",", in_reading_order)), r"\(.*\)|['\x{2019}]")
    words = replace(words, r"[^\pL\pM\pN]+", " ").str.strip()
    is_nobody = matches(replace(words, " "), NOBODY) & ~words.isin(["anonymous", "unknown"])
    return replace(words, HONOURS).mask(is_nobody, "")
