"""Files of readers, or of readers and books, to be answered row by row."""

import re
from pathlib import Path

import pandas as pd

from booklook_loaders import limits
from booklook_loaders.errors import InputError
from booklook_loaders.generic import BOOK, READER
from booklook_loaders.layout import Layout
from booklook_loaders.preview import Preview
from booklook_loaders.reader import read_sheet
from booklook_loaders.report import Report

PAIRS = Layout("pairs", {"reader": READER, "book": BOOK}, needs="reader book")
READERS = Layout("readers", {"reader": f"{READER} readers users members id"}, needs="reader")
BARE_READERS = Layout("readers", {"reader": ""}, row=r"(?!sep=|# |```).+")
PLAIN_ID = r"[\w.@-]+"


def read_pairs(path: Path) -> pd.DataFrame:
    """Columns `reader` and `book`, in the file's order, repeats included."""
    return _read(path, PAIRS)


def read_readers(path: Path) -> list[str]:
    """The `reader` column in the file's order, or the lines of a file that is just a list of ids."""
    return _read(path, READERS, BARE_READERS)["reader"].tolist()


def _read(path: Path, *layouts: Layout) -> pd.DataFrame:
    preview, report = Preview.of(path), Report()
    match = preview.match(layouts)
    if match is None:
        raise preview.mismatch(layouts[0])
    above = [line.strip() for line in preview.lines[: match.preamble]]
    if match.layout is READERS and any(re.fullmatch(PLAIN_ID, line) for line in above):
        raise InputError(
            f"{path.name} line {match.preamble + 1} could be a header or a reader's id; begin the file with the "
            "header `reader`"
        )
    sheet = read_sheet(match, report, limits.QUESTIONS)
    sheet.require(*match.layout.columns)
    # Answers are matched to questions by position, so no row may be dropped.
    for fault in report.rejected:
        if match.layout.row:
            raise preview.mismatch(layouts[0])
        raise InputError(f"{path.name} line {fault.lines[0]}: {fault.reason}; mend or remove that row")
    return sheet.rows.reset_index(drop=True)
