"""Dates as people and programs write them, as UTC times."""

from collections.abc import Sequence
from datetime import UTC, datetime

import pandas as pd

from booklook_loaders.catalogue import TIME
from booklook_loaders.columns import matches, replace
from booklook_loaders.errors import InputError
from booklook_loaders.sheet import NO_VALUE, Sheet

NUMERIC = r"^\d+(\.\d+)?$"
YEAR_LAST = r"^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d{2})\b"
MONTH_NAMED = r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\b\d{4}\b"
SPREADSHEET_EPOCH = pd.Timestamp("1899-12-30")
FIRST_TIME, LAST_TIME = (time.replace(tzinfo=UTC) for time in (datetime.min, datetime.max))
LONGEST_DATE = 100  # characters; the time to parse one grows with the square of its length
LAST_SECOND = 1e11  # in the year 5138; larger Unix times count in smaller units


class AmbiguousDatesError(InputError):
    """Nothing shows whether the day or the month comes first."""


def read_dates(sheet: Sheet, column: str, alike: Sequence[str] = ()) -> pd.Series:
    """The column as times; one with no zone is UTC. What is not a date is reported and left unknown.

    The columns in `alike` write their dates in the same way, and so help to show whether the day comes first.
    """
    cells = sheet[column].dropna()
    witnesses = pd.concat([cells, *(sheet[other] for other in alike)], ignore_index=True)
    numeric, year_last, named = (matches(cells, pattern) for pattern in (NUMERIC, YEAR_LAST, MONTH_NAMED))
    kinds = [
        _from_numbers(cells[numeric], sheet),
        _parse(_year_first(cells[year_last], witnesses[matches(witnesses, YEAR_LAST)], sheet.name), "mixed"),
        _parse(cells[named & ~year_last], "mixed"),
        _parse(cells[~(numeric | year_last | named)], "ISO8601"),
    ]
    times = pd.concat(kinds).reindex(cells.index)
    sheet.note_cleared(~cells[times.isna()].str.lower().isin(NO_VALUE), "not a date; write it as 2024-01-31")
    return times.reindex(sheet.rows.index)


def _parse(cells: pd.Series, form: str) -> pd.Series:
    # pandas would take the words "now" and "today" for the time of the load.
    plausible = cells.where(matches(cells, r"\d") & (cells.str.len() <= LONGEST_DATE))
    times = pd.to_datetime(plausible, format=form, utc=True, errors="coerce").astype(TIME)
    return times.where(times.between(FIRST_TIME, LAST_TIME))


def _from_numbers(cells: pd.Series, sheet: Sheet) -> pd.Series:
    """Years, 20240131, a spreadsheet's day numbers or Unix times: the column's typical size tells which."""
    numbers = cells.astype("float64[pyarrow]").astype("float64")
    typical = numbers.median()
    if cells.empty or 1000 <= typical < 3000 or 1e7 <= typical < 3e7:
        return _parse(cells, "ISO8601")
    if 1e4 <= typical < 1e5:
        sheet.report.assumed.append(f"that the dates in {sheet.name} are a spreadsheet's day numbers")
        seconds = (numbers * 86_400).round() + SPREADSHEET_EPOCH.timestamp()
    else:
        seconds = numbers / next((unit for unit in (1, 1e3, 1e6) if typical / unit < LAST_SECOND), 1e9)
    microseconds = (seconds.where(seconds < LAST_SECOND) * 1e6).round()
    return pd.Series(microseconds.to_numpy().astype("datetime64[us]"), index=cells.index).dt.tz_localize("UTC")


def _year_first(cells: pd.Series, witnesses: pd.Series, file_name: str) -> pd.Series:
    """Rewrite 31/01/2024 or 1/31/2024 as 2024-01-31, provided that `witnesses` show which comes first."""
    first, second = _leading_numbers(witnesses)
    day_first = (first > 12).any() or matches(witnesses, r"^\d+\.").any()
    month_first = (second > 12).any()
    first, second = _leading_numbers(cells)
    if day_first == month_first and (first != second).any():
        line = (first != second).idxmax()
        raise AmbiguousDatesError(
            f"{file_name} line {line}: cannot tell whether dates such as {cells[line]!r} put the day or the month "
            "first; write them as 2024-01-31"
        )
    dated = replace(cells, YEAR_LAST, r"\3-\2-\1" if day_first else r"\3-\1-\2")
    # Two-digit years turn at 1969, as in POSIX.
    return replace(replace(dated, r"^(69|[7-9]\d)-", r"19\1-"), r"^(\d\d)-", r"20\1-")


def _leading_numbers(cells: pd.Series) -> list[pd.Series]:
    return [replace(cells, f"(?s){YEAR_LAST}.*", group).astype("int64") for group in (r"\1", r"\2")]
