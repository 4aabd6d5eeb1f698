"""Time `booklook serve` over loopback HTTP: python benchmarks/serving.py FOLDER

FOLDER holds data, which is loaded into a scratch library to train the hybrid; or it is a library's home, already
trained. Lists of ten are asked for one at a time, and then by many callers at once while ratings are written. Readers
are drawn uniformly, and by activity: in proportion to the books on their shelves. The ratings are those of a made-up
reader, who is forgotten at the end. `CPU` is that of the server and Neo4j together, for each list.
"""

import argparse
import http.client
import itertools
import json
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import psutil
from scratch import ScratchLibrary

from booklook import readers
from booklook.library import Library

TOP = 10
RATER = "the serving benchmark"
RATINGS_A_SECOND = 10
HEADINGS = "readers", "reasons", "callers", "lists", "p50 ms", "p95 ms", "a second", "CPU ms", "ratings", "errors"


@dataclass(frozen=True)
class Server:
    port: int
    token: str
    processes: list[psutil.Process]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)


class Caller:
    """One connection, kept alive. Each call says whether the answer was the right kind."""

    def __init__(self, server: Server) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self._headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/json"}

    def list(self, reader: str, reasons: bool) -> bool:
        rows = self._send("GET", "recommendations", {"reader": reader, "top": TOP, "reasons": reasons})
        return rows is not None and len(rows) == TOP and all(bool(row["reason"]) == reasons for row in rows)

    def rate(self, book: str, rating: float) -> bool:
        return self._send("PUT", "ratings", {"reader": RATER}, {"book": f"id:{book}", "rating": rating}) is not None

    def _send(self, method: str, route: str, query: dict, body: dict | None = None) -> list | dict | None:
        try:
            self._connection.request(
                method, f"/api/{route}?{urlencode(query)}", body and json.dumps(body), self._headers
            )
            response = self._connection.getresponse()
            answer = response.read()
        except OSError, http.client.HTTPException:
            self._connection.close()
            return None
        return json.loads(answer) if response.status == 200 else None


@contextmanager
def trained_library(folder: Path) -> Iterator[ScratchLibrary]:
    with tempfile.TemporaryDirectory() as scratch:
        is_home = bool(Library(folder).trained_models())
        with ScratchLibrary(folder if is_home else Path(scratch)) as library:
            if not is_home:
                library.run("load", folder)
                library.run("train", "hybrid")
            yield library


def measure(server: Server, drawn: list[str], reasons: bool, callers: int, ratings: list[tuple[str, float]]) -> list:
    """The last seven of the `HEADINGS`."""
    waiting, finished = iter(drawn), threading.Event()

    def ask(_: int) -> list[tuple[float, bool]]:
        caller, timings = Caller(server), []
        for reader in waiting:
            began = time.perf_counter()
            is_right = caller.list(reader, reasons)
            timings.append((time.perf_counter() - began, is_right))
        return timings

    def write() -> list[bool]:
        caller, outcomes = Caller(server), []
        for number, rating in enumerate(itertools.cycle(ratings)):
            if finished.wait(max(0, began + number / RATINGS_A_SECOND - time.perf_counter())):
                break
            outcomes.append(caller.rate(*rating))
        return outcomes

    with ThreadPoolExecutor(callers + 1) as pool:
        began, cpu = time.perf_counter(), server.cpu_seconds()
        writer = pool.submit(write)
        try:
            seconds, rights = zip(*itertools.chain.from_iterable(pool.map(ask, range(callers))), strict=True)
        finally:
            finished.set()
        rate, cpu = len(drawn) / (time.perf_counter() - began), (server.cpu_seconds() - cpu) / len(drawn)
    figures = (f"{value:.1f}" for value in (*1000 * np.percentile(seconds, [50, 95]), rate, 1000 * cpu))
    return [len(drawn), *figures, len(writer.result()), [*rights, *writer.result()].count(False)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lists", type=int, default=300, help="for a row with one caller; five times that with more")
    parser.add_argument("--callers", type=int, default=16)
    parser.add_argument("--seed", type=int, default=31)
    arguments = parser.parse_args()
    random = np.random.default_rng(arguments.seed)
    with trained_library(arguments.folder.resolve()) as library:
        snapshot = library.snapshot()
        ids, shelves, scale = snapshot.community.ids, snapshot.shelves, snapshot.scale
        pools = {"uniform": np.arange(len(ids)), "by activity": shelves.readers}
        books = snapshot.book_ids(random.choice(shelves.books[~snapshot.is_personal[shelves.books]], 500))
        ratings = list(zip(books, itertools.cycle([scale.top, scale.low])))

        def draw(pool: str, count: int) -> list[str]:
            return ids[random.choice(pools[pool], count)].tolist()

        with library.serving() as served:
            server = Server(served.port, served.token, [served.process, library.own_server().process()])
            print("Warming up Java's compiler, with other readers.", file=sys.stderr)
            measure(server, draw("uniform", 3 * arguments.lists), False, 2, ratings)
            measure(server, draw("by activity", arguments.lists // 2), True, 1, [])
            print(*(f"{heading:>11}" for heading in HEADINGS))
            for (reasons, callers), pool in itertools.product(
                [(False, 1), (True, 1), (False, arguments.callers)], pools
            ):
                count, written = (arguments.lists, []) if callers == 1 else (5 * arguments.lists, ratings)
                figures = measure(server, draw(pool, count), reasons, callers, written)
                print(*(f"{cell:>11}" for cell in (pool, "yes" if reasons else "no", callers, *figures)), flush=True)
        readers.forget(library, RATER)


if __name__ == "__main__":
    main()
