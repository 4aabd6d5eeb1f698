"""Measure how long reading a whole library delays its writers: python benchmarks/export.py DATA

DATA is loaded into a scratch library. Each task runs once on the idle library, and once beside a thread that rates a
book ten times a second.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import mkdtemp

from scratch import temporary_library, timed

from booklook import books, readers
from booklook.cli.printing import print_table
from booklook.library import Library

WRITE_INTERVAL_SECONDS = 0.1


def measure_task(library: Library, name: str, task: Callable[[], object]) -> dict[str, str]:
    [book] = books.describe(library.graph, library.snapshot().books["book"][:1].tolist())
    rating, latencies = library.header().scale.top, []
    readers.rate(library, "writer", book, rating)
    idle_seconds, _ = timed(task)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(timed, task)
        while not future.done():
            latencies.append(timed(lambda: readers.rate(library, "writer", book, rating))[0])
            time.sleep(WRITE_INTERVAL_SECONDS)
    figures = {"idle s": idle_seconds, "under writes s": future.result()[0], "slowest write s": max(latencies)}
    return {"task": name} | {key: f"{seconds:.2f}" for key, seconds in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with temporary_library() as library:
        library.run("load", parser.parse_args().data)
        tasks = {
            "export": lambda: library.run("export", mkdtemp(dir=library.home)),
            "export --reader": lambda: library.run("export", mkdtemp(dir=library.home), "--reader", "writer"),
            "rebuild the Snapshot cache": library.fresh_snapshot,
        }
        print_table([measure_task(library, name, task) for name, task in tasks.items()])


if __name__ == "__main__":
    main()
