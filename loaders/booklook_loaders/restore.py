"""Reading BookLook's own export, in which nothing is guessed or tidied."""

import json
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa

from booklook_loaders import formulas, limits
from booklook_loaders.catalogue import COLUMNS, OPTIONAL_COLUMNS, TIME
from booklook_loaders.columns import as_arrow
from booklook_loaders.dates import FIRST_TIME, LAST_TIME
from booklook_loaders.errors import InputError
from booklook_loaders.export import FORMAT_VERSION, MANIFEST, REQUEST_COLUMNS, REQUESTS, FriendRequest
from booklook_loaders.files import check_size, read_bytes
from booklook_loaders.format import Draft
from booklook_loaders.generic import read_friends
from booklook_loaders.layout import Layout, header_key
from booklook_loaders.preview import Match
from booklook_loaders.ratings import read_states
from booklook_loaders.reader import read_sheet
from booklook_loaders.records import RECORD_FILES
from booklook_loaders.report import Report
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet

REQUIRED = {
    "ratings": ("reader", "book", "state"),
    "readers": ("reader",),
    "books": ("book",),
    "authors": ("book", "author"),
    "tags": ("book", "tag"),
    "editions": ("edition", "book"),
    "friends": ("reader", "friend"),
}
KEYS = {"readers": "reader", "books": "book", "editions": "edition"}
ARROW_TYPES = {"float64": pa.float64(), "Int64": pa.int64(), TIME: pa.timestamp("us", "UTC")}


def is_export(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def read_export(folder: Path, scale: Scale | None, report: Report) -> Draft:
    report.format = "export"
    report.files |= {name: 0 for name in (MANIFEST, REQUESTS, *RECORD_FILES) if (folder / name).is_file()}
    draft = Draft(_read_manifest(folder / MANIFEST))
    if scale and draft.scale and scale != draft.scale:
        raise InputError(f"{folder} is an export on the scale {draft.scale}, not {scale}; leave out --scale")
    sheets = {name: _open(folder, name, report) for name in COLUMNS}
    _check_ratings(sheets["ratings"], draft.scale)
    read_friends(sheets["friends"])
    for name, sheet in sheets.items():
        draft.tables[name] = pd.DataFrame(
            {column: _typed(sheet, column, kind) for column, kind in COLUMNS[name].items()}
        )
    _clear_impossible(sheets["ratings"], draft.tables["ratings"], "at", FIRST_TIME, LAST_TIME)
    _clear_impossible(sheets["books"], draft.tables["books"], "number", -sys.float_info.max, sys.float_info.max)
    return draft


def read_friend_requests(directory: Path, prefix: str, report: Report) -> list[FriendRequest]:
    """Return the distinct requests, with `prefix` before each id. Empty unless `directory` is an export with any."""
    if not (is_export(directory) and (directory / REQUESTS).is_file()):
        return []
    layout = Layout("requests", {column: column for column in REQUEST_COLUMNS}, " ".join(REQUEST_COLUMNS))
    sheet = read_sheet(Match(directory / REQUESTS, layout, preamble=0, is_marked=True), report, verbatim=True)
    sheet.require(*REQUEST_COLUMNS)
    sheet.reject(sheet["sender"] == sheet["recipient"], "the sender is the recipient")
    report.refuse_if_mostly_rejected("export again, or remove the file")
    senders, recipients = (prefix + formulas.unescape(sheet[column]) for column in REQUEST_COLUMNS)
    return list(dict.fromkeys(zip(senders, recipients, strict=True)))


def _clear_impossible[Value](sheet: Sheet, rows: pd.DataFrame, column: str, least: Value, most: Value) -> None:
    impossible = rows[column].notna() & ~rows[column].between(least, most)
    sheet.note_cleared(impossible, f"impossible {column}")
    rows[column] = rows[column].mask(impossible)


def _read_manifest(path: Path) -> Scale | None:
    check_size(path, limits.MANIFEST)
    try:
        manifest = json.loads(read_bytes(path))
        version = int(manifest["format_version"])
        if version <= FORMAT_VERSION:
            ends = manifest["scale"]
            scale = Scale(float(ends["low"]), float(ends["top"])) if ends else None
            if scale and not scale.is_sound:
                raise ValueError
            return scale
    except ValueError, KeyError, TypeError, OverflowError, RecursionError:
        raise InputError(f"{path} is not an export's manifest; remove it to load the folder as plain files") from None
    raise InputError(f"{path.parent} is an export in format {version}, newer than this BookLook's; upgrade BookLook")


def _open(folder: Path, name: str, report: Report) -> Sheet:
    path = folder / f"{name}.csv"
    if not path.is_file():
        raise InputError(f"{folder} is an unfinished export: it has no {path.name}; export again")
    needs = " ".join(column for column in COLUMNS[name] if column not in OPTIONAL_COLUMNS)
    layout = Layout(name, {column: header_key(column) for column in COLUMNS[name]}, needs)
    sheet = read_sheet(Match(path, layout, preamble=0, is_marked=True), report, verbatim=True)
    sheet.rows = sheet.rows.assign(
        **{column: formulas.unescape(sheet[column]) for column, kind in COLUMNS[name].items() if kind == "str"}
    )
    sheet.require(*REQUIRED[name])
    if name in KEYS:
        sheet.keep_first(KEYS[name])
    return sheet


def _check_ratings(sheet: Sheet, scale: Scale | None) -> None:
    states = read_states(sheet)
    sheet.rows = sheet.rows.assign(state=states)
    rating = _typed(sheet, "rating", "float64")
    # A rating converted from another scale can fall below this one's lowest.
    sheet.reject(rating.notna() & ~rating.between(0, scale.top if scale else -1), "the rating is outside the scale")


def _typed(sheet: Sheet, column: str, kind: str) -> pd.Series:
    if kind == "str":
        return sheet[column]
    try:
        values = as_arrow(sheet[column]).cast(ARROW_TYPES[kind])
    except pa.ArrowInvalid:
        raise InputError(
            f"the {column} column of {sheet.name} has changed form since it was exported; "
            f"export again, or remove {MANIFEST} to load plain files"
        ) from None
    return values.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get).set_axis(sheet.rows.index)
