import errno


class BookLookError(Exception):
    """A mistake that the user can mend. The message is one line: the cause and the way out."""


class NotFoundError(BookLookError):
    """There is no such reader or book, or none that the viewer may see."""


class ForbiddenError(BookLookError):
    """The viewer asked about another reader's shelves."""


class NoModelError(BookLookError):
    """No model has been trained that can answer."""


class GraphAwayError(BookLookError):
    """Neo4j cannot be reached. The same call may work later."""


class LibraryMovedError(GraphAwayError):
    """The library's directory was moved or replaced while this process was using it."""


def is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
