"""Files of one JSON object a line, as tables of text, so that they are checked just as CSV files are.

A file is read a block at a time, and only the wanted fields are kept. pyarrow reads a block whole or not at all, so
one that it refuses is read line by line, which finds the lines at fault.
"""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from booklook_loaders import files
from booklook_loaders.errors import InputError
from booklook_loaders.limits import LOAD, LONGEST_ROW, MB, Limit
from booklook_loaders.parquet import as_text

BLOCK_CHARACTERS = 1 << 20
SAMPLE_LINES = 100
OPENS_AN_OBJECT = re.compile(r"""\s*\{\s*["']""")
OPENS_A_DOCUMENT = re.compile(r"""\s*(\[\s*\{|\{[ \t]*[\r\n])\s*["']""")

Faults = dict[str, list[int]]  # lines, by what is wrong with them


class _LineError(Exception):
    """Why a line cannot be used."""


def is_json(head: bytes) -> bool:
    """Whether a file that begins with `head` is JSON, even if a line of it is damaged."""
    text = head.decode(json.detect_encoding(head), errors="replace")
    lines = [line for line in text.splitlines()[:SAMPLE_LINES] if line.strip()]
    objects = sum(bool(OPENS_AN_OBJECT.match(line)) for line in lines)
    return objects >= max(len(lines) / 2, 1) or bool(OPENS_A_DOCUMENT.match(text))


def read_fields(path: Path) -> dict[str, pa.DataType]:
    """The fields of the first lines, and the type that each has there."""
    values = defaultdict(list)
    for line in next(_blocks(path)).lstrip().split(b"\n")[:SAMPLE_LINES]:
        with suppress(_LineError):
            for field, value in _parse(line).items():
                values[field].append(value)
    if not values:
        raise InputError(f"{path.name} does not have one whole JSON object on each line; save it as JSON lines or CSV")
    return {field: _common_type(found) for field, found in values.items()}


def read_columns(path: Path, schema: pa.Schema, limit: Limit = LOAD) -> tuple[pd.DataFrame, Faults]:
    """The fields in `schema`, indexed by line. A faulty line has a row of missing cells, and a blank one has none."""
    tables, lines, first, size = [], [], 1, 0
    faults: Faults = defaultdict(list)
    for block in _blocks(path):
        numbers: Sequence[int] = range(first, first + block.count(b"\n"))
        first, size = first + len(numbers), size + len(block)
        files.check_extent(path, limit, size, first - 1, is_read_whole=False)
        table = _read_whole(block, schema)
        if table is None or len(table) != len(numbers):
            table, numbers = _read_each_line(block, numbers, schema.names, faults)
        tables.append(pa.table([_tidy(column) for column in table.columns], schema.names))
        lines.append(pd.Index(numbers, dtype="int64"))
    return pa.concat_tables(tables).to_pandas().set_axis(lines[0].append(lines[1:])), faults


def _blocks(path: Path) -> Iterator[bytes]:
    """Whole lines in UTF-8, each ending in a line feed. Bytes that are not text pass through, to fault their line."""
    encoding = json.detect_encoding(files.read_bytes(path, 4096))
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    with files.opened(path) as file, io.TextIOWrapper(file, encoding, errors) as text:
        while block := text.read(BLOCK_CHARACTERS):
            block += (rest := text.readline(LONGEST_ROW))
            if len(rest) == LONGEST_ROW:
                raise InputError(f"{path.name} has a line of over {LONGEST_ROW // MB} MB; put each object on its own")
            yield (block if block.endswith("\n") else f"{block}\n").encode(errors=errors)


def _common_type(values: list[Any]) -> pa.DataType:
    with suppress(pa.ArrowException, OverflowError, UnicodeError):
        kind = pa.array(values, from_pandas=True).type
        if pa.types.is_list(kind):
            return pa.list_(pa.string())
        if pa.types.is_integer(kind) or pa.types.is_floating(kind):
            return kind
    return pa.string()


def _read_whole(block: bytes, schema: pa.Schema) -> pa.Table | None:
    if not block.startswith(b"{"):  # pyarrow crashes on a block that opens with null
        return None
    try:
        table = pyarrow.json.read_json(
            pa.BufferReader(block),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(block)),
            pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore"),
        )
        table.validate(full=True)  # the reader lets invalid UTF-8 through
        return pa.table([as_text(column) for column in table.columns], schema.names)
    except pa.ArrowException:
        return None


def _read_each_line(
    block: bytes, numbers: Sequence[int], fields: list[str], faults: Faults
) -> tuple[pa.Table, list[int]]:
    rows: dict[int, dict[str, str | None]] = {}
    for number, line in zip(numbers, block.split(b"\n"), strict=False):
        if line.strip():
            try:
                record = _parse(line)
                rows[number] = {field: _cell(record.get(field), field) for field in fields}
            except _LineError as error:
                rows[number] = {}
                faults[str(error)].append(number)
    schema = pa.schema(dict.fromkeys(fields, pa.large_string()))
    return pa.Table.from_pylist(list(rows.values()), schema), list(rows)


def _parse(line: bytes) -> dict[str, Any]:
    try:
        # Files that were joined end to end have a byte-order mark at each seam.
        record = json.loads(line.decode("utf-8-sig"), strict=False)
    except UnicodeDecodeError:
        raise _LineError("not UTF-8 text") from None
    except ValueError, RecursionError:
        is_cut = line.lstrip().startswith(b"{") and not line.rstrip(b", \t").endswith(b"}")
        raise _LineError("the line is cut short" if is_cut else "not valid JSON") from None
    if not isinstance(record, dict):
        raise _LineError("not a JSON object")
    return record


def _cell(value: Any, field: str) -> str | None:
    """What `as_text` makes of the same value."""
    match value:
        case str():
            return value.encode(errors="replace").decode()  # JSON can spell half of an emoji, and UTF-8 cannot
        case list():
            return "|".join(_cell(item, field) or "" for item in value)
        case dict():
            raise _LineError(f"{field} is an object, not text or a number")
        case float() if value.is_integer():
            return str(int(value))
    return None if pd.isna(value) else json.dumps(value)


def _tidy(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    trimmed = pc.utf8_trim_whitespace(cells)
    empty = pc.equal(trimmed, "")
    return pc.if_else(empty, None, trimmed) if pc.any(empty).as_py() else trimmed
