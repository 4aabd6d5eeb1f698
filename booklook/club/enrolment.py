"""Invite a reader, who is created if they are new."""

import re
from dataclasses import dataclass, field

from booklook import readers
from booklook.club.invitations import Invitations
from booklook.club.undo import UndoConflictError
from booklook.errors import BookLookError
from booklook.graph.runner import Writer
from booklook.library import Library
from booklook_loaders.catalogue import PERSONAL

CONTROL_CHARACTER = re.compile(r"[\x00-\x1f]")


class ReaderExistsError(BookLookError):
    def __init__(self, reader: str, book_count: int) -> None:
        super().__init__(
            f"The reader {reader!r} is already in the library (books on their shelves: {book_count:,}). "
            "Whoever has the link gets that account."
        )
        self.book_count = book_count


@dataclass(frozen=True)
class InvitationChange:
    invitations: Invitations
    reader: str
    token: str = field(repr=False)
    is_new_reader: bool

    def revert(self, writer: Writer) -> None:
        if not self.invitations.holder(self.token):
            raise UndoConflictError
        if self.is_new_reader:
            has_other_tokens = dict(self.invitations.holders()).get(self.reader, 0) > 1
            if has_other_tokens or not writer.write("club/drop_unused_reader", reader=self.reader)[0]["removed"]:
                raise UndoConflictError
        self.invitations.revoke_token(self.token)


def enrol_invitee(library: Library, reader: str, *, allow_existing: bool) -> bool:
    """Create `reader` if they are new, and return whether they were. The check and the write are one transaction."""
    library.header()
    readers.check_id(reader)
    if CONTROL_CHARACTER.search(reader):
        raise BookLookError("Forms cannot carry an id with a line break or another control character. Leave it out.")

    def write(writer: Writer) -> bool:
        is_new = not writer.write("store/get_sources", readers=[reader])
        [[book_count]] = writer.write("club/enrol", reader=reader, source=PERSONAL)
        if not (is_new or allow_existing):
            raise ReaderExistsError(reader, book_count)
        return is_new

    return library.graph.transact(write)
