"""DataFrames in place of files.

Each is handed to the loader as Parquet, in a private folder that lasts for the call. So a table means exactly what the
same file would, and there is no second set of rules to keep in step.
"""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from booklook_loaders.catalogue import Catalogue
from booklook_loaders.errors import InputError
from booklook_loaders.load import load
from booklook_loaders.questions import read_pairs, read_readers
from booklook_loaders.report import Report
from booklook_loaders.scale import Scale

type Table = pd.DataFrame | str | PathLike[str]


def load_tables(tables: Mapping[str, Table], scale: Scale | None = None) -> tuple[Catalogue, Report]:
    """`tables` are by role: ratings, books or friends. A path given alone may be anything that `load` reads."""
    first, *others = tables.values()
    if not others and isinstance(first, str | PathLike):
        return load(Path(first), scale=scale)
    with _as_files(tables) as folder:
        return load(folder, scale=scale)


def pairs_in(table: Table) -> pd.DataFrame:
    with _as_files({"pairs": table}) as folder:
        return read_pairs(folder / "pairs")


def readers_in(table: Table) -> list[str]:
    with _as_files({"readers": table}) as folder:
        return read_readers(folder / "readers")


@contextmanager
def _as_files(tables: Mapping[str, Table]) -> Iterator[Path]:
    """Each file is named just for its role, which is how an error or a report then names the table."""
    with TemporaryDirectory(prefix="booklook-") as folder:
        for role, table in tables.items():
            if isinstance(table, pd.DataFrame):
                pq.write_table(_as_arrow(table), Path(folder, role), compression="none")
            elif not isinstance(table, str | PathLike):
                raise InputError(f"{role} is a {type(table).__name__}; give a DataFrame or a path")
            elif Path(table).is_file():
                shutil.copyfile(table, Path(folder, role))
            else:
                raise InputError(f"{table} is not a file of {role}; check the path, and give a folder by itself")
        yield Path(folder)


def _as_arrow(frame: pd.DataFrame) -> pa.Table:
    if named := [name for name in frame.index.names if name is not None and name not in frame]:
        frame = frame.reset_index(named)
    return pa.table([_column(cells) for _, cells in frame.items()], names=[str(name) for name in frame.columns])


def _column(cells: pd.Series) -> pa.Array:
    with suppress(pa.ArrowException, OverflowError):
        column = pa.array(cells, from_pandas=True)
        if not isinstance(column.type, pa.StructType | pa.BaseExtensionType):
            return column
    return pa.array(cells.astype("str"))  # periods, other objects, or mixed types such as the ids 7 and "ann"
