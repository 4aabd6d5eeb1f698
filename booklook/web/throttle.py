"""A token bucket for each caller."""

import time
from collections.abc import Callable, Hashable

from booklook.web.limits import BURST_SECONDS


class Throttle:
    """For the event loop's thread alone. Only callers with a valid token get a bucket, which bounds their number."""

    def __init__(self, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.rate, self._clock = rate, clock
        self._full_at: dict[Hashable, float] = {}

    def wait(self, caller: Hashable, cost: int = 1) -> float:
        """0 if the request may go ahead, and is counted; or else the seconds until it could."""
        if not self.rate:
            return 0
        now = self._clock()
        debt = max(self._full_at.get(caller, now) - now, 0) + cost / self.rate
        # A request that costs more than the bucket holds gets through when the bucket is full.
        if (excess := debt - max(BURST_SECONDS, cost / self.rate)) > 0:
            return excess
        self._full_at[caller] = now + debt
        return 0
