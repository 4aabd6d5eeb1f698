"""Where a logged book stands with its reader, and which of their logged books count."""

from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the ranker imports this module, and needs no driver
    from booklook.graph.runner import Graph


class Standing(StrEnum):
    HELD = "held"
    DROPPED = "dropped"
    READING = "reading"
    UNCLEAR = "unclear"


Log = dict[str, Standing]  # by book


def read_logs(graph: Graph, readers: list[str]) -> dict[str, Log]:
    """What each reader's log says, other than where their own shelves overrule it. No reader, no round trip."""
    rows = graph.read("reading/get_book_logs", readers=readers) if readers else []
    return {reader: {book: Standing(verdict) for book, verdict in entries} for reader, entries in rows}
