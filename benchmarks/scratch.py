"""A library of a benchmark's own, with the `booklook` command to run on it."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil
from memory import PeakMemory

from booklook.library import Library


def timed[Answer](work: Callable[[], Answer]) -> tuple[float, Answer]:
    began = time.perf_counter()
    answer = work()
    return time.perf_counter() - began, answer


@dataclass(frozen=True)
class Served:
    process: psutil.Process
    port: int
    token: str  # the operator's


class ScratchLibrary(Library):
    """As a context, it stops its Neo4j at the end, unless that was running at the start."""

    def __enter__(self) -> Self:
        self._was_running = bool(self.own_server().process())
        return self

    def __exit__(self, *_: object) -> None:
        self.disconnect()
        if not self._was_running:
            self.own_server().stop()

    def launch(self, *arguments: object, **options: Any) -> psutil.Popen:
        ignored = ("NEO4J_", "BOOKLOOK_URL")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
        command = [sys.executable, "-m", "booklook", *map(str, arguments)]
        return psutil.Popen(command, env=environment | {"BOOKLOOK_HOME": str(self.home)}, text=True, **options)

    def run(self, *arguments: object, stdout: Any = sys.stderr) -> tuple[float, float]:
        """Give the seconds that the command took, and its peak memory in GB, without Neo4j's."""
        process = self.launch(*arguments, stdout=stdout)
        with PeakMemory(process, None) as memory:
            seconds, status = timed(process.wait)
        if status:
            sys.exit(f"booklook {arguments[0]} failed")
        return seconds, memory.booklook

    @contextmanager
    def serving(self, **options: Any) -> Iterator[Served]:
        controller, terminal = os.openpty()  # `serve` prints the operator's link only to a terminal
        with os.fdopen(controller) as output, self.launch("serve", "--port", 0, stdout=terminal, **options) as process:
            os.close(terminal)
            try:
                link = None
                with suppress(OSError):  # EIO, if the process has exited
                    link = re.search(r":(\d+)/invitation#(\S+)", output.readline())
                if not link:
                    raise RuntimeError("booklook serve did not start")
                yield Served(process, int(link[1]), link[2])
            finally:
                if process.poll() is None:
                    process.terminate()


@contextmanager
def temporary_library() -> Iterator[ScratchLibrary]:
    with TemporaryDirectory() as home, ScratchLibrary(Path(home).resolve()) as library:
        yield library
