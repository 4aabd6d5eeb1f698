"""Time both square counters beside their baselines: python benchmarks/squares.py FOLDER [FOLDER...]

Each folder is loaded into a scratch library, and Cypher's latency is measured on it. The baselines run on the first
folder only, as they take minutes on a dense one. The run fails unless all the counts agree.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from scipy_counter import ScipyCounter
from scratch import temporary_library, timed

from booklook import loading
from booklook.features.matrix_counter import MatrixCounter
from booklook.features.squares import CONFIGURATIONS
from booklook.graph.cypher_counter import CypherCounter
from booklook.graph.runner import Graph
from booklook.shelves import HATE, LOVE, NO_OPINION
from booklook.snapshot import Pairs, Queries, Snapshot
from booklook_loaders.load import load as read_files

THREE_HOPS = Path(__file__).with_name("three_hops.cypher").read_text()
SEED = 0
RATED_PAIRS = 10_000
BOOKS = 200
LIST_READERS = 500
WARM_UP_READERS, TIMED_READERS = 200, 200  # Java compiles the query's code while the first are counted
REPEATS = 3


def fastest(work: Callable[[], np.ndarray]) -> tuple[float, np.ndarray]:
    return min((timed(work) for _ in range(REPEATS)), key=lambda run: run[0])


def require_equal(counts: np.ndarray, expected: np.ndarray, name: str) -> None:
    if not np.array_equal(counts, expected):
        sys.exit(f"The counts of {name} differ from the matrix counter's.")


def random_readers(snapshot: Snapshot, count: int) -> Queries:
    """Among those who have a love or a hate: the others have no squares to count."""
    judges = np.unique(snapshot.shelves.readers[snapshot.shelves.opinions != NO_OPINION])
    return snapshot.queries(snapshot.community.ids[np.random.default_rng(SEED).permutation(judges)[:count]])


def against_popular_books(snapshot: Snapshot, queries: Queries) -> Pairs:
    judged = snapshot.shelves.count_by_book(LOVE) + snapshot.shelves.count_by_book(HATE)
    books = np.argsort(-judged, kind="stable")[:BOOKS]
    return Pairs(np.repeat(np.arange(len(queries)), len(books)), np.tile(books, len(queries)))


def compare_matrix(snapshot: Snapshot) -> None:
    shelves, readers = snapshot.shelves, random_readers(snapshot, LIST_READERS)
    random, opinions = np.random.default_rng(SEED), np.flatnonzero(shelves.opinions != NO_OPINION)
    rated, popular = np.sort(random.permutation(opinions)[:RATED_PAIRS]), against_popular_books(snapshot, readers)
    drawn = Pairs(popular.queries, shelves.books[random.choice(opinions, len(popular))])
    tasks = {
        "rated pairs at random": snapshot.ask_about(shelves.only(rated)),
        "pairs of readers and books drawn by popularity": (readers, drawn),
        "pairs of readers and the same popular books": (readers, popular),
    }
    matrix, baseline = MatrixCounter(snapshot), ScipyCounter(snapshot)
    for name, (queries, pairs) in tasks.items():
        ours, expected = fastest(partial(matrix.count, queries, pairs))
        runs = [fastest(partial(way, queries, pairs)) for way in (baseline.row_by_row, baseline.whole_product)]
        for _, counts in runs:
            require_equal(counts, expected[:, 0], "SciPy")
        theirs = min(seconds for seconds, _ in runs)
        print(f"  {len(pairs):,} {name}: matrix {ours:.3f} s, SciPy {theirs:.3f} s, ratio {theirs / ours:.1f}")


def measure_cypher(graph: Graph, snapshot: Snapshot, *, with_baseline: bool) -> None:
    queries = random_readers(snapshot, TIMED_READERS + WARM_UP_READERS)
    books = snapshot.books["book"][against_popular_books(snapshot, queries[:1]).books].tolist()
    counter = CypherCounter(graph, snapshot)
    alone = [queries[place : place + 1] for place in range(len(queries))]
    runs = [timed(partial(counter.count, query, against_popular_books(snapshot, query))) for query in alone]
    seconds, counts = zip(*runs, strict=True)
    expected = MatrixCounter(snapshot).count(queries, against_popular_books(snapshot, queries))
    require_equal(np.concatenate(counts), expected, "Cypher")
    print(f"  Cypher, one reader against {len(books)} popular books:")
    for name, part in (("first", seconds[:WARM_UP_READERS]), ("next", seconds[WARM_UP_READERS:])):
        median, p95 = 1000 * np.percentile(part, [50, 95])
        print(f"    the server's {name} {len(part)} readers: median {median:.0f} ms, p95 {p95:.0f} ms")

    if with_baseline:  # one reader will do: the planner starts from the book, so each takes about as long
        pair_by_pair(graph, queries.ids[-1], books[-5:])  # to warm up
        theirs, walked = timed(partial(pair_by_pair, graph, queries.ids[-1], books))
        require_equal(walked, expected[-len(books) :, 0], "the three-hop pattern")
        print(f"  One of them: Cypher {seconds[-1]:.3f} s, three hops {theirs:.1f} s, ratio {theirs / seconds[-1]:.0f}")


def pair_by_pair(graph: Graph, reader: str, books: list[str]) -> np.ndarray:
    counts = np.zeros((len(books), len(CONFIGURATIONS)), np.int64)
    with graph.driver.session() as session, session.begin_transaction() as transaction:
        for place, book in enumerate(books):
            for configuration, squares in transaction.run(THREE_HOPS, reader=reader, book=book):
                counts[place, CONFIGURATIONS.index(configuration)] = squares
    return counts


def main(folders: list[Path]) -> None:
    for place, folder in enumerate(folders):
        with temporary_library() as library:
            loading.load(library, read_files(folder)[0], str(folder))
            snapshot = library.snapshot()
            print(f"{folder.name}: {np.count_nonzero(snapshot.shelves.signs):,} loves and hates")
            measure_cypher(library.graph, snapshot, with_baseline=place == 0)
        if place == 0:
            compare_matrix(snapshot)
    print("All the counts agree.")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(argument) for argument in sys.argv[1:]])
