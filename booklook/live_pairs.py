"""A table of readers and books, as a question about the graph as it is now."""

import pandas as pd

from booklook.books import works_of
from booklook.counters import counter_for, named_counter
from booklook.features.squares import CONFIGURATIONS
from booklook.graph.runner import Graph
from booklook.library import Library
from booklook.live import current_snapshot, live_queries
from booklook.portions import count_all
from booklook.progress import note
from booklook.snapshot import Pairs, Queries, Snapshot
from booklook.workers import THIS_MACHINE, Workers

COUNT_COLUMNS = [*CONFIGURATIONS, *(f"friends_{name}" for name in CONFIGURATIONS)]


def live_pairs(graph: Graph, snapshot: Snapshot, asked: pd.DataFrame) -> tuple[Queries, Pairs]:
    """One pair to each row of `asked`."""
    query_of_row, readers = pd.factorize(asked["reader"])
    books = snapshot.book_rows(works_of(graph, asked["book"]))
    if len(unknown := asked["book"][books < 0].unique()):
        note(f"Books that are not in the library are treated as unrated: {len(unknown):,}, such as {unknown[0]!r}.")
    return live_queries(graph, snapshot, readers.tolist()), Pairs(query_of_row, books)


def squares_table(
    library: Library, asked: pd.DataFrame, counter: str | None = None, workers: Workers = THIS_MACHINE
) -> pd.DataFrame:
    """The `reader` and `book` of each row as given, with the `COUNT_COLUMNS`."""
    library.whole_header()
    name = counter_for(workers, counter) or "matrix"
    snapshot = current_snapshot(library)
    queries, pairs = live_pairs(library.graph, snapshot, asked)
    counts = count_all(named_counter(name, library.graph, snapshot), queries, pairs, workers)
    columns = pd.DataFrame(counts.reshape(len(asked), len(COUNT_COLUMNS)), asked.index, COUNT_COLUMNS)
    return pd.concat([asked[["reader", "book"]], columns], axis="columns")
