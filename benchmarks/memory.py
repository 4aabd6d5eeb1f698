"""The peak memory of a process and its children, with Neo4j's apart."""

import threading
import time
from contextlib import suppress
from typing import Self

import psutil

SAMPLE_SECONDS = 0.02
SEARCH_SECONDS = 0.5  # listing the machine's processes costs a hundred times what a sample does


def descendants(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return process.children(recursive=True)
    return []


def kill_with_descendants(process: psutil.Process) -> None:
    for each in [*descendants(process), process]:
        with suppress(psutil.Error):
            each.kill()


class PeakMemory:
    """Resident GB while the block runs. It samples, as the kernel's own figure mixes in the parent's and Java's."""

    def __init__(self, process: psutil.Process, server: psutil.Process | None) -> None:
        self.booklook = self.neo4j = self.together = 0.0
        self._process, self._known = process, {process, server} - {None}
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self) -> Self:
        self._sample()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._thread.join()
        self._sample()

    def _watch(self) -> None:
        searched = time.monotonic()
        while not self._finished.wait(SAMPLE_SECONDS):
            if time.monotonic() - searched > SEARCH_SECONDS:
                self._known.update(descendants(self._process))
                searched = time.monotonic()
            self._sample()

    def _sample(self) -> None:
        booklook = neo4j = 0.0
        for process in self._known:
            with suppress(psutil.Error):
                if process.name() == "java":
                    neo4j += process.memory_info().rss / 1e9
                else:
                    booklook += process.memory_info().rss / 1e9
        self.booklook, self.neo4j = max(self.booklook, booklook), max(self.neo4j, neo4j)
        self.together = max(self.together, booklook + neo4j)
