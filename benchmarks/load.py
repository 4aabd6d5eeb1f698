"""Time a load into an empty library beside a plain UNWIND loader: python benchmarks/load.py FOLDER

Both are timed from the files to a usable library: reading, starting a new server, writing, indexing and caching the
Snapshot. The run fails unless both made the same graph.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import plain_loader
import psutil
from scratch import temporary_library

from booklook import loading
from booklook.graph import jars
from booklook.library import Library
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.load import load as read_files

CHECKS = [Path(__file__).with_name(name) for name in ("census.cypher", "indexes.cypher")]


@dataclass(frozen=True)
class Result:
    seconds: float
    cpu_seconds: float
    contents: list[dict[str, object]]


def measure(load: Callable[[Library, Catalogue, str], object], folder: Path) -> Result:
    with temporary_library() as library:
        began, cpu_before = time.perf_counter(), cpu_seconds()
        load(library, read_files(folder)[0], str(folder))
        seconds, cpu = time.perf_counter() - began, cpu_seconds() - cpu_before
        answers = [library.graph.driver.execute_query(check.read_text()) for check in CHECKS]
        return Result(seconds, cpu, [row.data() for answer in answers for row in answer.records])


def cpu_seconds() -> float:
    """Of this process and all that it started, whether they have ended or not."""
    this = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in [this, *this.children()])


def main(folder: Path) -> None:
    jars.fetch(jars.pinned_jars())
    # BookLook goes first, so that whatever is slow only the first time counts against it.
    ours, plain = measure(loading.load, folder), measure(plain_loader.load, folder)
    if ours.contents != plain.contents:
        sys.exit(f"The graphs differ.\nBookLook: {ours.contents}\nPlain: {plain.contents}")
    print("Both graphs:", ", ".join(f"{row['elements']:,} {row['kind']}" for row in ours.contents if "kind" in row))
    for name, result in (("Plain UNWIND", plain), ("BookLook", ours)):
        print(f"{name:<13}{result.seconds:6.1f} s ({result.cpu_seconds:.1f} s of CPU)")
    print(f"BookLook is {plain.seconds / ours.seconds:.2f} times as fast.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
