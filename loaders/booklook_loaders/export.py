"""A whole library as a folder of CSV files, and back again exactly."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from booklook_loaders import formulas
from booklook_loaders.catalogue import COLUMNS, OPTIONAL_COLUMNS, Catalogue
from booklook_loaders.columns import look_up
from booklook_loaders.errors import InputError
from booklook_loaders.output import atomically, write_csv
from booklook_loaders.records import RECORD_FILES, Records, write_records

FORMAT_VERSION = 1
MANIFEST = "library.json"
REQUESTS = "requests.csv"
REQUEST_COLUMNS = ("sender", "recipient")  # no generic file has these, so a request is never loaded as a friendship

type FriendRequest = tuple[str, str]  # in the order of REQUEST_COLUMNS


def write_export(
    catalogue: Catalogue, folder: Path, records: Records | None = None, requests: Sequence[FriendRequest] = ()
) -> None:
    """Write everything in `catalogue`, `records` and `requests` to `folder`, which must be new or empty."""
    _make_empty(folder)
    scale = asdict(catalogue.scale) if catalogue.scale else None
    manifest = {"format": "booklook", "format_version": FORMAT_VERSION, "scale": scale}
    tables = {name: getattr(catalogue, name) for name in COLUMNS} | {"books": _books_in_full(catalogue)}
    try:
        # The manifest promises every table, so with it first and the ratings last, no part can pass for the whole.
        with atomically(folder / MANIFEST) as file:
            file.write(f"{json.dumps(manifest, indent=2)}\n".encode())
        for name, lines in (records or {}).items():
            write_records(lines, folder / name)
        if requests:
            rows = pd.DataFrame(requests, columns=REQUEST_COLUMNS, dtype="str")
            write_csv(rows, folder / REQUESTS, escape=formulas.escape)
        for name in sorted(tables, key=lambda name: name == "ratings"):
            write_csv(_without_unused(tables[name]), folder / f"{name}.csv", escape=formulas.escape)
    except BaseException:
        for name in [*(f"{name}.csv" for name in tables), *RECORD_FILES, REQUESTS, MANIFEST]:
            (folder / name).unlink(missing_ok=True)
        raise


def _make_empty(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # as private as the library
        is_empty = not any(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder} cannot be used as a folder ({error.strerror}); choose another path") from None
    if not is_empty:
        raise InputError(f"{folder} is not empty; export to a new or empty folder")


def _without_unused(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns=[column for column in OPTIONAL_COLUMNS if column in rows and rows[column].isna().all()])


def _books_in_full(catalogue: Catalogue) -> pd.DataFrame:
    """The books with the generic format's author, isbn and tags columns, for other programs to read."""
    books, editions = catalogue.books, catalogue.editions.dropna()
    own_first = editions.iloc[(editions["edition"] != editions["book"]).argsort(kind="stable")]
    return books.assign(
        author=_joined(books["book"], catalogue.authors.sort_values("position", kind="stable"), "author", "; "),
        isbn=look_up(books["book"], own_first["book"], own_first["isbn"]),
        tags=_joined(books["book"], catalogue.tags, "tag", "|"),
    )


def _joined(books: pd.Series, rows: pd.DataFrame, column: str, separator: str) -> pd.Series:
    joined = (rows[column] + separator).groupby(rows["book"]).sum().astype("str").str.removesuffix(separator)
    return look_up(books, joined.index.to_series(), joined)
