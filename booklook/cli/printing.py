"""Results, on stdout. Users' text is never read as markup or as a terminal's command."""

import json
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from booklook.progress import CONTROL_CHARACTERS, printable

if TYPE_CHECKING:
    import pandas as pd

Row = Mapping[str, Any]
Rows = Sequence[Row]
LONGEST_BYLINE = 70  # an anthology can have dozens of authors
ID_COLUMNS = ("reader", "book")
UNWRAPPED = 10_000  # the width of a pipe or a file, where a row should stay on one line


def say(line: str = "") -> None:
    print(printable(line))


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_table(rows: Rows) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [
        Column(
            Text(printable(name.replace("_", " "))),
            justify="right" if any(isinstance(row[name], int | float) for row in rows) else "left",
            overflow="fold",
        )
        for name in rows[0]
    ]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row.values()))
    Console(width=None if sys.stdout.isatty() else UNWRAPPED).print(table)


def print_list(books: pd.DataFrame, as_json: bool) -> None:
    """A reader's recommendations."""
    _print_books(books, as_json, _say_recommendation)


def print_picks(books: pd.DataFrame, as_json: bool) -> None:
    """A group's recommendations."""
    _print_books(books, as_json, _say_pick)


def _print_books(books: pd.DataFrame, as_json: bool, say_book: Callable[[Row], None]) -> None:
    if as_json:
        print_json(records(books))
        return
    if books.empty:
        say("There is no book left to offer.")
    for row in records(books):
        say_book(row)


def _say_recommendation(row: Row) -> None:
    mark = ", a likely disappointment" if row.get("disappointment") else ""
    say(f"{_heading(row)}  [{chance(row['love'])} chance of love{mark}, id {row['book']}]")
    say(f"    {row['reason']}")
    if row["warning"]:
        say(f"    Warning: {row['warning']}")


def _say_pick(row: Row) -> None:
    say(f"{_heading(row)}  [score {row['score']:.2f}, id {row['book']}]")
    say(
        f"    Of {row['members']} members: {row['expected_loves']:.1f} expected to love it, "
        f"{row['likely_dislikes']} likely not to, {row['read']} read it already."
    )


def chance(love: float) -> str:
    """Never 0% or 100%: no model is that sure."""
    return f"{min(max(love, 0.01), 0.99):.0%}"


def write_rows(rows: pd.DataFrame, output: Path | None, as_json: bool) -> None:
    """CSV goes to `output`, or else to stdout unless JSON is wanted there."""
    from booklook_loaders.output import atomically, stream_csv

    if output and output != Path("/dev/stdout"):
        with atomically(output) as file:
            stream_csv(_without_controls(rows) if file.isatty() else rows, file)
    elif not as_json:
        sys.stdout.flush()
        # A pipe often ends at a terminal too, but a program at its end needs the ids as they are.
        stream_csv(_without_controls(rows, spare=() if sys.stdout.isatty() else ID_COLUMNS), sys.stdout.buffer)
    if as_json:
        print_json(records(rows))


def _without_controls(rows: pd.DataFrame, spare: Sequence[str] = ()) -> pd.DataFrame:
    from booklook_loaders.columns import replace, text_columns

    texts = {name: cells for name, cells in text_columns(rows).items() if name not in spare}
    return rows.assign(**{name: replace(cells, CONTROL_CHARACTERS.pattern, " ") for name, cells in texts.items()})


def records(rows: pd.DataFrame) -> Rows:
    """Plain Python values, with None for what is missing."""
    return json.loads(rows.to_json(orient="records"))


def _heading(row: Row) -> str:
    byline = textwrap.shorten(row["author"] or "", LONGEST_BYLINE, placeholder=" ...")
    name = " by ".join(filter(None, [row["title"] or f"book {row['book']}", byline]))
    return f"{row['rank']:>2}. {name}"


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else printable(str(value))
