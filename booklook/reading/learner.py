"""One reader's two models, joined: the behaviour model's verdict on a visit is the text filter's feedback."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from booklook.reading.behaviour import UNDECIDED, BehaviourModel
from booklook.reading.population import POPULATION
from booklook.reading.text_filter import TextFilter


class Lesson(NamedTuple):
    """What one visit taught. Keep it with the visit, so that it can be taken back."""

    events: Sequence[int]
    interest: float
    interest_before: float
    shift: float

    @property
    def interested(self) -> bool:
        return self.interest > UNDECIDED


@dataclass
class Learner:
    filter: TextFilter = field(default_factory=TextFilter)
    behaviour: BehaviourModel = field(default_factory=lambda: BehaviourModel.starting_from(POPULATION))

    def scores(self, items: Sequence[str]) -> np.ndarray:
        """The log odds of interest for each item's tokens."""
        return self.filter.log_odds(items)

    def learn(self, tokens: str, events: Sequence[int], feedback: bool | None = None) -> Lesson:
        """Learn from one visit. Explicit feedback overrides the events, and may come without any."""
        interest = self.behaviour.interest(events) if feedback is None else float(feedback)
        lesson = Lesson(
            events=[int(event) for event in events],
            interest=interest,
            interest_before=self.behaviour.last_interest,
            shift=self.filter.learn(tokens, interest > UNDECIDED),
        )
        if events:
            self.behaviour.learn(events, interest)
        return lesson

    def unlearn(self, tokens: str, lesson: Lesson) -> None:
        self.filter.unlearn(tokens, lesson.interested, lesson.shift)
        if lesson.events:
            self.behaviour.unlearn(lesson.events, lesson.interest_before, lesson.interest)

    def dumps(self) -> str:
        return json.dumps({"filter": self.filter.to_data(), "behaviour": self.behaviour.to_data()})

    @classmethod
    def loads(cls, state: str | None) -> Learner:
        """None gives the learner of a reader who has read nothing yet."""
        if state is None:
            return cls()
        data = json.loads(state)
        return cls(TextFilter.from_data(data["filter"]), BehaviourModel.from_data(data["behaviour"], POPULATION))
