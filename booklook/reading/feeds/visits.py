"""Learn from a reader's visits and feedback. However often an item is reported, it counts once."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from booklook.club.undo import UndoConflictError
from booklook.errors import ForbiddenError, NotFoundError
from booklook.graph.runner import Graph, Writer
from booklook.reading.events import Recording, events_of
from booklook.reading.feeds.limits import LONGEST_VISIT, MOST_SCROLLS, MOST_SELECTIONS
from booklook.reading.feeds.ranking import GONE
from booklook.reading.feeds.records import ReadingState, Record, Share, Visit
from booklook.reading.learner import Learner, Lesson

Seconds = Annotated[float, Field(ge=0, le=LONGEST_VISIT)]


class Sitting(Record, extra="forbid"):
    """What the reading page reports. It has no room for text."""

    seconds: Seconds
    scrolls: Annotated[tuple[tuple[Seconds, Share], ...], Field(max_length=MOST_SCROLLS)] = ()
    selections: Annotated[tuple[Seconds, ...], Field(max_length=MOST_SELECTIONS)] = ()


@dataclass(frozen=True)
class RecordingChange:
    reader: str
    recording: bool  # the value that was set

    def revert(self, writer: Writer) -> None:
        if not _switch_recording(writer, self.reader, not self.recording):
            raise UndoConflictError
        writer.write("reading/drop_empty_state", reader=self.reader)


@dataclass(frozen=True)
class VisitChange:
    reader: str
    item: str
    before: Visit | None
    after: Visit | None
    learner_before: str | None
    learner_after: str

    def revert(self, writer: Writer) -> None:
        """What the reader has read since stays learnt. The old visit is then learnt from anew, on top of that."""
        state, stored, _ = _read_visit(writer, self.reader, self.item)
        if (stored, state.learner) == (self.after, self.learner_after):
            _write_visit(writer, self.reader, self.item, self.before, self.learner_before)
            writer.write("reading/drop_empty_state", reader=self.reader)
            return
        has_deleted_sitting = self.before and self.before.events and not self.after
        if stored == self.after:
            restored = self.before
        elif stored and stored.feedback == (self.after and self.after.feedback) and not has_deleted_sitting:
            # The reading page reports its sitting as the feedback form leaves it.
            restored = stored.model_copy(update={"feedback": self.before and self.before.feedback})
        else:
            raise UndoConflictError
        _write_visit(writer, self.reader, self.item, *_relearn(state, stored, restored))


def is_recording(graph: Graph, reader: str) -> bool:
    return graph.read("reading/is_recording", reader=reader)[0]["recording"]


def set_recording(graph: Graph, reader: str, recording: bool) -> RecordingChange | None:
    has_changed = graph.transact(lambda writer: _switch_recording(writer, reader, recording))
    return RecordingChange(reader, recording) if has_changed else None


def record(graph: Graph, reader: str, item: str, sitting: Sitting) -> None:
    """The longest sitting stands, so neither a late report nor a second glance undoes a close reading."""

    def with_sitting(visit: Visit, state: ReadingState) -> Visit:
        if not state.recording:
            raise ForbiddenError("Recording is off, so nothing was stored.")
        if sitting.seconds <= visit.seconds:
            return visit
        events = events_of(Recording(visit.words, sitting.seconds, sitting.scrolls, sitting.selections))
        return visit.model_copy(update={"seconds": sitting.seconds, "events": events})

    _revise(graph, reader, item, with_sitting)


def give_feedback(graph: Graph, reader: str, item: str, feedback: bool | None) -> VisitChange | None:
    """It takes the place of the inferred verdict. None withdraws it."""
    return _revise(graph, reader, item, lambda visit, _: visit.model_copy(update={"feedback": feedback}))


def delete_visit(graph: Graph, reader: str, item: str) -> VisitChange | None:
    return _revise(graph, reader, item, lambda visit, _: visit.model_copy(update={"feedback": None, "events": []}))


def read_log(graph: Graph) -> list[Visit]:
    """Every reader's visits, oldest first."""
    return [Visit(**visit) for [visit] in graph.read("reading/get_visits")]


def _switch_recording(writer: Writer, reader: str, recording: bool) -> bool:
    """Return whether the stored value changed."""
    if writer.write("reading/is_recording", reader=reader)[0]["recording"] == recording:
        return False
    writer.write("reading/set_recording", reader=reader, recording=recording)
    return True


def _revise(graph: Graph, reader: str, item: str, change: Callable[[Visit, ReadingState], Visit]) -> VisitChange | None:
    """Take back what the visit taught, and learn from it as changed. The library's lock keeps out other visits."""

    def revise(writer: Writer) -> VisitChange | None:
        state, stored, stored_item = _read_visit(writer, reader, item)
        if not (old := stored):
            if not stored_item:
                raise NotFoundError(GONE)
            old = Visit(reader=reader, item=item, at=time.time(), **stored_item)
        if (new := change(old, state)) == old:
            return None
        visit, learner = _relearn(state, stored, new)
        _write_visit(writer, reader, item, visit, learner)
        return VisitChange(reader, item, stored, visit, state.learner, learner)

    return graph.transact(revise)


def _relearn(state: ReadingState, old: Visit | None, new: Visit | None) -> tuple[Visit | None, str]:
    """Return `new` with its Lesson, or None if it has no events and no feedback; and the serialised Learner."""
    learner, visit = Learner.loads(state.learner), None
    if old:
        learner.unlearn(old.tokens, Lesson(**old.model_dump(include=set(Lesson._fields))))
    if new and (new.events or new.feedback is not None):
        visit = new.model_copy(update=learner.learn(new.tokens, new.events, new.feedback)._asdict())
    return visit, learner.dumps()


def _read_visit(writer: Writer, reader: str, item: str) -> tuple[ReadingState, Visit | None, dict[str, Any] | None]:
    found = writer.write("reading/get_visit", reader=reader, item=item)
    state, visit, stored_item = found[0] if found else (None, None, None)
    return ReadingState(**state or {}), Visit(reader=reader, **visit) if visit else None, stored_item


def _write_visit(writer: Writer, reader: str, item: str, visit: Visit | None, learner: str | None) -> None:
    properties = visit.model_dump(exclude={"reader"}) if visit else None
    writer.write("reading/put_visit", reader=reader, item=item, visit=properties, learner=learner)
