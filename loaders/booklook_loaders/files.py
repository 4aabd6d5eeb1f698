"""A file's bytes, and its text."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

import chardet
import psutil

from booklook_loaders.errors import InputError
from booklook_loaders.limits import GB, MB, MEMORY_FOR_EACH_BYTE, Limit

# Offered every encoding that it knows, chardet takes a lone "ë" for Cyrillic, and "~{" in plain ASCII for Chinese.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "iso8859-1")

GZIP = b"\x1f\x8b"
PARQUET = b"PAR1"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def files_in(path: Path) -> list[Path]:
    try:
        if not path.is_dir():
            return [path]
        # Hidden files and Excel's lock files are not the user's own.
        return sorted(file for file in path.iterdir() if file.is_file() and not file.name.startswith((".", "~$")))
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}); check the path and its permissions") from None


@contextmanager
def opened(path: Path) -> Iterator[gzip.GzipFile | BufferedReader]:
    """The file's content, unpacked if it is gzipped."""
    try:
        if path.is_fifo() or path.is_char_device():  # a file is read twice, first to tell its kind
            raise InputError(f"{path} is a pipe or a device; save its content to a file first")
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP) else file
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; check the path") from None
    except EOFError, zlib.error, gzip.BadGzipFile:
        raise InputError(f"{path.name} is a damaged or unfinished gzip file; download or copy it again") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}); check the path and its permissions") from None


def check_size(path: Path, limit: Limit, *, is_read_whole: bool = True) -> None:
    """Refuse a file that is past `limit`, or that cannot fit in memory. None of it is kept meanwhile."""
    with opened(path) as file:
        size = path.stat().st_size
        check_extent(path, limit, size, 0, is_read_whole=is_read_whole)
        # Whoever streams a file counts as they go.
        if not is_read_whole or (size <= limit.lines and not isinstance(file, gzip.GzipFile)):
            return
        size = lines = 0
        while block := file.read(MB):
            size, lines = size + len(block), lines + count_lines(block)
            check_extent(path, limit, size, lines)


def check_extent(path: Path, limit: Limit, size: int, lines: int, *, is_read_whole: bool = True) -> None:
    if size > limit.bytes:
        most = f"{limit.bytes // GB} GB" if limit.bytes >= GB else f"{limit.bytes // MB} MB"
        raise InputError(f"{path.name} holds over {most}, the limit for {limit.kind}; split it")
    if lines > limit.lines:
        raise InputError(f"{path.name} has over {limit.lines:,} lines, the limit for {limit.kind}; split it")
    if is_read_whole and size * MEMORY_FOR_EACH_BYTE > (memory := psutil.virtual_memory().total):
        raise InputError(f"{path.name} needs more memory than this machine's {memory / GB:.0f} GB; use a larger one")


def count_lines(data: bytes) -> int:
    """Whichever way they end. A last one with no end is not counted."""
    feeds = data.count(b"\n")
    return feeds + data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else feeds


def read_bytes(path: Path, limit: int = -1) -> bytes:
    """The first `limit` bytes of the file's content, or all of them."""
    with opened(path) as file:
        data = file.read(limit)
    if data.startswith(WORKBOOKS):
        raise InputError(f"{path.name} is a workbook or a zip archive; save it as CSV, or unpack it")
    if not data.strip():
        raise InputError(f"{path.name} is empty; export or copy it again")
    return data


def find_encoding(data: bytes, name: str) -> str:
    encoding = chardet.detect(data, max_bytes=len(data), include_encodings=ENCODINGS, prefer_superset=False)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is neither text nor Parquet; save it as CSV in UTF-8")
    return encoding


def to_utf8(data: bytes, encoding: str, name: str) -> bytes:
    try:
        return data if encoding == "ascii" and data.isascii() else data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name} line {line} is not valid {encoding}; save the file as CSV in UTF-8") from None
