"""The buttons of the Friends page. Each applies to one relation between two readers, and is refused in any other."""

from dataclasses import dataclass, replace
from typing import Literal

from booklook.club.friendships import check_request_limit
from booklook.club.undo import StaleError, UndoConflictError
from booklook.graph.runner import Graph, Writer
from booklook.readers import check_id, check_two

Action = Literal["ask", "accept", "decline", "withdraw", "stop", "unfriend"]


@dataclass(frozen=True)
class Relation:
    """Between a reader and one other, from the reader's side."""

    listens: bool = False
    is_listened_to: bool = False
    has_sent: bool = False
    has_received: bool = False

    @property
    def is_mutual(self) -> bool:
        return self.listens and self.is_listened_to


@dataclass(frozen=True)
class RelationChange:
    reader: str
    friend: str
    before: Relation
    after: Relation

    def revert(self, writer: Writer) -> None:
        if _read_relation(writer, self.reader, self.friend) != self.after:
            raise UndoConflictError
        _write_relation(writer, self.reader, self.friend, self.after, self.before)


def apply_action(graph: Graph, reader: str, friend: str, action: Action) -> RelationChange:
    """Raise StaleError, with the reason, if the stored relation does not allow `action`."""
    check_two(reader, friend)
    check_id(friend)

    def write(writer: Writer) -> RelationChange:
        before = _read_relation(writer, reader, friend)
        after = _compute_relation(before, action, friend)
        _write_relation(writer, reader, friend, before, after)
        return RelationChange(reader, friend, before, after)

    return graph.transact(write)


def _compute_relation(relation: Relation, action: Action, friend: str) -> Relation:
    match action:
        case "unfriend" if relation.is_mutual:
            return Relation()
        case "unfriend":
            reason = f"You and {friend} are no longer friends"
        case _ if relation.is_mutual:
            reason = f"You and {friend} are already friends"
        case "ask" if relation.has_received:
            reason = f"{friend} has already asked you, and is waiting for you to accept"
        case "ask" if relation.has_sent:
            reason = f"You have already asked {friend}"
        case "ask":
            return replace(relation, has_sent=True)
        case "accept" if relation.has_received:
            return Relation(listens=True, is_listened_to=True)
        case "decline" if relation.has_received:
            return replace(relation, has_received=False)
        case "accept" | "decline":
            reason = f"There is no longer a request from {friend}"
        case "withdraw" if relation.has_sent:
            return replace(relation, has_sent=False)
        case "withdraw":
            reason = f"Your request to {friend} is no longer waiting"
        case "stop" if relation.listens:
            return replace(relation, listens=False)
        case "stop":
            reason = f"You no longer listen to {friend}"
    raise StaleError(f"{reason}, so nothing changed.")


def _read_relation(writer: Writer, reader: str, friend: str) -> Relation:
    return Relation(**writer.write("club/get_relation", reader=reader, friend=friend)[0])


def _write_relation(writer: Writer, reader: str, friend: str, old: Relation, new: Relation) -> None:
    if new.has_sent and not old.has_sent:
        check_request_limit(writer.write("club/circle", reader=reader)[0]["sent"])
    writer.write("club/set_relation", reader=reader, friend=friend, listens=new.listens, has_sent=new.has_sent)
    writer.write(
        "club/set_relation", reader=friend, friend=reader, listens=new.is_listened_to, has_sent=new.has_received
    )
