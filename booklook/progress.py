"""Notes and progress bars. They go to stderr, so that stdout holds results alone."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_showing = threading.Lock()
_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


@cache
def _console() -> Console:
    from rich.console import Console  # a quick command has nothing to note, and is quicker without it

    return Console(stderr=True, markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """`text` on one line, without the characters that a terminal would obey."""
    return CONTROL_CHARACTERS.sub(" ", text)


def note(text: str) -> None:
    if (notes := _collected.get()) is None:
        _console().print(printable(text), soft_wrap=True)
    else:
        notes.append(text)


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """Gather this thread's notes instead of printing them, and show no progress. Nested uses share one list."""
    outer = _collected.get()
    notes = [] if outer is None else outer
    token = _collected.set(notes)
    try:
        yield notes
    finally:
        _collected.reset(token)


@contextmanager
def progress(task: str, total: float | None = None, *, quiet: bool = False) -> Iterator[Callable[[float], None]]:
    """Show a bar, and give the function that advances it. A log gets one line instead; a task within another, none."""
    if quiet or _collected.get() is not None or not _showing.acquire(blocking=False):
        yield lambda amount: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    console = _console()
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    try:
        if not console.is_terminal:
            note(f"{task}...")
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            row = bar.add_task(printable(task), total=total)
            yield lambda amount: bar.advance(row, amount)
    finally:
        _showing.release()
