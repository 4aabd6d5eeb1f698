"""What a load read, assumed, merged and rejected."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from booklook_loaders.errors import InputError

LINES_SHOWN = 5


@dataclass(frozen=True)
class Fault:
    """The rows of one file that have the same thing wrong with them."""

    file: str
    reason: str
    lines: list[int]

    def summary(self, noun: str) -> str:
        shown = ", ".join(map(str, self.lines[:LINES_SHOWN])) + (", ..." if len(self.lines) > LINES_SHOWN else "")
        where = "line" if len(self.lines) == 1 else "lines"
        return f"{counted(len(self.lines), noun)} of {self.file}: {self.reason} ({where} {shown})"


@dataclass
class Report:
    format: str = ""
    files: dict[str, int] = field(default_factory=dict)  # the rows read from each
    loaded: dict[str, int] = field(default_factory=dict)  # the rows in each table of the Catalogue
    assumed: list[str] = field(default_factory=list)
    scale_is_guessed: bool = False
    merged: dict[str, int] = field(default_factory=dict)
    cleared: list[Fault] = field(default_factory=list)  # values made unknown, in rows that were kept
    rejected: list[Fault] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)

    def note_merged(self, what: str, count: int) -> None:
        if count:
            self.merged[what] = self.merged.get(what, 0) + int(count)

    def refuse_if_mostly_rejected(self, advice: str) -> None:
        for name, rows in self.files.items():
            faults = [fault for fault in self.rejected if fault.file == name]
            if (rejected := sum(len(fault.lines) for fault in faults)) > rows / 2:
                commonest = max(faults, key=lambda fault: len(fault.lines))
                raise InputError(
                    f"{name} was not understood: {rejected:,} of its {rows:,} rows are unusable "
                    f"(line {commonest.lines[0]}: {commonest.reason}); {advice}"
                )

    def lines(self) -> list[str]:
        """A short summary for a person, without the counts in `loaded`."""
        return [
            *(f"Assumed {assumption}" for assumption in self.assumed),
            *(f"Merged {what}: {count:,}" for what, count in self.merged.items()),
            *(f"Left unknown {fault.summary('value')}" for fault in self.cleared),
            *(f"Rejected {fault.summary('row')}" for fault in self.rejected),
            *([f"Not used: {', '.join(self.unused)}"] if self.unused else []),
        ]

    def as_dict(self) -> dict[str, Any]:
        """Everything, ready for JSON, with one entry for each cleared value and each rejected row."""
        return vars(self) | {"cleared": _by_row(self.cleared), "rejected": _by_row(self.rejected)}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _by_row(faults: Iterable[Fault]) -> list[dict[str, Any]]:
    rows = sorted((fault.file, line, fault.reason) for fault in faults for line in fault.lines)
    return [{"file": file, "line": line, "reason": reason} for file, line, reason in rows]
