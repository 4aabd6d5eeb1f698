"""Read one reader's export, whichever service it comes from."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from booklook_loaders.columns import has_line_break, map_distinct
from booklook_loaders.errors import InputError
from booklook_loaders.generic import read_years
from booklook_loaders.limits import LONGEST_NAME, PERSONAL_EXPORT
from booklook_loaders.names import in_reading_order
from booklook_loaders.personal import cells
from booklook_loaders.personal.services import recognise
from booklook_loaders.preview import Preview
from booklook_loaders.ratings import states_of
from booklook_loaders.reader import read_sheet
from booklook_loaders.report import Report
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet

STARS = Scale(1.0, 5.0)  # of every service, though some allow a fraction of one star


@dataclass(frozen=True)
class Export:
    """`rows` has `row`, `title`, `authors`, `year`, `goodreads`, `isbns`, `shelf`, `state`, `rating`, `at`, `review`.

    `row` counts records from 1. `shelf` is where the reader put the book, and `state` takes in their rating too.
    """

    name: str
    service: str
    rows: pd.DataFrame
    report: Report


def read_export(path: Path) -> Export:
    """Raises InputError if the file cannot be understood."""
    service, match = recognise(Preview.of(path))
    report = Report(service.name.lower())
    sheet = read_sheet(match, report, PERSONAL_EXPORT)
    if not report.files[sheet.name]:
        raise InputError(f"{sheet.name} has a header but no rows; export or copy it again")
    if match.layout.row:
        report.assumed.append(f"that {sheet.name}, which has no header, has {service.name}'s columns in their order")
    lines = sheet.rows.index.union([line for fault in report.rejected for line in fault.lines]).sort_values()

    _reject_unusable(sheet)
    shelves = service.shelves(sheet)
    report.refuse_if_mostly_rejected("check its columns, or export again")

    def names(cell: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(in_reading_order, service.split_authors(cell)))) if cell else ()

    ratings = sheet.numbers("rating").replace(0, None).astype("float64")
    rows = pd.DataFrame(
        {
            "row": lines.get_indexer(sheet.rows.index) + 1,
            "title": cells.prose(sheet, "title"),
            "authors": map_distinct(cells.prose(sheet, "author").fillna(""), names, "object"),
            "year": read_years(sheet),
            "goodreads": cells.goodreads_ids(sheet),
            "isbns": cells.isbns(sheet),
            "shelf": shelves,
            "state": states_of(ratings, shelves, STARS),
            "rating": ratings,
            "at": cells.dates(sheet),
            "review": cells.reviews(sheet),
        }
    )
    return Export(sheet.name, service.name, rows.reset_index(drop=True), report)


def _reject_unusable(sheet: Sheet) -> None:
    # Two stray quotes make sound CSV of the rows between them.
    if (
        broken := has_line_break(sheet["title"]) & (sheet["title"].str.count(r"[,;\t]") > len(sheet.rows.columns))
    ).any():
        raise InputError(f"{sheet.name} line {broken.idxmax()} has other rows inside its title; check its quotes")
    sheet.require("title")
    for column in ("title", "author"):
        sheet.reject(sheet[column].str.len() > LONGEST_NAME, f"the {column} has over {LONGEST_NAME} characters")
    ratings = sheet.numbers("rating")
    sheet.reject(ratings.notna() & ~ratings.between(0, STARS.top), f"the rating is not 0 to {STARS.top:g} stars")
