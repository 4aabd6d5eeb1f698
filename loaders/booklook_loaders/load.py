"""Load a file or a folder, whatever its format."""

from pathlib import Path

import pandas as pd

from booklook_loaders import isbn_ids
from booklook_loaders.assemble import assemble, tidy_authors, with_prefix
from booklook_loaders.catalogue import COLUMNS, Catalogue
from booklook_loaders.columns import is_among
from booklook_loaders.errors import InputError
from booklook_loaders.files import files_in
from booklook_loaders.format import Draft
from booklook_loaders.reader import read_sheet
from booklook_loaders.recognise import recognise
from booklook_loaders.report import Report
from booklook_loaders.restore import is_export, read_export
from booklook_loaders.scale import Scale


def load(path: Path, *, scale: Scale | None = None, prefix: str = "") -> tuple[Catalogue, Report]:
    """Read `path` into a Catalogue, with `prefix` before every id. Raises InputError if it cannot be understood."""
    report = Report()
    paths = files_in(path)
    if is_export(path):
        # Rows that were added to an export by hand have no recorded source.
        draft, source = read_export(path, scale, report), "generic"
    else:
        draft = _read(paths, path, scale, report)
        source = report.format
    report.unused[:0] = [file.name for file in paths if file.name not in report.files]
    report.refuse_if_mostly_rejected("check its columns and --scale")

    catalogue = assemble(draft, f"{source}:{prefix}" if prefix else source, report)
    if report.format == "generic":
        catalogue, joined = isbn_ids.join_by_isbn(catalogue)
        report.note_merged(isbn_ids.MERGED, joined)
    catalogue = with_prefix(catalogue, prefix)
    report.loaded = {name: len(getattr(catalogue, name)) for name in COLUMNS}
    return catalogue, report


def _read(paths: list[Path], origin: Path, scale: Scale | None, report: Report) -> Draft:
    chosen, matches = recognise(paths, origin)
    report.format = chosen.name
    sheets = {match.layout.role: read_sheet(match, report) for match in matches}
    if not any(report.files.values()):
        raise InputError(f"{matches[0].path.name} has a header but no rows; export or copy it again")
    draft = chosen.read(sheets, scale)
    if "authors" in draft.tables:
        draft.tables["authors"] = tidy_authors(draft.tables["authors"], report)
    if draft.scale and draft.tables["ratings"]["rating"].isna().all():
        draft.scale = None
    _note_strangers(draft, report)
    return draft


def _note_strangers(draft: Draft, report: Report) -> None:
    """Files that share no id have probably spelled them differently, as when a spreadsheet turns 007 into 7."""
    ratings = draft.tables.get("ratings", pd.DataFrame())
    for name, column in (("books", "book"), ("readers", "reader"), ("friends", "reader")):
        others = draft.tables.get(name, pd.DataFrame())
        if len(ratings) and len(others) and not is_among(ratings[column], others[column]).any():
            report.assumed.append(
                f"that the {name} file and the ratings are about different {column}s, as they share no id "
                f"({others[column].iloc[0]!r} and {ratings[column].iloc[0]!r}, for example)"
            )
