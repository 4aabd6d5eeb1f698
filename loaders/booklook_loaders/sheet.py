"""One file's rows as text, and the means to turn them into values while reporting what is wrong."""

import math
import re
import unicodedata
from dataclasses import dataclass

import pandas as pd

from booklook_loaders.columns import is_ascii, map_distinct, mend, patch
from booklook_loaders.report import Fault, Report

NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)(e[-+]?\d++)?", re.IGNORECASE)
NO_VALUE = frozenset({"null", "na", "n/a", "nan", "nat", "none", "-", "\\n"})


@dataclass
class Sheet:
    name: str
    rows: pd.DataFrame  # indexed by line; an empty cell is missing
    report: Report

    def __contains__(self, column: str) -> bool:
        return column in self.rows

    def __getitem__(self, column: str) -> pd.Series:
        """The cells as they stand; all missing if the file has no such column."""
        return self.rows[column] if column in self else pd.Series(index=self.rows.index, dtype="str")

    def text(self, column: str) -> pd.Series:
        """Cells that are prose and not ids, with accents composed and no-break spaces made plain."""
        return patch(self[column], ~is_ascii(self[column]), lambda few: mend(few, r"[\pM\xa0]", _composed))

    def numbers(self, column: str) -> pd.Series:
        """NaN where a cell gives no value, and infinity where it holds something other than a number."""
        return map_distinct(self[column], _parse_number, "float64")

    def whole_numbers(self, column: str, plausible: range) -> pd.Series:
        numbers = self.numbers(column)
        sound = numbers.between(plausible[0], plausible[-1]) & (numbers == numbers.round())
        self.note_cleared(numbers.notna() & ~sound, f"implausible {column}")
        return numbers.where(sound).astype("Int64")

    def require(self, *columns: str) -> None:
        for column in columns:
            self.reject(self[column].isna(), f"no {column}")

    def keep_first(self, column: str) -> None:
        """Of rows with the same id, merge exact repeats and reject those that disagree with the first."""
        if self[column].is_unique:
            return
        repeats = self.rows.duplicated()
        self.report.note_merged(f"repeated rows of {self.name}", repeats.sum())
        self.rows = self.rows[~repeats]
        self.reject(self[column].duplicated(), f"an earlier row has the same {column}")

    def reject(self, faulty: pd.Series, reason: str) -> None:
        """Drop and report the rows marked in `faulty`, other than those already dropped."""
        if faulty.any() and len(lines := self.rows.index.intersection(faulty.index[faulty])):
            self.report.rejected.append(Fault(self.name, reason, lines.tolist()))
            self.rows = self.rows.drop(index=lines)

    def note_cleared(self, faulty: pd.Series, reason: str) -> None:
        if faulty.any():
            self.report.cleared.append(Fault(self.name, reason, faulty.index[faulty].tolist()))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def _parse_number(cell: str) -> float:
    if cell.casefold() in NO_VALUE:
        return math.nan
    # No column holds a thousand and a fraction, so a comma is a decimal one.
    plain = unicodedata.normalize("NFKC", cell).replace(",", ".")
    return float(plain) if NUMBER.fullmatch(plain) else math.inf
