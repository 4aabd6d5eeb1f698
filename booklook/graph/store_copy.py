"""Remove deleted data from a server's files.

Neo4j only marks deleted records as free, and keeps them in its indexes and logs too. Community Edition cannot compact
a store, so every node, relationship, property, index and constraint is copied into a new one.
"""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import neo4j
import numpy as np

from booklook.errors import BookLookError
from booklook.graph.runner import Graph, cypher
from booklook.graph.server import LocalServer
from booklook.progress import progress

NODE_BATCH_SIZE = 5_000
RELATIONSHIP_BATCH_SIZE = 20_000
# Free space is checked first, as a server that starts on a full disk can hang.
SPACE_FACTOR, SPARE_BYTES = 1.6, 50e6  # the new store and its log, by the size of the old one; the new server's files


def rewrite_store(server: LocalServer) -> None:
    """Leaves `server` stopped. Neo4j's internal ids change."""
    store_files = (server.folder / "data/databases/neo4j").rglob("*")
    required_bytes = SPARE_BYTES + SPACE_FACTOR * sum(file.stat().st_size for file in store_files)
    if shutil.disk_usage(server.folder).free < required_bytes:
        raise BookLookError(f"The disk has less than {required_bytes / 1e6:,.0f} MB free.")
    with (
        server.rewriting() as draft,
        closing(Graph(server.address())) as source,
        closing(Graph(draft.address())) as target,
    ):
        source.retry_seconds = target.retry_seconds = 0
        _copy_database(source, target)


def _copy_database(source: Graph, target: Graph) -> None:
    [summary] = source.read("copy/summarize")
    for [name, _] in target.read("copy/get_indexes"):  # a new database has two, and `source` may not
        target.execute(cypher("copy/drop_index"), name=name)

    new_ids = np.full(summary["node_id_limit"], -1)
    with progress("Copying the library", summary["node_count"] + summary["relationship_count"]) as advance:
        for labels, ids, rows in _read_batches(source, "copy/get_nodes", len(new_ids), NODE_BATCH_SIZE):
            [[new_ids[ids]]] = target.execute(cypher("copy/put_nodes"), labels=labels, rows=rows)
            advance(len(rows))
        id_limit = summary["relationship_id_limit"]
        for kind, starts, ends, rows in _read_batches(
            source, "copy/get_relationships", id_limit, RELATIONSHIP_BATCH_SIZE
        ):
            endpoints = {"starts": new_ids[starts].tolist(), "ends": new_ids[ends].tolist()}
            target.execute(cypher("copy/put_relationships"), type=kind, rows=rows, **endpoints)
            advance(len(rows))

    with progress("Rebuilding the indexes"):
        for query in ("copy/get_indexes", "copy/get_constraints"):
            target.apply_schema([row["statement"] for row in source.read(query)])
        target.read("store/await_indexes")

    compared = ("node_count", "relationship_count", "revisions")
    [expected], [actual] = source.read("copy/summarize"), target.read("copy/summarize")
    if actual.data(*compared) != expected.data(*compared):
        raise BookLookError(f"The copy has {actual.data(*compared)}, and the store has {expected.data(*compared)}.")


def _read_batches(source: Graph, query: str, id_limit: int, batch_size: int) -> Iterator[neo4j.Record]:
    """In order of id, which keeps the store's locality. The next batch is read while the caller writes."""

    def read_batch(first: int) -> list[neo4j.Record]:
        return source.read(query, first=first, last=first + batch_size - 1)

    with ThreadPoolExecutor(1) as pool:
        for records in pool.map(read_batch, range(0, id_limit, batch_size), buffersize=1):
            yield from records
