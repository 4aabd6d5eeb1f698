"""Writing files that are either whole or absent."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from booklook_loaders.columns import matches, text_columns
from booklook_loaders.errors import InputError
from booklook_loaders.formulas import defuse

Escape = Callable[[pd.Series], pd.Series]


def write_csv(frame: pd.DataFrame, path: Path, *, escape: Escape = defuse) -> None:
    with atomically(path) as file:
        stream_csv(frame, file, escape=escape)


def stream_csv(frame: pd.DataFrame, file: BinaryIO, *, escape: Escape = defuse) -> None:
    """Write `frame` as UTF-8 CSV, without its index, and with no cell that a spreadsheet would run."""
    texts = {name: escape(cells) for name, cells in text_columns(frame).items()}
    # pyarrow quotes all text or none, and a file of plain ids is handier with none.
    needs_quotes = any(matches(cells, r'[",;\t\r\n]').any() for cells in texts.values())
    options = pyarrow.csv.WriteOptions(quoting_style="needed" if needs_quotes else "none", quoting_header="none")
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame.assign(**texts), preserve_index=False), file, options)


@contextmanager
def atomically(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete and on disk."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, is written to and never replaced.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            with suppress(FileNotFoundError):
                partial.unlink()
    except OSError as error:
        raise InputError(f"{path} cannot be written ({error.strerror}); choose another path") from None
