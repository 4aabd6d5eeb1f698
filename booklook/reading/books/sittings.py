"""Page turns as visits: each sitting with a book is one, and the behaviour model judges it."""

import numpy as np
import pandas as pd

from booklook.reading.behaviour import BehaviourModel
from booklook.reading.events import WORDS_A_SECOND, Recording, events_of
from booklook.reading.population import POPULATION

LONGEST_PAUSE = 30 * 60  # seconds, within one sitting
CHAPTER = 10  # pages; a shorter sitting counts as leaving early


def judge_sittings(turns: pd.DataFrame) -> pd.DataFrame:
    """The `book`, `seconds` and `interest` of each sitting. `turns` are one reader's, oldest first."""
    pauses = turns["start"] - (turns["start"] + turns["seconds"]).groupby(turns["book"]).shift()
    numbers = (pauses > LONGEST_PAUSE).groupby(turns["book"]).cumsum()
    # The log has no text, so the reader's usual time on a page stands for a page's length.
    page_words = turns["seconds"].median() * WORDS_A_SECOND
    behaviour, rows = BehaviourModel.starting_from(POPULATION), []
    for (book, _), sitting in turns.groupby(["book", numbers], sort=False):
        recording = _recording(sitting, page_words)
        events = events_of(recording)
        interest = behaviour.interest(events)
        behaviour.learn(events, interest)
        rows.append((book, recording.seconds, interest))
    return pd.DataFrame(rows, columns=["book", "seconds", "interest"])


def _recording(sitting: pd.DataFrame, page_words: float) -> Recording:
    """The sitting's pages, taken as one text."""
    pages, places = np.unique((sitting["page"] / sitting["pages"]).to_numpy(), return_inverse=True)
    length, times = max(len(pages), CHAPTER), sitting["seconds"].to_numpy().cumsum()
    scrolls = [(0.0, 0.0), *zip(times.tolist(), ((places + 1) / length).tolist(), strict=True)]
    return Recording(round(length * page_words), times[-1], scrolls)
