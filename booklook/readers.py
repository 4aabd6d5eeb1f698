"""Change what a library knows about one reader."""

from booklook.books import Book, resolve
from booklook.club.invitations import Invitations
from booklook.errors import BookLookError, NotFoundError
from booklook.graph.elements import LONGEST_KEY
from booklook.graph.header import set_scale
from booklook.graph.runner import Graph, Writer
from booklook.library import DEFAULT_SCALE, Library
from booklook_loaders.shelves import State

NEW_READERS_SOURCE = "generic"
UNREAD = (None, State.WANTS.name, State.DISMISSED.name)  # what may join a reader to a book that they have not begun


def exists(graph: Graph, reader: str) -> bool:
    return bool(graph.read("store/get_sources", readers=[reader]))


def require(graph: Graph, reader: str) -> None:
    if not exists(graph, reader):
        raise _no_reader(reader)


def check_id(reader: str) -> None:
    if not reader.strip() or len(reader) > LONGEST_KEY:
        raise BookLookError(f"A reader's id needs 1 to {LONGEST_KEY:,} characters, not all of them spaces.")


def check_two(reader: str, friend: str) -> None:
    if reader == friend:
        raise BookLookError("A reader cannot be their own friend. Name another reader.")


def rate(
    library: Library, reader: str, named: str | Book, rating: float, *, may_be_new: bool = True
) -> tuple[Book, State]:
    header = library.header()
    scale = header.scale or DEFAULT_SCALE
    if not scale.low <= rating <= scale.top:
        raise BookLookError(f"This library's ratings run from {scale.low:g} to {scale.top:g}, and you gave {rating:g}.")
    check_id(reader)
    book = _find(library, named)
    state = State.LOVES if rating > scale.love_above else State.HATES
    if header.scale is None:
        set_scale(library.graph, scale)

    def write(writer: Writer) -> None:
        # Asked under the lock, so that a rating which has waited behind `forget` cannot bring its reader back.
        if not (may_be_new or writer.write("store/get_sources", readers=[reader])):
            raise _no_reader(reader)
        facts = {"type": state.name, "rating": float(rating), "source": NEW_READERS_SOURCE}
        writer.write("store/rate", reader=reader, book=book.book, **facts)

    library.graph.transact(write)
    return book, state


def unrate(library: Library, reader: str, named: str | Book) -> Book:
    book, is_unshelved = take_off(library, reader, named)
    if is_unshelved:
        drop_unshelved(library)
    return book


def take_off(library: Library, reader: str, named: str | Book) -> tuple[Book, bool]:
    """The part of `unrate` that never waits. It also says whether there is now work for `drop_unshelved`."""
    book, is_unshelved = _change_shelves(library, "store/unrate", reader, named)
    return book, bool(is_unshelved)


def drop_unshelved(library: Library) -> None:
    """Delete the books that imports added and nobody has. The cache is rebuilt when it is next needed."""

    def drop(writer: Writer) -> None:
        writer.write("store/drop_unshelved")
        if writer.write("store/get_library")[0]["library"]["epoch"] != epoch:
            library.delete_snapshot()  # it may hold their titles
            library.graph.schedule_erasure()

    with library.rebuild_lock():  # a load or an import may be about to shelve one
        epoch = library.header(allow_partial=True).epoch
        library.graph.transact(drop)


def want(library: Library, reader: str, named: str | Book) -> Book:
    book, was = _change_shelves(library, "store/want", reader, named)
    if was not in UNREAD:
        raise BookLookError(
            f"{reader!r} has read or begun {book}, so nothing changed. "
            "To read it again, take it off the shelves first (`booklook unrate`)."
        )
    return book


def dismiss(library: Library, reader: str, named: str | Book) -> tuple[Book, bool]:
    """Keep a book out of the reader's lists, and say whether that took it off their to-read pile."""
    book, was = _change_shelves(library, "store/dismiss", reader, named)
    if was not in UNREAD:
        raise BookLookError(
            f"{reader!r} has read or begun {book}, so it is never offered, and nothing changed. "
            "To dismiss it instead, take it off the shelves first (`booklook unrate`)."
        )
    return book, was == State.WANTS.name


def undismiss(library: Library, reader: str, named: str | Book) -> Book:
    book, is_unshelved = _change_shelves(library, "store/undismiss", reader, named)
    if is_unshelved is None:
        raise BookLookError(f"{reader!r} has not dismissed {book}, so nothing changed.")
    if is_unshelved:
        drop_unshelved(library)
    return book


def befriend(library: Library, reader: str, friend: str) -> None:
    library.header()
    check_two(reader, friend)
    check_id(reader)
    require(library.graph, friend)
    library.graph.write("store/befriend", reader=reader, friend=friend, source=NEW_READERS_SOURCE)


def unfriend(library: Library, reader: str, friend: str) -> None:
    library.header()
    if not library.graph.write("store/unfriend", reader=reader, friend=friend)[0]["removed"]:
        raise BookLookError(f"{reader!r} does not listen to {friend!r}, so nothing changed.")


def forget(library: Library, reader: str) -> None:
    library.header(allow_partial=True)  # an empty library is refused before a folder is made for its lock
    with library.rebuild_lock():
        delete(library, reader)
        if not library.header(allow_partial=True).unfinished_loads:
            library.fresh_snapshot()


def delete(library: Library, reader: str) -> None:
    """Delete a reader from the graph, the Snapshot cache and the invitations, the places that hold readers."""
    header = library.header(allow_partial=True)
    with library.rebuild_lock():
        if was_present := exists(library.graph, reader):
            # The cache goes first: if this is cut short, running it again still finds the reader.
            library.delete_snapshot()
            library.graph.transact(lambda writer: _erase(library.graph, writer, reader))
        # Not before, or they could not try again. An interrupted deletion may have left only the invitations.
        if not (Invitations(library.home, header.id).revoke(reader) or was_present):
            raise _no_reader(reader)


def _erase(graph: Graph, writer: Writer, reader: str) -> None:
    graph.schedule_erasure()
    writer.write("store/forget", reader=reader)
    writer.write("store/drop_unshelved")


def _no_reader(reader: str) -> NotFoundError:
    return NotFoundError(
        f"There is no reader {reader!r} in the library. "
        "Check the id; a new reader starts with `booklook import` or `rate`."
    )


def _change_shelves(library: Library, query: str, reader: str, named: str | Book) -> tuple[Book, object]:
    """The book, and the one value that the query gives."""
    library.header()
    require(library.graph, reader)
    book = _find(library, named)
    if not (rows := library.graph.write(query, reader=reader, book=book.book)):
        raise NotFoundError(f"{book} is not on the shelves of {reader!r}, so nothing changed.")
    return book, rows[0][0]


def _find(library: Library, named: str | Book) -> Book:
    return named if isinstance(named, Book) else resolve(library.graph, named)
