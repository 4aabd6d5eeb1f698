"""Time every feature through each interface that offers it, with peak memory, and hold the results to the targets.

A command is timed as a whole process, with Neo4j running. A quick step is repeated, and `seconds` is the median after
its `first` run. A step that takes a reader or a book is timed with median ones, and again (`extreme`) with a reader of
10,000 books and the most read book together. `--only` and `--skip` take groups, interfaces and the names of steps.
"""

import argparse
import json
import signal
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from long_tail import SHAPES
from scratch import ScratchLibrary
from timing.inputs import Inputs, generated
from timing.measuring import Row, measure
from timing.steps import GROUPS, Step
from timing.targets import BOOK_CROSSING, Rows, targets

from booklook.cli.printing import print_table
from booklook.home import replacing

FIGURES = {  # heading: attribute and format
    "seconds": ("seconds", ".3f"),
    "first": ("first_seconds", ".3f"),
    "extreme": ("extreme_seconds", ".3f"),
    "ratio": ("ratio", ".1f"),
    "lists/s": ("readers_a_second", ",.0f"),
    "own GB": ("booklook_gb", ".2f"),
    "Neo4j GB": ("neo4j_gb", ".2f"),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"The groups are {', '.join(GROUPS)}.")
    parser.add_argument("libraries", nargs="*", choices=[*SHAPES, BOOK_CROSSING], help="by default, all")
    parser.add_argument("--book-crossing", type=Path, metavar="FOLDER")
    parser.add_argument("--only", nargs="+", metavar="NAME", default=list(GROUPS))
    parser.add_argument("--skip", nargs="+", metavar="NAME", default=[])
    parser.add_argument("--limit", type=float, default=900, metavar="SECONDS", help="for one run of a step (900)")
    parser.add_argument("--seed", type=int, default=0, help="for the generated files, and whom to ask about")
    parser.add_argument("--output", type=Path, metavar="FILE.json", help="rows that it has stay, unless timed again")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep files and libraries here, and use them again")
    arguments = parser.parse_args()
    known = {name for group, steps in GROUPS.items() for step in steps for name in (group, step.interface, step.name)}
    if unknown := [name for name in arguments.only + arguments.skip if name not in known]:
        parser.error(f"there is no {unknown[0]!r}; choose from: {'; '.join(sorted(known))}")
    if BOOK_CROSSING in arguments.libraries and not arguments.book_crossing:
        parser.error(f"{BOOK_CROSSING} needs --book-crossing FOLDER")
    arguments.libraries = arguments.libraries or [*SHAPES, *([BOOK_CROSSING] if arguments.book_crossing else [])]
    return arguments


def chosen_steps(only: list[str], skip: list[str]) -> list[Step]:
    return [
        step
        for group, steps in GROUPS.items()
        for step in steps
        if (names := {group, step.interface, step.name}).intersection(only) and names.isdisjoint(skip)
    ]


def print_line(interface: str, step: str, cells: list[str], fault: str | None = None) -> None:
    print(f"  {interface:<7}{step:<24}", *(f"{cell:>8}" for cell in cells), fault or "", flush=True)


def print_row(row: Row) -> None:
    values = [(getattr(row, attribute), form) for attribute, form in FIGURES.values()]
    print_line(
        row.interface, row.step, ["" if value is None else f"{value:{form}}" for value, form in values], row.fault
    )


def read_rows(file: Path | None) -> Rows:
    rows = [Row(**row) for row in json.loads(file.read_text())["rows"]] if file and file.exists() else []
    return {row.key: row for row in rows}


def write_rows(rows: Rows, file: Path) -> None:
    with replacing(file) as draft:
        draft.write_text(json.dumps({"targets": targets(rows), "rows": list(map(asdict, rows.values()))}, indent=1))


def main(arguments: argparse.Namespace, keep: Path) -> None:
    rows = read_rows(arguments.output)
    for place, name in enumerate(arguments.libraries):
        if not (steps := chosen_steps(arguments.only, arguments.skip + (["apart"] if place else []))):
            continue
        print(name)
        print_line("", "", list(FIGURES))
        files = arguments.book_crossing.resolve() if name == BOOK_CROSSING else generated(name, keep, arguments.seed)
        with (
            ScratchLibrary(keep / f"{name}-{arguments.seed}" / "library") as library,
            closing(measure(name, Inputs(library, files, keep, arguments.seed), steps, arguments.limit)) as measured,
        ):
            for row in measured:
                print_row(row)
                rows[row.key] = row
                if arguments.output:
                    write_rows(rows, arguments.output)
    print()
    print_table(targets(rows))


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the servers are stopped
    parsed = parse_arguments()
    with TemporaryDirectory() as scratch:
        main(parsed, (parsed.keep or Path(scratch)).resolve())
