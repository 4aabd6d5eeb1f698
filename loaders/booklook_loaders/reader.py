"""From a recognised file to a Sheet: its known columns, without the rows that hold no data."""

import pandas as pd
import pyarrow as pa

from booklook_loaders import delimited, files, json_lines, limits, parquet
from booklook_loaders.columns import has_line_break, longest, matches, missing_if_empty
from booklook_loaders.errors import InputError
from booklook_loaders.preview import Match
from booklook_loaders.report import Report, counted
from booklook_loaders.sheet import Sheet

TOTAL, FENCE = r"(?i)^(grand )?totals?:?$", "```"
ID_COLUMNS = ("reader", "book", "friend")
PROSE_COLUMNS = ("review", "description")


def read_sheet(match: Match, report: Report, limit: limits.Limit = limits.LOAD, *, verbatim: bool = False) -> Sheet:
    """Read the layout's columns. A `verbatim` file is one of our own: UTF-8, with nothing to be tidied."""
    files.check_size(match.path, limit, is_read_whole=match.kind != "json")
    sheet = _read_json(match, report, limit) if match.kind == "json" else _read_table(match, report, limit, verbatim)
    if not verbatim:
        _cut_long_cells(sheet)
    return sheet


def _read_table(match: Match, report: Report, limit: limits.Limit, verbatim: bool) -> Sheet:
    name = match.path.name
    headers, cells = _read_cells(match, report, limit, verbatim)
    positions = _locate(match, headers)
    rows = cells.rows if verbatim else cells.rows.apply(lambda column: column.str.strip())
    rows = pd.DataFrame({position: missing_if_empty(column) for position, column in rows.items()}).dropna(how="all")

    if not verbatim and len(rows) and _is_footer(rows.iloc[-1]):
        report.unused.append(f"the footer on line {rows.index[-1]} of {name}")
        rows = rows.iloc[:-1]
    if not verbatim:
        _note_ignored(match, headers, report)

    report.files[name] = len(rows)
    sheet = Sheet(name, pd.DataFrame({column: rows[position] for column, position in positions.items()}), report)
    sheet.reject(pd.Series(True, index=cells.overlong), "more cells than columns; quote text that holds the separator")
    if not verbatim:
        _refuse_broken_ids(sheet)
    return sheet


def _read_json(match: Match, report: Report, limit: limits.Limit) -> Sheet:
    types = json_lines.read_fields(match.path)
    headers = list(types)
    seen = {column: headers[position] for column, position in _locate(match, headers).items()}
    _note_ignored(match, headers, report)
    # A field that the first lines lack, as when they have no text, may still come further down.
    fields = {column: known.split()[0] for column, known in match.layout.columns.items()} | seen
    schema = pa.schema({field: types.get(field, pa.string()) for field in fields.values()})
    cells, faults = json_lines.read_columns(match.path, schema, limit)
    found = {column: cells[field] for column, field in fields.items() if column in seen or cells[field].notna().any()}

    report.files[match.path.name] = len(cells)
    sheet = Sheet(match.path.name, pd.DataFrame(found), report)
    for reason, lines in faults.items():
        sheet.reject(pd.Series(True, index=lines), reason)
    for column in sheet.rows.columns.intersection(ID_COLUMNS):
        sheet.reject(has_line_break(sheet[column]), f"the {column} has a line break")
    return sheet


def _note_ignored(match: Match, headers: list[str], report: Report) -> None:
    if not (match.layout.mark or match.layout.row):  # the further columns of a published format are no surprise
        used = match.layout.locate(headers).values()
        ignored = (header.strip() for position, header in enumerate(headers) if position not in used)
        report.unused.extend(f"column {header!r} of {match.path.name}" for header in ignored if header)


def _cut_long_cells(sheet: Sheet) -> None:
    for column, cells in sheet.rows.items():
        most = limits.LONGEST_PROSE if column in PROSE_COLUMNS else limits.LONGEST_CELL
        if longest(cells) > most:
            sheet.note_cleared(cells.str.len() > most, f"all but the first {most:,} characters of the {column}")
            sheet.rows[column] = cells.str[:most]


def _read_cells(match: Match, report: Report, limit: limits.Limit, verbatim: bool) -> tuple[list[str], delimited.Cells]:
    """The headers, if there are any, and the rows below them."""
    if match.kind == "parquet":
        headers = parquet.read_headers(match.path)
        rows = parquet.read_columns(match.path, set(match.layout.locate(headers).values()), limit)
        return headers, delimited.Cells(rows, overlong=pd.Index([]))

    name, data = match.path.name, files.read_bytes(match.path)
    encoding = "utf-8-sig" if verbatim else files.find_encoding(data, name)
    if not encoding.lower().startswith(("utf", "ascii")):
        report.assumed.append(f"that {name} is in {encoding}")
    if match.preamble:
        report.unused.append(f"{counted(match.preamble, 'line')} above the table in {name}")
    cells = delimited.parse(files.to_utf8(data, encoding, name), match)
    if match.layout.row:
        return [], cells
    return cells.rows.iloc[0].tolist(), delimited.Cells(cells.rows.iloc[1:], cells.overlong)


def _locate(match: Match, headers: list[str]) -> dict[str, int]:
    if match.layout.row:
        return {column: position for position, column in enumerate(match.layout.columns)}
    if lacking := match.layout.lacks(headers):
        raise InputError(f"{match.path.name} has no {lacking[0]} column; check its header and its separators")
    match.layout.refuse_repeats(headers, match.path.name)
    return match.layout.locate(headers)


def _is_footer(row: pd.Series) -> bool:
    """Whether this is a spreadsheet's row of totals, or the fence that closes pasted text."""
    return row.iloc[0] == FENCE or bool(matches(row.iloc[:1], TOTAL).all() and row.isna().any())


def _refuse_broken_ids(sheet: Sheet) -> None:
    """Two stray quotes make sound CSV of the rows between them, but no id has a line break."""
    for column in sheet.rows.columns.intersection(ID_COLUMNS):
        if (broken := has_line_break(sheet[column])).any():
            raise InputError(f"{sheet.name} line {broken.idxmax()} has a {column} that spans lines; check its quotes")
