"""What an import did, for a person and for a program."""

from dataclasses import dataclass

import pandas as pd

from booklook.importing.importer import Outcome
from booklook.importing.matching import Found
from booklook.importing.members import Member
from booklook_loaders.personal.read import STARS
from booklook_loaders.report import counted
from booklook_loaders.shelves import State

SHELVES = {State.READ: "read", State.WANTS: "to-read", State.READING: "reading", State.ABANDONED: "abandoned"}
GONE_SHOWN = 10


@dataclass(frozen=True)
class Summary:
    """Of one file. What happened to the shelves is counted for its reader, who may have another file too."""

    file: str
    reader: str
    service: str
    shelves: dict[str, int]
    in_catalogue: int
    imported_before: int
    new_books: int
    last_year: int | None
    added: int
    changed: int
    outranked: int
    gone: list[str]
    pruned: bool
    notes: list[str]

    def lines(self) -> list[str]:
        rows = sum(self.shelves.values())
        shelves = ", ".join(f"{count:,} {shelf}" for shelf, count in self.shelves.items() if count)
        ending = f", which ends in {self.last_year}" if self.last_year else ""
        earlier = f" Earlier imports added the books of {self.imported_before:,}." if self.imported_before else ""
        lines = [
            f"Imported {counted(rows, 'row')} of {self.file} ({self.service}) for {self.reader}: {shelves}.",
            f"The catalogue{ending}{ending and ','} has {self.in_catalogue:,} of them ({self.in_catalogue / rows:.0%})."
            f"{earlier} New books: {self.new_books:,}.",
            f"Shelves: {self.added:,} added, {self.changed:,} changed, {len(self.gone):,} gone.",
        ]
        if self.outranked:
            lines.append(f"Kept the library's newer or stronger record of {counted(self.outranked, 'book')}.")
        if self.gone:
            fate = "and removed" if self.pruned else "but kept (--prune removes them)"
            lines += [f"Gone from the export, {fate}:", *(f"  {book}" for book in self.gone[:GONE_SHOWN])]
        if len(self.gone) > GONE_SHOWN:
            lines.append(f"  and {len(self.gone) - GONE_SHOWN:,} more, which --json lists")
        return lines + self.notes


def summarise(member: Member, outcome: Outcome, *, pruned: bool) -> Summary:
    export, shelving = member.export, outcome.shelving
    rows = outcome.rows[outcome.rows["file"] == export.name]
    shelves, found = rows["shelf"].value_counts(), rows["found"].value_counts()
    added, changed, outranked, gone = (
        records[records["reader"] == member.reader]
        for records in (shelving.added, shelving.changed, shelving.outranked, shelving.gone)
    )
    notes = export.report.lines()
    if repeats := rows["book"].duplicated().sum():
        notes.append(f"Merged further rows for one book: {repeats:,}")
    if outcome.scale and outcome.scale.top != STARS.top and rows["rating"].notna().any():
        notes.append(f"Converted ratings from {STARS.top:g} stars to the library's scale, {outcome.scale}.")
    gone_books = gone.loc[gone["via"] == export.report.format, "book"].tolist()
    return Summary(
        export.name,
        member.reader,
        export.service,
        shelves={name: int(shelves.get(state, 0)) for state, name in SHELVES.items()},
        in_catalogue=int(found.get(Found.IN_CATALOGUE, 0)),
        imported_before=int(found.get(Found.IMPORTED_BEFORE, 0)),
        new_books=rows.loc[rows["found"] == Found.NEW, "book"].nunique(),
        last_year=outcome.last_year,
        added=len(added),
        changed=len(changed),
        outranked=len(outranked),
        gone=sorted(outcome.gone_names[book] for book in gone_books),
        pruned=pruned,
        notes=notes,
    )


def report_rows(outcome: Outcome, *, name_files: bool) -> pd.DataFrame:
    """Each row's own shelf and rating, before duplicates merge."""
    rows = outcome.rows.assign(matched=outcome.rows["found"] != Found.NEW, shelf=outcome.rows["shelf"].map(SHELVES))
    return rows[["row", "title", "book", "matched", "shelf", "rating", *(["file", "reader"] if name_files else [])]]
