"""The library behind the server, kept open across restarts of Neo4j."""

import logging
import math
import threading
import time
from contextlib import suppress
from typing import Self

from filelock import Timeout

from booklook.club.invitations import Invitations
from booklook.errors import BookLookError, LibraryMovedError
from booklook.graph.address import Address
from booklook.graph.server import LocalServer
from booklook.library import Library
from booklook.service import Service
from booklook.upkeep import erase_deleted_data
from booklook.watcher import Watcher
from booklook.web.problems import away

SILENT_SECONDS = 10  # a server that has frozen, or whose network has gone, does not even refuse
ERASURE_DELAY_SECONDS = 22 * 3600  # deletions share one restart a day, with time left for the rewrite and a retry
ERASURE_RETRY_SECONDS = 3600

log = logging.getLogger(__name__)


class Backend:
    """A thread keeps `is_up` true to the facts, so that no request has to find an outage by waiting."""

    def __init__(self, library: Library, model: str | None = None) -> None:
        self._given, self._model = library, model
        self._watcher = Watcher(self._watch)
        self._answered_at = self._erasure_failed_at = -math.inf
        self._erasure_lock = threading.Lock()

    @property
    def has_own_server(self) -> bool:
        return self._given.server is not None

    @property
    def invitations(self) -> Invitations:
        try:
            self.library.require_unmoved()
        except LibraryMovedError:  # or every reader would be told that their link is invalid
            raise away() from None
        return Invitations(self.library.home, self._library_id)

    @property
    def is_up(self) -> bool:
        return time.monotonic() - self._answered_at < SILENT_SECONDS

    def __enter__(self) -> Self:
        self._given.header()  # refuses an empty library, and starts its server
        self._open(self._given.graph.address)
        self._answered_at = time.monotonic()
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._watcher.close()
        with self._erasure_lock:  # a rewrite under way finishes, or its two servers would be left running
            self.service.close()
        self.library.disconnect()

    def _open(self, address: Address) -> None:
        # With an address, a Library never starts the server that its operator has just stopped.
        library = Library(self._given.home, address)
        try:
            library_id, service = library.header().id, Service(library, self._model)
            service.start()
        except BaseException:
            library.disconnect()
            raise
        self.library, self.service = library, service
        self._address, self._library_id = address, library_id

    def _watch(self) -> None:
        try:
            self._check()
        except (BookLookError, OSError) as error:
            if self.is_up:
                log.warning("Answering 503 until the library is back. %s", error)
            self._answered_at = -math.inf
        else:
            if not self.is_up:
                log.info("The library is back.")
            self._answered_at = time.monotonic()
            if (server := self._given.server) and self._is_erasure_due(server):
                self._erase_deleted_data(server)

    def _is_erasure_due(self, server: LocalServer) -> bool:
        if (requested_at := server.get_erasure_request_time()) is None:
            return False
        may_retry = time.monotonic() - self._erasure_failed_at >= ERASURE_RETRY_SECONDS
        return may_retry and time.time() - requested_at >= ERASURE_DELAY_SECONDS

    def _erase_deleted_data(self, server: LocalServer) -> None:
        # While a load or an upload has the lock, this thread must go on checking the server.
        with suppress(Timeout), self._given.rebuild_lock().acquire(blocking=False), self._erasure_lock:
            log.info("Answering 503 while deleted data is erased from Neo4j's files.")
            self._answered_at = -math.inf
            try:
                with server.restarting():
                    erase_deleted_data(self._given)
            except (BookLookError, OSError) as error:
                self._erasure_failed_at = time.monotonic()
                log.error("%s", error)

    def _check(self) -> None:
        self.library.require_unmoved()
        address = self._address if self.is_up else self._present_address()
        if address != self._address or self.library.header().id != self._library_id:
            library, service = self.library, self.service
            self._open(address)
            service.close()
            library.disconnect()

    def _present_address(self) -> Address:
        """A library's own server may come back on another port."""
        return server.get_running_address() if (server := self._given.server) else self._address
