"""The buttons beside a book: Love, Didn't love, Want, Dismiss and Remove."""

from dataclasses import dataclass
from typing import Any, Literal

from booklook.club.undo import StaleError, UndoConflictError
from booklook.errors import NotFoundError
from booklook.graph.header import set_scale
from booklook.graph.runner import Writer
from booklook.library import DEFAULT_SCALE, Library
from booklook.readers import NEW_READERS_SOURCE, UNREAD
from booklook.verdicts import usual_rating

Mark = Literal["loves", "hates", "wants", "dismissed", "none"]
type ShelfRecord = dict[str, Any]  # a relationship's type and properties, as a row of store/put_shelves
type BookRows = dict[str, list[dict[str, Any]]]  # the rows that recreate an imported book, by query name

BOOK_QUERIES = ("put_books", "put_wrote", "put_in_series", "put_editions", "put_tagged")  # the book comes first


@dataclass(frozen=True)
class ShelfChange:
    reader: str
    book: str
    before: ShelfRecord | None
    after: ShelfRecord | None
    book_rows: BookRows | None  # None unless an import added the book, which is then deleted with its last shelf
    replaced_records: dict[str, ShelfRecord]  # by Mark, over the consecutive changes that end in this one

    def revert(self, writer: Writer) -> None:
        if _read_record(writer, self.reader, self.book)[0] != self.after:
            raise UndoConflictError
        if self.book_rows and not _has_book(writer, self.book):
            for query in BOOK_QUERIES:
                writer.write(f"store/{query}", rows=self.book_rows[query])
        _write_record(writer, self.reader, self.book, self.before)


def mark_book(
    library: Library, reader: str, book: str, mark: Mark, previous: ShelfChange | None, *, is_visible: bool
) -> ShelfChange | None:
    """Apply `mark`, or return None if `book` has it already.

    A mark that `previous`, the reader's last change to `book`, replaced is restored with its rating, review and date.
    Unless `is_visible` says that `reader` may see `book`, it is treated as missing.
    """
    scale = library.header().scale

    def write(writer: Writer) -> ShelfChange | None:
        before, book_rows = _read_record(writer, reader, book)
        old_type = before["type"] if before else None
        if (old_mark := (old_type or "none").lower()) == mark:
            return None
        if not (is_visible and _has_book(writer, book) and writer.write("store/get_sources", readers=[reader])):
            raise NotFoundError("There is no such reader or book.")
        if mark in ("wants", "dismissed") and old_type not in UNREAD:
            raise StaleError("You have read or begun that book, so nothing changed.")
        replaced = previous.replaced_records if previous and previous.after == before else {}
        if mark == "none" or mark in replaced:
            _write_record(writer, reader, book, replaced.get(mark))
        elif mark in ("loves", "hates"):
            if scale is None:
                set_scale(writer, DEFAULT_SCALE)
            rating = float(usual_rating(scale or DEFAULT_SCALE, is_love=mark == "loves"))
            writer.write(
                "store/rate", reader=reader, book=book, type=mark.upper(), rating=rating, source=NEW_READERS_SOURCE
            )
        else:
            writer.write("store/want" if mark == "wants" else "store/dismiss", reader=reader, book=book)
        after, new_book_rows = _read_record(writer, reader, book)
        replaced = replaced | ({old_mark: before} if before else {})
        return ShelfChange(reader, book, before, after, book_rows or new_book_rows, replaced)

    return library.graph.transact(write)


def _read_record(writer: Writer, reader: str, book: str) -> tuple[ShelfRecord | None, BookRows | None]:
    rows = writer.write("club/get_shelf_record", reader=reader, book=book)
    return (rows[0]["record"], rows[0]["book_rows"]) if rows else (None, None)


def _has_book(writer: Writer, book: str) -> bool:
    return bool(writer.write("store/get_some_books", books=[book])[0]["books"])


def _write_record(writer: Writer, reader: str, book: str, record: ShelfRecord | None) -> None:
    if record:
        writer.write("store/put_shelves", rows=[record | {"reader": reader, "book": book}], spare_since=None)
    else:
        writer.write("store/unrate", reader=reader, book=book)
