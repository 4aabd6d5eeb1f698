"""How a format describes its files: their columns, and how to know one by its header."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from booklook_loaders.errors import InputError


def header_key(header: str) -> str:
    """What `User-ID`, ` user_id` and `userId` have in common."""
    return re.sub(r"[\W_]+", "", header.casefold())


@dataclass(frozen=True)
class Layout:
    """One kind of file. Lists of words are given as one string, with spaces between."""

    role: str
    columns: Mapping[str, str]  # our name for a column -> the headers that it goes by, best first
    needs: str = ""  # the columns that it must have; `a|b` means either
    names: str = ""  # its usual file names, without .csv or .gz
    unless: str = ""  # header keys that rule it out, except under a usual name
    mark: str = ""  # a header, spelled exactly, that gives the format away
    any_spelling: bool = False  # whether the mark counts however it is spelled, as no generic file has it
    row: str = ""  # for a file with no header, a pattern that its rows match; `columns` are then in order
    starts_at_top: bool = False  # whether a line above such rows makes it another kind of file
    separator: str = ""  # for a file that is not CSV, and quotes nothing
    backslashes: bool = False  # whether its semicolon-separated form writes a quote as \"
    bare_tabs: bool = False  # whether its tab-separated form quotes nothing, until a spreadsheet saves it

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        return {column: [header_key(header) for header in known.split()] for column, known in self.columns.items()}

    def locate(self, headers: Sequence[str]) -> dict[str, int]:
        """The position of each of our columns that `headers` has."""
        keys = [header_key(header) for header in headers]
        found = {column: [key for key in known if key in keys] for column, known in self._keys.items()}
        return {column: keys.index(matches[0]) for column, matches in found.items() if matches}

    def lacks(self, headers: Sequence[str]) -> list[str]:
        found = self.locate(headers)
        return [need for need in self.needs.split() if found.keys().isdisjoint(need.split("|"))]

    def fit(self, headers: Sequence[str], file_name: str) -> int:
        """How many of our columns `headers` has, or 0 if this is another kind of file."""
        if self.lacks(headers):
            return 0
        count = len(self.locate(headers))
        doubtful = count < 2 or not set(self.unless.split()).isdisjoint(map(header_key, headers))
        return 0 if doubtful and self.names and not self.is_named(file_name) else count

    def is_marked(self, headers: Sequence[str]) -> bool:
        spelling: Callable[[str], str] = header_key if self.any_spelling else str.casefold
        return bool(self.mark) and spelling(self.mark) in map(spelling, headers)

    def is_named(self, file_name: str) -> bool:
        return re.sub(r"(\.(csv|tsv|parquet|xlsx?))?(\.gz)?$", "", file_name.casefold()) in self.names.split()

    def refuse_repeats(self, headers: Sequence[str], file_name: str) -> None:
        keys = [header_key(header) for header in headers]
        for position in self.locate(headers).values():
            if keys.count(keys[position]) > 1:
                raise InputError(f"{file_name} has two columns called {headers[position]!r}; rename or remove one")
