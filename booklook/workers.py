"""Where bulk work runs: on this machine, or on the workers of a Dask scheduler."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from contextvars import copy_context
from functools import cache
from typing import Protocol

from threadpoolctl import ThreadpoolController

from booklook.errors import BookLookError

BATCHES_AT_ONCE = 2  # on this machine, where one's Python then overlaps the other's compiled loops


class Workers(Protocol):
    @property
    def are_remote(self) -> bool:
        """Whether they are out of reach of the graph."""

    def map[Shared, Batch, Result](
        self, function: Callable[[Shared, Batch], Result], shared: Shared, batches: Iterable[Batch]
    ) -> Iterator[Result]:
        """`function(shared, batch)` for each batch, in order. Batches are drawn only a little ahead of the results."""


class ThisMachine:
    are_remote = False

    def map[Shared, Batch, Result](
        self, function: Callable[[Shared, Batch], Result], shared: Shared, batches: Iterable[Batch]
    ) -> Iterator[Result]:
        context = copy_context()  # which says where the caller's notes go

        def run(batch: Batch) -> Result:
            return context.copy().run(function, shared, batch)

        pool = ThreadPoolExecutor(BATCHES_AT_ONCE)
        try:
            # The threads of BLAS spin while they wait, on cores that the other batch could use.
            with _thread_pools().limit(limits=1, user_api="blas"):
                yield from pool.map(run, batches, buffersize=BATCHES_AT_ONCE)
        finally:
            # After Ctrl-C a batch of Cypher could run for minutes. It ends when the caller closes the graph.
            pool.shutdown(wait=False, cancel_futures=True)


THIS_MACHINE = ThisMachine()
_thread_pools = cache(ThreadpoolController)  # finding them takes longer than a small batch


def open_workers(scheduler: str | None) -> AbstractContextManager[Workers]:
    """Those of the scheduler at this address, or else this machine."""
    if scheduler is None:
        return nullcontext(THIS_MACHINE)
    try:
        from booklook.cluster import connect
    except ModuleNotFoundError as error:
        if error.name not in ("dask", "distributed"):
            raise
        raise BookLookError('A scheduler needs Dask. In BookLook\'s folder, run: pip install ".[cluster]"') from None
    return connect(scheduler)
