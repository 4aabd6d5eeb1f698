"""Verify the logs that Neo4j is about to replay.

Neo4j's strict mode is not enough: it takes a damaged length field for the end of the log, and discards the rest.
The layout is that of Neo4j's log format 9. A file is a header and then transactions, or fixed-size checkpoints. Each
ends with the CRC-32C of its bytes.
"""

import re
import struct
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import google_crc32c

from booklook.home import private_folder

HEADER_SIZE = 128
LOG_FORMAT = 9
STORE_ID = slice(24, 88)  # within a header
CHECKPOINT = struct.Struct("<2x16xqq8x64sq13xq347xI")  # replay's file number and offset, store id, last commit, CRC
COMMIT = struct.Struct("<2sqqI")  # version and type, transaction id, time in milliseconds, CRC
COMMIT_PATTERN = re.compile(rb"\x05(?=.{5}\0\0\0.{6}\0\0.{4})", re.DOTALL)  # from the type byte; data can match too
CLOCK_TOLERANCE_MS = 10 * 365 * 86_400_000
SET_ASIDE_DIRECTORY = "corrupted-neostore.transaction.db"  # where Neo4j also puts what it truncates


@dataclass(frozen=True)
class Commit:
    transaction_id: int
    time_ms: int

    @property
    def time(self) -> str:
        return f"{datetime.fromtimestamp(self.time_ms / 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"


@dataclass(frozen=True)
class Damage:
    file: Path
    offset: int  # of the first entry that cannot be read
    is_torn: bool = False  # an append that was interrupted, and so never acknowledged
    last_intact: Commit | None = None  # None for a checkpoint log, which holds no transaction
    lost_count: int = 0  # the complete transactions that were found from `offset` on


def find_damage(data_directory: Path) -> list[Damage]:
    """The first damage in each log of each database. Neo4j must be stopped."""
    return [damage for logs in sorted(data_directory.glob("transactions/*/")) for damage in _verify_database(logs)]


def truncate_log(damage: Damage) -> Path:
    """Move everything from the damage on to another directory, and return that directory."""
    directory = private_folder(damage.file.parent / SET_ASIDE_DIRECTORY)
    files = _list_files(damage.file.parent, damage.file.stem)
    for number in sorted(files, reverse=True):  # so that an interruption leaves no gap
        if number >= _get_number(damage.file):
            file, offset = files[number], damage.offset if files[number] == damage.file else 0
            (directory / f"{file.name}-{offset}-{time.time_ns()}").write_bytes(file.read_bytes()[offset:])
            if offset:
                with file.open("r+b") as log:
                    log.truncate(offset)
            else:
                file.unlink()
    return directory


def _verify_database(directory: Path) -> Iterator[Damage]:
    checkpoint, damage = _read_last_checkpoint(directory)
    if damage:
        yield damage
    if checkpoint:
        number, offset, store_id, transaction_id, time_ms, _ = CHECKPOINT.unpack(checkpoint)
        files = _list_files(directory, "neostore.transaction.db")
        if damage and files and number < min(files):  # pruned after the unreadable checkpoint
            number, offset = min(files), HEADER_SIZE
        first_file = directory / f"neostore.transaction.db.{number}"
        if damage := _verify_transactions(first_file, offset, store_id, Commit(transaction_id, time_ms)):
            yield damage


def _read_last_checkpoint(directory: Path) -> tuple[bytes | None, Damage | None]:
    """The last checkpoint before any damage, and that damage."""
    checkpoint = None
    for number, file in sorted(_list_files(directory, "checkpoint").items()):
        data = file.read_bytes()
        if not _is_valid_header(data, number, data[HEADER_SIZE + 42 :][:64] or data[STORE_ID]):
            return checkpoint, Damage(file, 0, is_torn=len(data) < HEADER_SIZE)
        for offset in range(HEADER_SIZE, len(data.rstrip(b"\0")), CHECKPOINT.size):
            entry = data[offset : offset + CHECKPOINT.size]
            if len(entry) < CHECKPOINT.size or google_crc32c.value(entry[:-4]) != CHECKPOINT.unpack(entry)[-1]:
                return checkpoint, Damage(file, offset, is_torn=len(entry) < CHECKPOINT.size)
            checkpoint = entry
    return checkpoint, None


def _verify_transactions(first_file: Path, offset: int, store_id: bytes, last_intact: Commit) -> Damage | None:
    files = _list_files(first_file.parent, first_file.stem)
    first_number = _get_number(first_file)
    for number in range(first_number, max([first_number, *files]) + 1):
        file = first_file.with_suffix(f".{number}")
        data = file.read_bytes() if number in files else b""
        later_files = [files[later] for later in files if later > number]
        if len(data) < offset or not _is_valid_header(data, number, store_id):
            is_torn = number > first_number and len(data) < HEADER_SIZE and not later_files  # while rotating
            return Damage(file, 0, is_torn, last_intact)
        while found := _read_transaction(data, offset):
            offset, last_intact = found
        if (tail := data[offset:]).strip(b"\0") or (tail and later_files):  # the last file may be preallocated
            lost_count = sum(_count_commits(part, last_intact) for part in [tail, *map(Path.read_bytes, later_files)])
            return Damage(file, offset, not (lost_count or later_files), last_intact, lost_count)
        offset = HEADER_SIZE
    return None


def _read_transaction(data: bytes, offset: int) -> tuple[int, Commit] | None:
    """The end offset and the commit of the transaction at `offset`, if its checksum matches."""
    checksum, end = 0, offset
    for match in COMMIT_PATTERN.finditer(data, offset + 1):
        _, transaction_id, time_ms, expected = COMMIT.unpack_from(data, match.start() - 1)
        start, end = end, match.start() - 1 + COMMIT.size - 4
        if (checksum := google_crc32c.extend(checksum, data[start:end])) == expected:
            return end + 4, Commit(transaction_id, time_ms)
    return None


def _count_commits(data: bytes, last_intact: Commit) -> int:
    """How many transactions after `last_intact` were completely written, judging by the commit entries in `data`."""
    starts = [match.start() - 1 for match in COMMIT_PATTERN.finditer(data, 1)]
    count = sum(
        transaction_id > last_intact.transaction_id and abs(time_ms - last_intact.time_ms) < CLOCK_TOLERANCE_MS
        for _, transaction_id, time_ms, _ in (COMMIT.unpack_from(data, start) for start in starts)
    )
    if not count and len(data) > COMMIT.size:  # the damage may be in one field of the last commit entry itself
        kind, transaction_id, time_ms, _ = COMMIT.unpack(data[-COMMIT.size :])
        intact_fields = (
            kind == data[:1] + b"\x05",
            transaction_id == last_intact.transaction_id + 1,
            abs(time_ms - last_intact.time_ms) < CLOCK_TOLERANCE_MS,
        )
        return int(sum(intact_fields) >= 2)
    return count


def _is_valid_header(data: bytes, number: int, store_id: bytes) -> bool:
    expected_start = bytes([LOG_FORMAT]) + number.to_bytes(7)
    return len(data) >= HEADER_SIZE and data.startswith(expected_start) and data[STORE_ID].startswith(store_id)


def _list_files(directory: Path, stem: str) -> dict[int, Path]:
    return {_get_number(file): file for file in directory.glob(f"{stem}.*") if file.suffix[1:].isdigit()}


def _get_number(file: Path) -> int:
    return int(file.suffix[1:])
