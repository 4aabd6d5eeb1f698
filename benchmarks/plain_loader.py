"""The usual way to fill Neo4j: create the schema, then UNWIND batches of rows, matching nodes by id.

It knows that the database is empty, so it creates without merging and takes no lock. It sends no empty column.
"""

from pathlib import Path

import pyarrow as pa

from booklook.graph.elements import elements
from booklook.graph.header import Header, create_header, new_header
from booklook.library import Library
from booklook.snapshot import Snapshot
from booklook_loaders.catalogue import Catalogue

BATCH_ROWS = 10_000
QUERIES = Path(__file__).with_name("plain")


def load(library: Library, catalogue: Catalogue, origin: str) -> None:
    graph = library.graph
    graph.create_schema()
    create_header(graph, new_header(origin, catalogue.scale))
    for name, rows in elements(catalogue).items():
        query = (QUERIES / f"{name}.cypher").read_text()
        table = pa.Table.from_pandas(rows.dropna(axis="columns", how="all"), preserve_index=False)
        for batch in table.to_batches(BATCH_ROWS):
            graph.driver.execute_query(query, rows=batch.to_pylist())
    [[node]] = graph.write("store/finish_loads", paths=[origin])
    library.cache_snapshot(Snapshot.from_catalogue(catalogue, catalogue.scale), Header.from_node(node))
