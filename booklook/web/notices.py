"""The message that follows a form, with the change that its Undo reverts.

A change can hold a review or a private title, so it stays in memory, and a page gets only a random id for it.
"""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.requests import Request

from booklook.club.invitations import Caller
from booklook.club.undo import Change
from booklook.web.limits import MAX_NOTICES, NOTICE_SECONDS

type Owner = tuple[Caller | None, str | None]  # who is signed in, and the reader whose page it is
type Topic = tuple[str, str]  # the kind of thing that changed, and its id


@dataclass(frozen=True)
class Notice:
    text: str
    topic: Topic = ("", "")
    title: str = ""  # of the book that `text` leads up to
    row_number: int = 0  # of the book in its list, from 1; or 0
    is_refusal: bool = False
    change: Change | None = None
    undo_keys: dict[str, str] = field(default_factory=dict)  # of the readers whom `change` involves


def get_owner(request: Request) -> Owner:
    return getattr(request.state, "caller", None), getattr(request.state, "reader", None)


class NoticeStore:
    """Thread-safe. It holds each owner's last MAX_NOTICES notices, for NOTICE_SECONDS."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: dict[Owner, dict[str, tuple[float, Notice]]] = {}  # by id, oldest first, with creation times

    def add(self, owner: Owner, notice: Notice) -> str:
        notice_id = secrets.token_hex(16)
        with self._lock:
            entries = self._entries.setdefault(owner, {})
            entries[notice_id] = time.monotonic(), notice
            if len(entries) > MAX_NOTICES:
                del entries[next(iter(entries))]
        return notice_id

    def get_all(self, owner: Owner) -> dict[str, Notice]:
        """The notices of `owner` by id, oldest first. Every owner's expired notices are dropped."""
        cutoff = time.monotonic() - NOTICE_SECONDS
        with self._lock:
            for entries in self._entries.values():
                while entries and entries[oldest_id := next(iter(entries))][0] <= cutoff:
                    del entries[oldest_id]
            return {notice_id: notice for notice_id, (_, notice) in self._entries.get(owner, {}).items()}

    def discard(self, reader: str | None, predicate: Callable[[Notice], bool]) -> None:
        """Drop the notices on the pages of `reader`, or with None on the desk, that match `predicate`."""
        with self._lock:
            for caller in (Caller(reader), Caller(None)):
                entries = self._entries.get((caller, reader), {})
                for notice_id in [key for key, (_, notice) in entries.items() if predicate(notice)]:
                    del entries[notice_id]
