"""The model that every reader starts from. It is set by hand: no public data holds such events with verdicts."""

import numpy as np

from booklook.reading.behaviour import Habits, Population
from booklook.reading.events import Event

# In a hundred events of a reader who is (not interested, interested).
_EMISSIONS = {
    Event.GLANCED: (22, 0.5),
    Event.SKIMMED: (10, 3.5),
    Event.READ: (3, 11),
    Event.LINGERED: (2, 8),
    Event.SCROLLED_FAST: (20, 7),
    Event.SCROLLED_SLOWLY: (7, 31),
    Event.WENT_BACK: (2, 8),
    Event.SELECTED: (1, 8),
    Event.LEFT_EARLY: (19, 5),
    Event.REACHED_THE_END: (14, 18),
}
_OPENINGS = np.array([[0.55, 0.45], [0.45, 0.55]])

POPULATION = Population(Habits(_OPENINGS, np.array([_EMISSIONS[event] for event in Event]).T / 100))
