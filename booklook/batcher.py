"""Let callers who would have to wait anyway share one call."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor


class Batcher[Result]:
    """A batch takes in names until a thread is free for it. So nobody waits for company, or joins a call under way."""

    def __init__(self, work: Callable[..., Result], threads: int) -> None:
        self._work, self._pool = work, ThreadPoolExecutor(threads, "batcher")
        self._lock = threading.Lock()
        self._filling: dict[tuple[Hashable, ...], tuple[set[str], Future[Result]]] = {}

    def call(self, name: str, *options: Hashable) -> Result:
        """`work(names, *options)`, for `name` and the others that came with the same options."""
        with self._lock:
            if options not in self._filling:
                self._filling[options] = set(), self._pool.submit(self._run, options)
            names, outcome = self._filling[options]
            names.add(name)
        return outcome.result()

    def _run(self, options: tuple[Hashable, ...]) -> Result:
        with self._lock:
            names, _ = self._filling.pop(options)
        return self._work(sorted(names), *options)
