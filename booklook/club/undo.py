"""The contract of a change that can be undone."""

from typing import Protocol

from booklook.errors import BookLookError
from booklook.graph.runner import Writer


class StaleError(BookLookError):
    """The stored state no longer allows the action. The message is shown to the reader."""


class UndoConflictError(StaleError):
    def __init__(self) -> None:
        super().__init__("That has changed since, so it was not undone.")


class Change(Protocol):
    def revert(self, writer: Writer) -> None:
        """Restore the previous state, or raise UndoConflictError if that would overwrite a later change."""


def ensure_undo_keys(writer: Writer, readers: list[str]) -> dict[str, str]:
    """The random key of each of `readers` who exists. A forgotten reader's id can be reused, but not their key."""
    return {row["reader"]: row["key"] for row in writer.write("club/ensure_undo_keys", readers=readers)}
