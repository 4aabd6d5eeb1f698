"""Read the graph back as tables."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import neo4j
import pandas as pd

from booklook.graph.isolation import read_consistently
from booklook.graph.runner import Graph
from booklook.progress import progress
from booklook_loaders.catalogue import COLUMNS, Catalogue, table
from booklook_loaders.columns import is_among
from booklook_loaders.scale import Scale

READERS_AT_ONCE = 2000
THREADS = 2  # the server prepares one answer while Python unpacks another

type RunQuery = Callable[..., list[neo4j.Record]]  # with the signature of `Graph.read`


def read_catalogue(graph: Graph, scale: Scale | None) -> Catalogue:
    """Each query sees a committed state, so each reader's shelves are whole, and writers wait for one query at most.

    The caller holds the rebuild lock, which excludes the writes that span tables: loads, imports and deletions.
    """
    return read_tables(lambda name, **values: read_consistently(graph, partial(graph.read, name, **values)), scale)


def read_tables(run_query: RunQuery, scale: Scale | None) -> Catalogue:
    with progress("Reading the library"), ThreadPoolExecutor(THREADS) as pool:
        names = [name for name in COLUMNS if name != "ratings"]
        tables = dict(zip(names, pool.map(partial(_read_table, run_query), names), strict=True))
        readers, friends = tables["readers"]["reader"], tables["friends"]
        ratings = _read_ratings(run_query, readers.tolist())
    # Writes may commit between the queries, so a row may name what arrived after its table was read.
    tables["friends"] = table("friends", friends[is_among(friends.reader, readers) & is_among(friends.friend, readers)])
    return Catalogue(scale, table("ratings", ratings[is_among(ratings["book"], tables["books"]["book"])]), **tables)


def read_shelves(graph: Graph, readers: list[str]) -> pd.DataFrame:
    """The ratings table of these readers."""
    return _read_ratings(graph.read, readers)


def _read_ratings(run_query: RunQuery, readers: list[str]) -> pd.DataFrame:
    def read_part(start: int) -> pd.DataFrame:
        [[rows]] = run_query("store/get_shelves", readers=readers[start : start + READERS_AT_ONCE])
        part = pd.DataFrame(rows, columns=list(COLUMNS["ratings"]), dtype=object)
        at = pd.to_datetime(part["at"].astype("Int64"), unit="us", utc=True)
        return table("ratings", part.assign(at=at, state=part["state"].astype("str").str.lower()))

    with ThreadPoolExecutor(THREADS) as pool:
        parts = pool.map(read_part, range(0, len(readers), READERS_AT_ONCE))
        return pd.concat([table("ratings"), *parts], ignore_index=True)


def count_books(graph: Graph) -> int:
    [[count]] = graph.read("store/count_books")
    return int(count)


def read_other_books(graph: Graph, known: pd.Series) -> list[pd.DataFrame]:
    """The books, authors and tags tables of the books whose ids are not `known`."""
    [[every_id]] = graph.read("store/get_book_ids")
    ids = pd.Series(every_id, dtype="str")
    [found] = graph.read("store/get_some_books", books=ids[~is_among(ids, known)].tolist())
    return [table(name, pd.DataFrame(found[name], dtype=object)) for name in ("books", "authors", "tags")]


def _read_table(run_query: RunQuery, name: str) -> pd.DataFrame:
    [[rows]] = run_query(f"store/get_{name}")
    return table(name, pd.DataFrame(rows, columns=list(COLUMNS[name]), dtype=object))
