"""The targets on two cores, beside what was measured."""

from collections.abc import Iterator

from timing.measuring import Row
from timing.steps import BATCH, BULK, FIRST_LIST, LOAD, PYTHON_BULK, RECOMMEND, TRAIN, Step

BOOK_CROSSING = "book-crossing"
TENFOLD = {"dense-600k": "dense-6m", "sparse-1m": "sparse-10m"}

type Rows = dict[tuple[str, str, str], Row]  # by library, interface and step
type Verdict = tuple[str, str, str, bool | None]  # the work, its target, the measure, and whether that meets it


def targets(rows: Rows) -> list[dict[str, str]]:
    verdicts = [*_tenfold(rows), _first_list(rows), _one_list(rows), *_bulk(rows), *_extremes(rows)]
    words = {True: "met", False: "MISSED", None: "-"}
    return [
        {"work": work, "target": target, "measured": measured, "verdict": words[is_met]}
        for work, target, measured, is_met in verdicts
    ]


def _find(rows: Rows, library: str, *steps: Step) -> list[Row | None]:
    return [rows.get((library, step.interface, step.name)) for step in steps]


def _gap(found: list[Row | None]) -> tuple[str, bool | None] | None:
    """Why there is no figure, if there is none. A step that did not finish is a miss."""
    if unfinished := [row for row in found if row and row.seconds is None]:
        return f"{unfinished[0].step} {unfinished[0].fault}", False
    return None if all(found) else ("not measured", None)


def _tenfold(rows: Rows) -> Iterator[Verdict]:
    for smaller, larger in TENFOLD.items():
        for step in (LOAD, TRAIN, BATCH):
            small, large = found = _find(rows, smaller, step) + _find(rows, larger, step)
            if not (outcome := _gap(found)):
                time, memory = large.seconds / small.seconds, large.booklook_gb / small.booklook_gb
                together = large.together_gb / small.together_gb
                measured = f"{time:.1f}x time, {memory:.1f}x memory ({together:.1f}x with Neo4j)"
                outcome = measured, time <= 15 and max(memory, together) <= 12
            yield f"{step.name}, {smaller} to {larger}", "15x time, 12x memory", *outcome


def _first_list(rows: Rows) -> Verdict:
    found = _find(rows, "dense-6m", LOAD, TRAIN, FIRST_LIST)
    if not (outcome := _gap(found)):
        minutes, memory = sum(row.seconds for row in found) / 60, max(row.together_gb for row in found)
        outcome = f"{minutes:.1f} minutes, {memory:.1f} GB with Neo4j", minutes < 10 and memory < 8
    return "dense-6m, from files to a first list", "10 minutes, 8 GB", *outcome


def _one_list(rows: Rows) -> Verdict:
    [row] = found = _find(rows, BOOK_CROSSING, RECOMMEND)
    outcome = _gap(found) or (f"{row.seconds:.2f} s", row.seconds < 1.5)
    return f"recommend READER, {BOOK_CROSSING}", "1.5 s (goal 0.7)", *outcome


def _bulk(rows: Rows) -> Iterator[Verdict]:
    for step in (BULK, PYTHON_BULK):
        [row] = found = _find(rows, BOOK_CROSSING, step)
        outcome = _gap(found) or (f"{row.readers_a_second:,.0f} a second", row.readers_a_second >= 500)
        yield f"bulk lists by {step.interface}, {BOOK_CROSSING}", "500 a second (goal 2,000)", *outcome


def _extremes(rows: Rows) -> Iterator[Verdict]:
    """The target is for commands. A call or a query has no start-up to hide behind, so it is only shown."""
    tried = [row for row in rows.values() if row.ratio or (row.fault and row.seconds)]
    if not tried:
        yield "the most read book and a 10,000-book reader", "10x usual", "not measured", None
    for library, interface in dict.fromkeys((row.library, row.interface) for row in tried):
        among = [row for row in tried if (row.library, row.interface) == (library, interface)]
        worst = max(among, key=lambda row: row.ratio or float("inf"))
        detail = worst.fault or f"{worst.ratio:.1f}x, {worst.extreme_seconds:.2f} s"
        target, is_met = ("10x usual", not worst.fault and worst.ratio <= 10) if interface == "CLI" else ("-", None)
        yield f"extremes by {interface}, {library}", target, f"worst of {len(among)}: {worst.step}, {detail}", is_met
