"""Export and restore pending friend requests."""

from collections.abc import Sequence, Set

from booklook.graph.runner import Graph, Writer
from booklook.progress import note
from booklook_loaders.export import FriendRequest
from booklook_loaders.report import counted


def read_requests(graph: Graph, reader: str | None = None) -> list[FriendRequest]:
    """Return all pending requests, or those that the Friends page of `reader` shows."""
    return [(sender, recipient) for sender, recipient in graph.read("club/get_requests", reader=reader)]


def restore_requests(
    graph: Graph, requests: Sequence[FriendRequest], existing_readers: Set[str], new_readers: Set[str]
) -> None:
    """Create the `requests` that involve one of `new_readers`, unless their sender is in neither set.

    An existing reader's request may have been answered since the export, and the graph keeps no record of that. A
    request from an unknown sender would speak for whoever later gets that id.
    """

    def create_missing(writer: Writer) -> int:
        missing = set(requests) - {tuple(row) for row in writer.write("club/get_requests", reader=None)}
        restored = [
            (sender, recipient)
            for sender, recipient in missing
            if sender in new_readers or (sender in existing_readers and recipient in new_readers)
        ]
        writer.write("club/add_requests", requests=restored)
        return len(missing) - len(restored)

    if requests and (skipped_count := graph.transact(create_missing)):
        note(
            f"Left out {counted(skipped_count, 'friend request')} whose sender is not in the library, "
            "or that may have been answered or withdrawn since the export."
        )
