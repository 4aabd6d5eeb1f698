"""Turn what a reading page records into the discrete events of one visit."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

WORDS_A_SECOND = 4.0  # silent reading, about 240 words a minute
SHORTEST_READ = 3.0  # seconds; however short the text, it takes a moment to take in
PARTS = 5  # scrolling gives one event for each fifth of the text, however often the page reports it
SKIMMING = 0.4  # of the time that reading takes
STEP_BACK = 0.1  # of the text
NEAR_THE_END = 0.8
MOST_REPEATS = 2  # of going back and of selecting, which some readers do without thinking


class Event(IntEnum):
    """Stored visits and models hold these numbers."""

    GLANCED = 0
    SKIMMED = 1
    READ = 2
    LINGERED = 3
    SCROLLED_FAST = 4
    SCROLLED_SLOWLY = 5
    WENT_BACK = 6
    SELECTED = 7
    LEFT_EARLY = 8
    REACHED_THE_END = 9


_DWELLS = (Event.GLANCED, Event.SKIMMED, Event.READ, Event.LINGERED)
_DWELL_EDGES = (0.15, SKIMMING, 1.0)


class Recording(NamedTuple):
    """All times are seconds for which the page had been visible."""

    words: int
    seconds: float
    scrolls: Sequence[tuple[float, float]] = ()  # (time, share of the text above the window's foot), from the opening
    selections: Sequence[float] = ()


def reading_time(words: int) -> float:
    return max(words / WORDS_A_SECOND, SHORTEST_READ)


def events_of(recording: Recording) -> list[Event]:
    """What the reader did, in order, then how long they stayed and where they left."""
    needed = reading_time(recording.words)
    scrolls = sorted(recording.scrolls) or [(0.0, 1.0)]
    selections = [(time, Event.SELECTED) for time in sorted(recording.selections)]
    timed = [*_advances(scrolls, needed), *list(_returns(scrolls))[:MOST_REPEATS], *selections[:MOST_REPEATS]]
    dwell = _DWELLS[bisect(_DWELL_EDGES, recording.seconds / needed)]
    finished = max(share for _, share in scrolls) >= NEAR_THE_END
    return [*(event for _, event in sorted(timed)), dwell, Event.REACHED_THE_END if finished else Event.LEFT_EARLY]


def _advances(scrolls: list[tuple[float, float]], needed: float) -> Iterator[tuple[float, Event]]:
    opening = scrolls[0][1]
    reached = int(opening * PARTS)
    for time, share in scrolls[1:]:
        if int(min(share, 1) * PARTS) > reached:
            reached = int(min(share, 1) * PARTS)
            hurried = time < SKIMMING * needed * (share - opening)
            yield time, Event.SCROLLED_FAST if hurried else Event.SCROLLED_SLOWLY


def _returns(scrolls: list[tuple[float, float]]) -> Iterator[tuple[float, Event]]:
    """One event for each time that the reader turns round, however far up they then go."""
    turn, going_back = 0.0, False
    for time, share in scrolls:
        turn = min(turn, share) if going_back else max(turn, share)
        if abs(share - turn) >= STEP_BACK:
            turn, going_back = share, not going_back
            if going_back:
                yield time, Event.WENT_BACK
