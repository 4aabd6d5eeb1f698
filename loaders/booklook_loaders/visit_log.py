"""A log of page visits with totals for each, in the layout of the Yow news study."""

from pathlib import Path

import numpy as np
import pandas as pd

from booklook_loaders import limits
from booklook_loaders.columns import matches
from booklook_loaders.dates import read_dates
from booklook_loaders.layout import Layout
from booklook_loaders.preview import Preview
from booklook_loaders.reader import read_sheet
from booklook_loaders.report import Report
from booklook_loaders.sheet import Sheet

NO_ANSWER, LEAST_INTEREST = -1, 4
# The study's questions on relevance, novelty, authority, readability and topic are left out, and so never read.
TOTALS = {
    "TimeOnPage": "dwell_ms",
    "TimeOnMouse": "mouse_ms",
    "ClickOnWindow": "clicks",
    "EventOnScroll": "scrolls",
    "NumOfDownArrow": "arrows_down",
    "NumOfPageDown": "pages_down",
    "NumOfUpArrow": "arrows_up",
    "NumOfPageUp": "pages_up",
}
LAYOUT = Layout(
    "visits",
    {"reader": "user_id reader", "user_like": "user_like", "at": "serverTimeVisit TimeVisit at"}
    | {header: header for header in TOTALS},
    needs="reader user_like TimeOnPage",
    mark="user_like",
)


def read_visit_log(path: Path) -> tuple[pd.DataFrame, Report]:
    """The answered visits, oldest first, with `reader`, `liked` and the `TOTALS`. A total that is not given is 0."""
    preview, report = Preview.of(path), Report("visits")
    if not (match := preview.match([LAYOUT])):
        raise preview.mismatch(LAYOUT)
    sheet = read_sheet(match, report, limits.VISIT_LOG)
    sheet.require("reader")
    likes = sheet.numbers("user_like").fillna(NO_ANSWER)
    sheet.reject(~likes.isin([NO_ANSWER, 1, 2, 3, 4, 5]), "user_like is not 1 to 5, or -1 for no answer")
    for header in TOTALS:
        _reject_bad_totals(sheet, header)
    report.refuse_if_mostly_rejected("check its columns")
    likes = likes[sheet.rows.index]
    visits = pd.DataFrame(
        {"reader": sheet["reader"], "liked": likes >= LEAST_INTEREST, "at": read_dates(sheet, "at")}
        | {name: sheet.numbers(header).fillna(0) for header, name in TOTALS.items()}
    )
    return visits[likes != NO_ANSWER].sort_values("at", kind="stable", ignore_index=True).drop(columns="at"), report


def _reject_bad_totals(sheet: Sheet, header: str) -> None:
    """6,109 and 6.000 may be fractions, or six seconds with a mark between the thousands, so both are refused."""
    totals = sheet.numbers(header).fillna(0)
    is_sound = np.isfinite(totals) & (totals >= 0) & (totals == totals.round())
    is_sound &= ~matches(sheet[header], r"^[1-9]\d{0,2}[.,]000$")
    sheet.reject(~is_sound, f"{header} is not a plain whole number, such as 6109")
