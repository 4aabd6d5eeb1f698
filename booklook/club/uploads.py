"""Take in an export that a reader has sent, within limits."""

from pathlib import Path
from tempfile import TemporaryDirectory

from booklook import readers
from booklook.errors import BookLookError
from booklook.importing.importer import import_members
from booklook.importing.members import Member, read_members
from booklook.importing.summary import Summary, summarise
from booklook.library import Library
from booklook.progress import collected_notes
from booklook_loaders.files import PARQUET, read_bytes

UPLOAD_MEGABYTES = 10
LARGEST_UPLOAD = UPLOAD_MEGABYTES * 2**20
MOST_ROWS = 20_000
MOST_IMPORTED = 20_000  # books from outside the catalogue, on one reader's shelves


class TooLargeError(BookLookError):
    pass


@collected_notes()
def import_upload(
    library: Library, reader: str, data: bytes, *, may_be_new: bool, same_ids: bool, prune: bool = False
) -> Summary:
    member = _read(reader, data)
    library.whole_header()  # before waiting for the lock, which an unfinished load may hold
    with library.rebuild_lock():  # so that nobody is forgotten between the check and the import
        if not may_be_new:
            readers.require(library.graph, reader)
        [[imported]] = library.graph.read("store/count_imported", reader=reader)
        if imported >= MOST_IMPORTED:
            raise TooLargeError(
                f"Uploads stop once a reader has {MOST_IMPORTED:,} books that the catalogue lacks. Remove some first."
            )
        outcome = import_members(library, [member], same_ids=same_ids, prune=prune)
    return summarise(member, outcome, pruned=prune)


def _read(reader: str, data: bytes) -> Member:
    with TemporaryDirectory(prefix="booklook-upload-") as folder:
        path = Path(folder) / "upload.csv"
        path.write_bytes(data)
        # A small packed file can unpack to any size.
        unpacked = read_bytes(path, LARGEST_UPLOAD + 1)
        if len(unpacked) > LARGEST_UPLOAD:
            raise TooLargeError(f"An upload can have {UPLOAD_MEGABYTES} MB, unpacked. Split the file.")
        if unpacked.startswith(PARQUET):
            raise BookLookError("An upload cannot be Parquet. Send the file as the service exported it.")
        [member], _ = read_members(path, reader)
    if (rows := len(member.export.rows)) > MOST_ROWS:
        raise TooLargeError(f"An upload can have {MOST_ROWS:,} books, and this has {rows:,}. Split the file.")
    return member
