"""What a title says about the other books that it holds, as in "Harry Potter Boxset (Harry Potter, #1-7)"."""

import re
from dataclasses import dataclass

import pandas as pd

from booklook_loaders.columns import matches

MOST_VOLUMES = 200
NUMBER = r"[0-9]{1,3}(?:\.[0-9]+)?"
DASH = "[-\u2013\u2014]"
# "#1-7", "Books 1-13", "#0.5, 2.5" or "#1-4 + 3.5"
VOLUMES = rf"(?i)(?:#|\b(?:books|bks|volumes|vols)\.? )\s*({NUMBER}(?:\s*(?:{DASH}|[,&+])\s*#?{NUMBER})+)\b"
BOXED = r"(?i)\bbox(ed)?[- ]?set\b|\bomnibus\b|\b(\d+|two|three|four|five)[- ]books? (set|bundle|collection)\b| / "
# Further on, these words name the series that one volume is in, or a collection of stories.
GATHERED = r"(?i)(^|: )the complete |^[^:(]*\b(duology|trilogy|quartet|collection)\s*($|[:(])"
ONE_VOLUME = r"(?i)\b(book|vol|volume|part)\.? (\d+|[ivx]+|one|two|three|four|five)\b|companion|guide"
EVERYTHING = r"(?i)(^|: )the complete (works|novels)($| of | and | ?[:(])"
HERO = r"(?i)^the complete (?:adventures of )?(?!.*(?:stories|tales|poe[mt]|plays|essays|letters))(\w+ \w+)$"
SIZES = {"duology": 2, "trilogy": 3, "quartet": 4}


@dataclass(frozen=True)
class BoxSet:
    volumes: list[float]  # the numbers that the title gives, if any
    size: int | None  # of a trilogy or the like
    is_everything: bool  # that its author wrote
    hero: str | None  # as in "The Complete Sherlock Holmes", in lower case

    @classmethod
    def called(cls, title: str) -> BoxSet:
        numbers = re.search(VOLUMES, title)
        size = next((size for word, size in SIZES.items() if word in title.lower()), None)
        volumes, hero = _spell_out(numbers[1]) if numbers else [], re.search(HERO, title.lower())
        return cls(volumes, size, bool(re.search(EVERYTHING, title)), hero[1] if hero else None)


def may_be_box_set(titles: pd.Series) -> pd.Series:
    """Only the catalogue can tell: "The New York Trilogy" is one book unless its parts are there too."""
    titles = titles[matches(titles, f"{VOLUMES}|{BOXED}|{GATHERED}")].reindex(titles.index)
    return titles.notna() & (matches(titles, f"{VOLUMES}|{BOXED}") | ~matches(titles, ONE_VOLUME))


def _spell_out(numbers: str) -> list[float]:
    volumes = set()
    for part in re.split("[,&+]", numbers):
        ends = [float(number) for number in re.findall(NUMBER, part)]
        low, high = min(ends), max(ends)
        tenths = range(int(10 * low), int(10 * high)) if high < 1 else range(10, int(10 * high), 10)
        volumes |= {low, high, *(tenth / 10 for tenth in tenths if tenth / 10 > low)}
    return sorted(volumes)[:MOST_VOLUMES]
