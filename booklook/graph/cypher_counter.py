"""Count squares in Cypher, on the live graph."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from booklook.features.squares import CONFIGURATIONS, THROUGH
from booklook.graph.runner import Graph
from booklook.progress import progress
from booklook.snapshot import Pairs, Queries, Snapshot

THREADS = 3
FEWEST_BOOKS_TO_SHARE = 50


def count_squares(graph: Graph, reader: str, books: list[str]) -> np.ndarray:
    """Counts by book, `THROUGH` and `CONFIGURATIONS`."""
    places = {book: place for place, book in enumerate(dict.fromkeys(books))}
    counts = np.zeros((len(places), len(THROUGH), len(CONFIGURATIONS)), np.int64)
    for row in graph.read("squares/count", reader=reader, books=list(places)):
        book, through, *eight = tuple(row)
        counts[places[book], THROUGH.index(through)] = eight
    return counts[[places[book] for book in books]]


class CypherCounter:
    """It knows a query by its reader's id, and takes the history from the graph."""

    def __init__(self, graph: Graph, snapshot: Snapshot) -> None:
        self._graph = graph
        self._book_ids = snapshot.books["book"].array

    def count(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        counts = np.zeros((len(pairs), len(THROUGH), len(CONFIGURATIONS)), np.int64)
        known = np.flatnonzero(pairs.books >= 0)
        readers, books = queries.ids.tolist(), self._book_ids[pairs.books[known]].to_numpy()
        parts = list(pd.Series(known).groupby(pairs.queries[known]).indices.values())
        is_one_reader = len(parts) < 2
        if is_one_reader and len(known) >= FEWEST_BOOKS_TO_SHARE:  # Neo4j Community gives each query one core
            parts = [parts[0][0::2], parts[0][1::2]]

        def count_part(places: np.ndarray) -> None:
            reader = readers[pairs.queries[known[places[0]]]]
            counts[known[places]] = count_squares(self._graph, reader, books[places].tolist())

        pool = ThreadPoolExecutor(THREADS)
        try:
            with progress("Counting squares", len(parts), quiet=is_one_reader) as advance:
                for _ in pool.map(count_part, parts):
                    advance(1)
        finally:
            pool.shutdown(cancel_futures=True)
        return counts
