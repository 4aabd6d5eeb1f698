"""What a reader keeps: their visits, what was learnt from them, and their e-reader's logs. It is theirs alone."""

from typing import Any

from booklook.graph.runner import Graph, Writer


def read_kept(graph: Graph, reader: str) -> list[dict[str, Any]]:
    """Each node's properties, with its `reader` and its label as `kind`."""
    return [kept for [kept] in graph.read("reading/get_kept", reader=reader)]


def delete_kept(graph: Graph, reader: str) -> None:
    """That turns recording off, so a page that is still open cannot bring anything back."""

    def delete(writer: Writer) -> None:
        graph.schedule_erasure()
        writer.write("reading/delete_kept", reader=reader)

    graph.transact(delete)
