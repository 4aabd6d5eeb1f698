"""The cells that every service's export has, as values."""

import re
from dataclasses import replace as replace_fields
from functools import reduce

import ftfy
import pandas as pd

from booklook_loaders import isbn
from booklook_loaders.catalogue import TIME
from booklook_loaders.columns import map_distinct, mend, missing_if_empty, replace
from booklook_loaders.dates import AmbiguousDatesError, read_dates
from booklook_loaders.entities import unescaped
from booklook_loaders.sheet import Sheet

DATES = ("finished", "stopped", "started", "added")  # the first that a row has dates it
LINE_BREAK = r"(?i)<br\s*/?>|\[return\]|</(p|div)>|\r\n?"
FORMATTING = r"(?i)</?(a|b|blockquote|div|em|i|img|p|s|span|strong|u)(\s[^<>]*=[^<>]*)?>"


def prose(sheet: Sheet, column: str) -> pd.Series:
    """Text with its garbled accents repaired."""
    return mend(sheet.text(column), r"[^\x00-\x7f]", ftfy.fix_encoding)


def reviews(sheet: Sheet) -> pd.Series:
    """Plain text, in place of each service's markup."""
    plain = replace(replace(prose(sheet, "review"), LINE_BREAK, "\n"), FORMATTING)
    return missing_if_empty(unescaped(plain).str.strip())


def goodreads_ids(sheet: Sheet) -> pd.Series:
    return replace(sheet["goodreads"], r"[.,]00?$|[., ]").str.extract(r"^([0-9]{1,12})$")[0]


def isbns(sheet: Sheet) -> pd.Series:
    """Each row's ISBNs, as a tuple that has them in both lengths."""
    return map_distinct(sheet["isbn"].fillna("") + ", " + sheet["isbn13"].fillna(""), _isbns_in, "object")


def _isbns_in(cell: str) -> tuple[str, ...]:
    restored = (isbn.restore(part) for part in re.split(r"[,;](?!\d{3}\b)", cell))
    # A spreadsheet keeps six digits of an ISBN-13, and may then print the rest as zeros.
    whole = (found for found in restored if found and not found.endswith("000000"))
    return tuple(sorted({spelling for found in whole for spelling in isbn.spellings(found)}))


def dates(sheet: Sheet) -> pd.Series:
    """When each book was read, or else shelved. Doubtful dates are left unknown, and do not stop an import."""
    cells = pd.DataFrame({column: sheet[column].str.strip("[]") for column in DATES}).apply(missing_if_empty)
    cells["at"] = reduce(pd.Series.fillna, (cells[column] for column in DATES))
    try:
        return read_dates(replace_fields(sheet, rows=cells), "at", alike=DATES)
    except AmbiguousDatesError:
        sheet.note_cleared(cells["at"].notna(), "the day and the month cannot be told apart; write 2024-01-31")
        return pd.Series(index=cells.index, dtype=TIME)
