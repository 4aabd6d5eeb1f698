"""Do something now and then, in the background."""

import logging
import threading
from collections.abc import Callable

from booklook.errors import BookLookError

WATCH_SECONDS = 1.0

log = logging.getLogger(__name__)


class Watcher(threading.Thread):
    def __init__(self, take_up_changes: Callable[[], None]) -> None:
        super().__init__(name="watcher", daemon=True)
        self._take_up_changes, self._closing = take_up_changes, threading.Event()

    def run(self) -> None:
        reported = None
        while not self._closing.wait(WATCH_SECONDS):
            try:
                self._take_up_changes()
            except BookLookError:
                continue  # requests meet the same error, and report it
            except Exception as error:
                if reported != repr(error):
                    log.exception("The library's changes could not be taken up.")
                reported = repr(error)

    def close(self) -> None:
        """It does not wait for long work that is under way."""
        self._closing.set()
        if self.is_alive():
            self.join(WATCH_SECONDS)
