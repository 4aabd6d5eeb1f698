"""Parse a stranger's document in a process that can be stopped.

In feedparser and nh3, the time for some documents grows with the square of their length. A thread cannot be stopped,
and one that is in a regular expression holds up every other.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import forkserver

from booklook.reading.feeds.download import FeedError
from booklook.reading.feeds.limits import PARSING_SECONDS

SAFE_PATH = "PYTHONSAFEPATH"
_starting = threading.Lock()


def confined[*Arguments, Result](parse: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["__main__", parse.__module__])  # so that each starts in milliseconds
    _start_safely()
    with ProcessPoolExecutor(1, processes) as pool:
        try:
            pool.submit(signal.setitimer, signal.ITIMER_PROF, PARSING_SECONDS)  # whose signal ends the process
            return pool.submit(parse, *arguments).result()
        except BrokenProcessPool:
            raise FeedError("It is too tangled to read. Tell its publisher.") from None


def _start_safely() -> None:
    """Left to itself, the forkserver would import from the current folder, whatever is in it."""
    with _starting:
        is_asked_for = bool(os.environ.get(SAFE_PATH))
        os.environ[SAFE_PATH] = "1"
        try:
            forkserver.ensure_running()
        finally:
            if not is_asked_for:  # the program's other children may need that folder
                del os.environ[SAFE_PATH]
