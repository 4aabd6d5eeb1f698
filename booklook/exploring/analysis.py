"""Communities, influence and neighbours over the whole graph, by Graph Data Science.

The results are properties and labels of readers and books. A relationship would join every pattern that names no type.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from booklook.equipment import equip
from booklook.errors import BookLookError
from booklook.graph.add_ons import GDS
from booklook.graph.runner import Graph, Writer
from booklook.graph.write import BATCH_ROWS
from booklook.library import Library
from booklook.progress import note, progress

# Browser colours by label alone, so the largest communities get one each.
COMMUNITY_LABELS = {number: f"Community{number}" for number in range(1, 9)}
NEIGHBOURS = 10
LEAST_LOVERS = 2  # that neighbours share: with one, a book's neighbours would be one reader's shelf
MOST_BOOKS = 30_000  # to find neighbours among, which compares every pair
PROJECTION = "booklook-analyse"
SHOWN = 5

type Findings = defaultdict[str, dict[str, Any]]  # each node's new properties, by its element id


def analyse(library: Library) -> dict[str, Any]:
    """Replace the library's analysis, and sum it up."""
    if library.server:
        equip(library, GDS)
    library.whole_header()
    graph = library.graph
    _check_ready(graph)
    findings: Findings = defaultdict(dict)
    with library.rebuild_lock():  # a node that `forget` deleted meanwhile could pass its element id to a new one
        _find_communities_and_influence(graph, findings)
        _find_neighbours(graph, findings)
        with progress("Writing the results to Neo4j"):
            graph.transact(lambda writer: _replace(writer, findings))
    return {
        "community_count": max(found.get("community", 0) for found in findings.values()),
        "books_with_neighbours": sum("neighbours" in found for found in findings.values()),
        "communities": [row.data() for row in graph.read("analytics/communities", top=len(COMMUNITY_LABELS))],
        "influence": [row.data() for row in graph.read("analytics/influence", top=SHOWN)],
    }


def _check_ready(graph: Graph) -> None:
    if not graph.read("store/count")[0]["loves"]:
        raise BookLookError("Nobody loves a book yet, so there is nothing to analyse. Load or rate some first.")
    if not graph.read("analyse/has_gds")[0]["has_gds"]:
        raise BookLookError(
            "The server that NEO4J_URI selects lacks Graph Data Science. Install that plugin there "
            "(in Docker: NEO4J_PLUGINS='[\"graph-data-science\"]'), or unset NEO4J_URI to use BookLook's own server."
        )


def _find_communities_and_influence(graph: Graph, findings: Findings) -> None:
    with progress("Finding communities and influence"), _projected(graph, "analyse/project_tastes"):
        for number, [nodes] in enumerate(graph.read("analyse/communities", graph=PROJECTION), 1):
            for node in nodes:
                findings[node]["community"] = number
        [[scores]] = graph.read("analyse/influence", graph=PROJECTION)
        for node, influence in scores:
            findings[node]["influence"] = influence


def _find_neighbours(graph: Graph, findings: Findings) -> None:
    [[books]] = graph.read("analyse/count_loved", least_lovers=LEAST_LOVERS)
    if not books:
        return
    if books > MOST_BOOKS:
        note(f"Neighbours are found among the {MOST_BOOKS:,} most loved books, of {books:,} that could have some.")
    with (
        progress("Finding each book's neighbours"),
        _projected(graph, "analyse/project_lovers", books=MOST_BOOKS, least_lovers=LEAST_LOVERS),
    ):
        for row in graph.read("analyse/neighbours", graph=PROJECTION, top=NEIGHBOURS, least_lovers=LEAST_LOVERS):
            findings[row["node"]] |= row.data("neighbours", "similarities")


@contextmanager
def _projected(graph: Graph, query: str, **parameters: Any) -> Iterator[None]:
    graph.read("analyse/drop", graph=PROJECTION)  # a run that was killed leaves its own behind
    try:
        graph.read(query, graph=PROJECTION, **parameters)
        yield
    finally:
        graph.read("analyse/drop", graph=PROJECTION)


def _replace(writer: Writer, findings: Findings) -> None:
    rows = [{"node": node, "properties": found, "labels": _labels(found)} for node, found in findings.items()]
    writer.write("analyse/clear", labels=list(COMMUNITY_LABELS.values()))
    for start in range(0, len(rows), BATCH_ROWS):
        writer.write("analyse/put", rows=rows[start : start + BATCH_ROWS])


def _labels(found: dict[str, Any]) -> list[str]:
    return [label] if (label := COMMUNITY_LABELS.get(found.get("community", 0))) else []
