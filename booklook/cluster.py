"""Run batches on the workers of a Dask scheduler."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from uuid import uuid4

import dask
from distributed import Client, Future, KilledWorker

from booklook.errors import BookLookError
from booklook.parcels import Parcel, packed

PATIENCE = 10  # seconds, for a scheduler to answer, and for it to have a worker
BATCHES_PER_THREAD = 2  # so that a worker has its next batch at hand
ADDRESS = re.compile(r"((?P<protocol>tcp|tls)://)?([\w.-]+|\[[\da-fA-F:.]+\]):(?P<port>\d{1,5})", re.ASCII)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    if not (parts := ADDRESS.fullmatch(address)) or int(parts["port"]) > 65535:
        raise BookLookError(f"A scheduler's address is tcp://HOST:PORT or tls://HOST:PORT, and you gave {address!r}.")
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except Exception as error:  # whatever else listens there can fail in any way
        advice = "Dask's TLS settings" if parts["protocol"] == "tls" else "that `dask scheduler` is running"
        raise BookLookError(f"No Dask scheduler answers at {address}. Check the address, and {advice}.") from error
    try:
        yield Cluster(client, address)
    finally:
        client.close()


class Cluster:
    """All that it sends belongs to the client's tasks, so Dask drops it when the client goes, even if it is killed."""

    are_remote = True

    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._checked: set[str] = set()
        try:
            found = client.run_on_scheduler(version, "booklook")
        except PackageNotFoundError as error:
            found = error
        _check_version(f"scheduler at {address}", found)
        self._threads()

    def map[Shared, Batch, Result](
        self, function: Callable[[Shared, Batch], Result], shared: Shared, batches: Iterable[Batch]
    ) -> Iterator[Result]:
        with self._explaining_failures():
            # A task, and not scattered data, which Dask cannot make again when its workers die.
            parcel = self._submit(Parcel.holding, packed(partial(function, shared)), uuid4().hex)
            # Dask drops the spare copies of a result whenever a worker is idle, so each worker gets its own result.
            copies: dict[str, Future] = {}
            sent: deque[tuple[str, Future]] = deque()
            for batch in batches:
                threads, loads = self._threads(), Counter(worker for worker, _ in sent)
                _, worker = min((loads[worker] / count, worker) for worker, count in threads.items())
                if worker not in copies:
                    copies[worker] = self._submit(Parcel.kept, parcel, worker=worker)
                sent.append((worker, self._submit(Parcel.run, copies[worker], packed(batch), worker=worker)))
                while len(sent) >= BATCHES_PER_THREAD * sum(threads.values()):
                    yield self._result(sent.popleft()[1])
            while sent:
                yield self._result(sent.popleft()[1])

    def _submit[Result](
        self, function: Callable[..., Result], *arguments: object, worker: str | None = None
    ) -> Future[Result]:
        """Another worker takes the task if this one dies."""
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 PB"}):
            return self._client.submit(
                function, *arguments, pure=False, workers=worker, allow_other_workers=bool(worker)
            )

    def _result[Result](self, task: Future[Result]) -> Result:
        patience = PATIENCE
        while True:
            try:
                return task.result(patience)
            except TimeoutError:
                self._threads()  # with no worker left, Dask would wait for ever
                patience *= 2  # or a large result on a slow network might never arrive

    def _threads(self) -> dict[str, int]:
        """Of each worker that there is now."""
        while not (threads := self._client.nthreads()):
            try:
                self._client.wait_for_workers(1, PATIENCE)
            except TimeoutError:
                raise BookLookError(
                    f"The Dask scheduler has no workers. Start some with `dask worker {self._address}`."
                ) from None
        if new := sorted(threads.keys() - self._checked):
            for worker, found in self._client.run(version, "booklook", workers=new, on_error="return").items():
                _check_version(f"worker at {worker}", found)
            self._checked.update(new)
        return threads

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise BookLookError(
                "Worker after worker died on the same batch, most likely for lack of memory. Give each worker more."
            ) from None
        except ModuleNotFoundError as error:
            raise BookLookError(f"A Dask worker lacks {error.name}. Install the same extras there as here.") from None
        except OSError, CancelledError:
            raise BookLookError(
                f"The Dask scheduler at {self._address} went away. Start it again, and repeat the command."
            ) from None


def _check_version(place: str, found: str | Exception) -> None:
    """Any other exception is from a worker that has just died."""
    ours = version("booklook")
    if isinstance(found, PackageNotFoundError):
        raise BookLookError(f"The Dask {place} has no BookLook. Install version {ours} there, and start it again.")
    if isinstance(found, str) and found != ours:
        raise BookLookError(f"The Dask {place} has BookLook {found}. Install version {ours} there, and start it again.")
