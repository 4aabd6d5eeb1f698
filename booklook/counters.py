"""Choose between the two square counters."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from booklook.errors import BookLookError
from booklook.features.squares import SquareCounter
from booklook.graph.cypher_counter import CypherCounter
from booklook.graph.runner import Graph
from booklook.models.contract import Model
from booklook.portions import narrowed
from booklook.snapshot import Pairs, Queries, Snapshot
from booklook.workers import Workers


@dataclass(frozen=True)
class WholeHistories:
    """Counts from readers' shelves in this Snapshot, whatever a query hides, as Cypher does from those in the graph."""

    counter: SquareCounter
    snapshot: Snapshot

    def count(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        return self.counter.count(narrowed(self.snapshot.queries_of_rows(queries.own_rows)), pairs)


def square_counter(kind: type[Model[Any]], name: str | None, graph: Graph, snapshot: Snapshot) -> SquareCounter | None:
    """The counter for this kind of model, if it uses one: the named one, or its default."""
    return named_counter(name or kind.default_counter, graph, snapshot) if kind.default_counter else None


def counter_for(workers: Workers, name: str | None) -> str | None:
    """The name of the counter that these workers can use, where None is the model's default."""
    if not workers.are_remote:
        return name
    if name == "cypher":
        raise BookLookError("A scheduler's workers cannot reach the graph. Leave out --counter cypher or --scheduler.")
    return "matrix"


def named_counter(name: str, graph: Graph, snapshot: Snapshot) -> SquareCounter:
    if name == "cypher":
        return CypherCounter(graph, snapshot)
    from booklook.features.matrix_counter import MatrixCounter  # numba takes half a second to import

    return MatrixCounter(snapshot)
