"""Delimited text as a table of cells, each row labelled with the physical line on which it begins."""

import csv
import re
from dataclasses import dataclass
from typing import Literal

import clevercsv
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from booklook_loaders.columns import has_line_break
from booklook_loaders.errors import InputError
from booklook_loaders.files import count_lines
from booklook_loaders.limits import LONGEST_ROW, MB, MOST_COLUMNS
from booklook_loaders.preview import SEPARATORS, Match

LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n|$)")
# One with both a tab and a line break is more likely two stray quotes.
QUOTED_CELL = re.compile(rb'(?<![^\t\r\n])"(?:[^"\t]*+(?:""[^"\t]*+)*|[^"\r\n]*+)"(?![^\t\r\n])')
UNIT_SEPARATOR = "\x1f"
MOST_SNIFFED = 4000  # characters; the time to sniff a cell can grow with the square of its length
SPARE_CELLS = 10_000_000  # beyond what a file's size accounts for


@dataclass(frozen=True)
class Cells:
    rows: pd.DataFrame  # columns are labelled by position; the header, if any, is the first row
    overlong: pd.Index  # lines with more cells than the table has columns; they are in `rows`, cut short


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quote: str | None
    escape: str | None

    def split(self, record: str, *, strict: bool = False) -> list[str]:
        csv.field_size_limit(LONGEST_ROW)
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE
        rows = csv.reader([record], delimiter=self.separator, quoting=quoting, escapechar=self.escape, strict=strict)
        return next(rows)


def parse(data: bytes, match: Match) -> Cells:
    """Split UTF-8 `data` into cells. A short row is padded, as spreadsheets leave out empty cells at the end."""
    for _ in range(match.preamble):
        data = data[len(_first_line(data)) :]
    data, dialect = _find_dialect(data, match)
    try:
        width = len(match.layout.columns if match.layout.row else dialect.split(_first_line(data).decode()))
        _check_shape(data, width, match.path.name)
        rows, overlong = _split_records(data, dialect, width)
    except pa.ArrowInvalid, csv.Error:
        raise InputError(
            f"{match.path.name} has a quote that is never closed, or a row of over {LONGEST_ROW // MB} MB; mend it"
        ) from None

    spans = _count_lines(rows, data)
    starts = np.cumsum(spans) - spans
    _check_quotes(data, starts[spans > 1], spans[spans > 1], dialect, match)
    lines = pd.Index(starts + match.preamble + 1)
    return Cells(rows.set_axis(lines), lines[overlong])


def _check_shape(data: bytes, width: int, name: str) -> None:
    if not width:
        raise InputError(f"{name} has an empty line in place of its header; export it again")
    if width > MOST_COLUMNS:
        raise InputError(f"{name} has over {MOST_COLUMNS:,} columns; delete those that are not needed")
    # A blank line takes one byte of the file, but a whole row of memory.
    if len(data) * width > SPARE_CELLS and width * count_lines(data) > 2 * len(data) + SPARE_CELLS:
        raise InputError(f"{name} is mostly blank lines; remove them")


def _first_line(data: bytes) -> bytes:
    return next(LINE.finditer(data))[0]


def _find_dialect(data: bytes, match: Match) -> tuple[bytes, _Dialect]:
    if match.layout.separator:
        # pyarrow splits at one character, and MovieLens uses two.
        data = data.replace(match.layout.separator.encode(), UNIT_SEPARATOR.encode())
        return data, _Dialect(UNIT_SEPARATOR, quote=None, escape=None)
    # Only the header is sniffed: the rows' decimal commas and lists of tags look like separators too.
    header = _first_line(data).decode()
    try:
        sniffed = clevercsv.Sniffer().sniff(header[:MOST_SNIFFED], delimiters=list(SEPARATORS))
    except clevercsv.Error as error:
        raise InputError(f"{match.path.name} has a damaged header ({error}); save it again as CSV") from None
    separator = (sniffed and sniffed.delimiter) or ","
    if match.layout.bare_tabs and separator == "\t" and '"' not in header and b'"' in QUOTED_CELL.sub(b"", data):
        return data, _Dialect(separator, quote=None, escape=None)
    if f"{separator} " in header:
        # pyarrow sees an opening quote only straight after the separator.
        data = re.sub(rf'(?<=[{separator}]) +(?="(?!"[^{separator}\r\n]))'.encode(), b"", data)
    return data, _Dialect(separator, '"', "\\" if match.layout.backslashes and separator == ";" else None)


def _split_records(data: bytes, dialect: _Dialect, width: int) -> tuple[pd.DataFrame, list[int]]:
    """Every record in order, blank ones too, and the positions of those with too many cells."""
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    names = [str(position) for position in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        # Rows are numbered only when one thread reads them.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=LONGEST_ROW),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.separator,
            quote_char=dialect.quote or False,
            escape_char=dialect.escape or False,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    rows = table.to_pandas().set_axis(range(width), axis="columns")
    if not ragged:
        return rows, []
    split = {position: dialect.split(record) for position, record in ragged.items()}
    overlong = [position for position, cells in split.items() if "".join(cells[width:]).strip()]
    # Surplus cells join the last one, so that their line breaks are still counted.
    fitted = [[*(cells + [""] * width)[: width - 1], "".join(cells[width - 1 :])] for cells in split.values()]
    rows.index = np.delete(np.arange(len(rows) + len(split)), list(split))
    return pd.concat([rows, pd.DataFrame(fitted, index=list(split), dtype="str")]).sort_index(), overlong


def _count_lines(rows: pd.DataFrame, data: bytes) -> np.ndarray:
    """How many physical lines each record takes."""
    spans = np.ones(len(rows), dtype=np.int64)
    if b'"' in data:
        for _, cells in rows.items():
            broken = has_line_break(cells).to_numpy()
            spans[broken] += cells[broken].str.count(r"\r\n|\r|\n").to_numpy()
    return spans


def _check_quotes(data: bytes, starts: np.ndarray, spans: np.ndarray, dialect: _Dialect, match: Match) -> None:
    """A record may span lines only if its quotes are sound: a stray one swallows the rows below it."""
    lines = data.splitlines(keepends=True) if len(starts) else []
    for start, span in zip(starts, spans, strict=True):
        try:
            dialect.split(b"".join(lines[start : start + span]).decode(), strict=True)
        except csv.Error:
            raise InputError(
                f"{match.path.name} line {start + match.preamble + 1} opens a quote that is never closed; "
                "close or remove it"
            ) from None
