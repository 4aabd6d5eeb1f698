"""Friendships that both readers have agreed to. No answer here says whether a stranger is in the library."""

from dataclasses import dataclass

import neo4j

from booklook.errors import BookLookError
from booklook.graph.runner import Graph, Writer
from booklook.readers import check_id, check_two, require

MOST_UNANSWERED = 100


@dataclass(frozen=True)
class Circle:
    friends: list[str]  # mutual
    listens_to: list[str]  # one way, as `load` and `befriend` allow
    sent: list[str]  # requests that await these readers' answers
    received: list[str]


def circle_of(graph: Graph, reader: str) -> Circle:
    return _circle(graph.read("club/circle", reader=reader))


def offer(graph: Graph, reader: str, friend: str) -> None:
    """Ask for a friendship, or accept it if the other has asked."""
    check_two(reader, friend)
    check_id(friend)
    require(graph, reader)

    def write(writer: Writer) -> None:
        circle = _circle(writer.write("club/circle", reader=reader))
        if friend in circle.received:
            writer.write("club/accept", reader=reader, friend=friend)
        elif friend not in [*circle.friends, *circle.sent]:
            check_request_limit(circle.sent)
            writer.write("club/ask", reader=reader, friend=friend)

    graph.transact(write)


def check_request_limit(sent: list[str]) -> None:
    if len(sent) >= MOST_UNANSWERED:
        raise BookLookError(f"A reader can have {MOST_UNANSWERED} unanswered requests. Withdraw some first.")


def part(graph: Graph, reader: str, friend: str) -> None:
    """Withdraw a request, decline one, or end a friendship."""
    graph.write("club/part", reader=reader, friend=friend)


def _circle(rows: list[neo4j.Record]) -> Circle:
    return Circle(**rows[0]) if rows else Circle([], [], [], [])
