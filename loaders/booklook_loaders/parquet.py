"""Parquet files as tables of text, so that they are checked just as CSV files are."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from booklook_loaders.errors import InputError
from booklook_loaders.files import check_extent, opened
from booklook_loaders.limits import Limit


def read_headers(path: Path) -> list[str]:
    with _opened(path) as file:
        return file.schema_arrow.names


def read_columns(path: Path, positions: set[int], limit: Limit) -> pd.DataFrame:
    """The columns at `positions`, labelled by position and indexed by row number."""
    with _opened(path) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_extent(path, limit, sum(group.total_byte_size for group in groups), file.metadata.num_rows)
        table = file.read()
        table.select(list(positions)).validate(full=True)  # the reader lets invalid UTF-8 through
        cells = pd.DataFrame({position: as_text(table[position]).fill_null("").to_pandas() for position in positions})
    return cells.set_axis(cells.index + 1)


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    with opened(path) as content:
        try:
            yield pq.ParquetFile(content)
        except pa.ArrowException, OSError, UnicodeError:
            raise InputError(f"{path.name} is a damaged Parquet file, or has nested columns; write it again") from None


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        column = pc.binary_join(column.cast(pa.list_(pa.string())), "|")
    if pa.types.is_floating(column.type):
        with suppress(pa.ArrowInvalid):  # one gap turns whole ids into floats, and an ISBN into 9.78e+12
            column = pc.if_else(pc.is_nan(column), None, column).cast(pa.int64())
    return column.cast(pa.large_string())
