"""Which books held a reader, and which they dropped."""

import time
from dataclasses import dataclass

import numpy as np
import pandas as pd

from booklook.reading.behaviour import UNDECIDED
from booklook.reading.books.sittings import judge_sittings
from booklook.reading.books.standing import Standing

LEFT_AFTER = 30 * 86_400  # seconds for which the reader has gone on with other books
EARLIEST = 1_325_376_000  # 2012, before KOReader; a flat battery can set a clock back to 1970 or 2010
FEWEST_SECONDS, LEAST_SHARE = 120, 0.02  # less is a look inside, and says nothing
HALF, MOST, ALL = 0.5, 0.75, 0.95  # notes and an index can take the last quarter of a book


@dataclass(frozen=True)
class BookLog:
    book: str
    verdict: Standing
    visits: int
    seconds: float
    share_read: float
    interest: float  # the mean over the time spent
    last_read: int  # Unix time


def judge_books(turns: pd.DataFrame) -> list[BookLog]:
    """A log for each book that was more than opened. `turns` are one reader's, oldest first."""
    # Idleness is measured to the log's end, since an old copy of the file cannot know what happened later. A turn in
    # the future comes from a wrong clock.
    end = turns["start"][turns["start"] <= time.time()].max()
    sittings, logs = judge_sittings(turns).groupby("book"), []
    for book, own in turns.groupby("book"):
        visits, share = sittings.get_group(book), _share_read(own)
        seconds, last = float(own["seconds"].sum()), own.iloc[-1]
        if seconds >= FEWEST_SECONDS and share >= LEAST_SHARE:
            interest = float(np.average(visits["interest"], weights=visits["seconds"]))
            is_left = EARLIEST <= last["start"] <= end - LEFT_AFTER
            verdict = _verdict(share, last["page"] / last["pages"], interest, is_left=is_left)
            logs.append(BookLog(str(book), verdict, len(visits), seconds, share, interest, int(last["start"])))
    return logs


def _verdict(share_read: float, last_place: float, interest: float, *, is_left: bool) -> Standing:
    if share_read >= ALL or (share_read >= MOST and (is_left or last_place >= ALL)):
        return Standing.HELD if interest > UNDECIDED else Standing.UNCLEAR
    if not is_left:
        return Standing.READING
    # Someone who stopped near the end may have read the rest on paper, or on another device.
    return Standing.DROPPED if share_read < HALF and last_place < MOST else Standing.UNCLEAR


def _share_read(turns: pd.DataFrame) -> float:
    """Pages are taken as stretches of the book, as their number changes with the font. Each stretch counts once."""
    starts, ends = ((turns["page"].to_numpy() - back) / turns["pages"].to_numpy() for back in (1, 0))
    order = np.argsort(starts)
    reached = np.maximum.accumulate(np.append(0, ends[order]))
    return float((reached[1:] - np.maximum(starts[order], reached[:-1])).clip(0).sum().round(6))
