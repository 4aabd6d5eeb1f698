"""Time some steps on one library."""

import shutil
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from timing.inputs import Inputs
from timing.interfaces import INTERFACES, Interface, Run
from timing.steps import LOAD, START, TRAIN, Step

TOO_SLOW_TO_REPEAT = 10  # seconds
MOST_RUNS = 10


@dataclass
class Row:
    library: str
    interface: str
    step: str
    seconds: float | None = None  # the median of the runs after the first, if there were any
    first_seconds: float | None = None
    extreme_seconds: float | None = None
    readers_a_second: float | None = None
    booklook_gb: float | None = None  # the peaks are those of the usual and extreme runs together
    neo4j_gb: float | None = None
    together_gb: float | None = None
    fault: str | None = None

    @property
    def key(self) -> tuple[str, str, str]:
        return self.library, self.interface, self.step

    @property
    def ratio(self) -> float | None:
        return self.extreme_seconds and self.extreme_seconds / self.seconds


def measure(name: str, inputs: Inputs, steps: list[Step], limit: float) -> Iterator[Row]:
    """The library is loaded and trained first, unless it was kept. Without those, nothing else can be timed."""
    library, first = inputs.library, []
    if LOAD in steps or not library.snapshot_file.exists():
        library.own_server().stop()
        shutil.rmtree(library.home, ignore_errors=True)
        first.append(LOAD)
    rest = [step for step in steps if step not in (LOAD, TRAIN)]
    if TRAIN in steps or (rest and not library.model_file("hybrid").exists()):
        first.append(TRAIN)
    library.home.parent.mkdir(parents=True, exist_ok=True)
    interface = None
    try:
        for step in [*first, *rest]:
            if not isinstance(interface, INTERFACES[step.interface]):
                if interface:  # or its memory would crowd the next
                    interface.close()
                interface = INTERFACES[step.interface](library, limit)
            yield (row := _measure_step(Row(name, step.interface, step.name), step, interface, inputs, limit))
            if row.fault and step in first:
                return
    finally:
        if interface:
            interface.close()


def _measure_step(row: Row, step: Step, interface: Interface, inputs: Inputs, limit: float) -> Row:
    runs: list[Run] = []
    try:
        if step not in (LOAD, START):
            inputs.library.own_server().start()
        row.first_seconds, row.seconds = _repeat(step, interface, inputs, runs)
        if step.readers:
            row.readers_a_second = (getattr(inputs, step.readers).read_text().count("\n") - 1) / row.seconds
        if step.has_extreme:
            inputs.extreme = True
            _, row.extreme_seconds = _repeat(step, interface, inputs, runs)
    except Exception as error:
        fault = f"over {limit:g} s" if isinstance(error, TimeoutError) else " ".join(f"failed: {error}".split())[:200]
        row.fault = f"extreme {fault}" if inputs.extreme else fault
        interface.close()
    finally:
        inputs.extreme = False
        inputs.library.disconnect()  # the server may come back on another port
    if runs:
        peaks = [(memory.booklook, memory.neo4j, memory.together) for _, memory in runs]
        row.booklook_gb, row.neo4j_gb, row.together_gb = map(max, zip(*peaks, strict=True))
    return row


def _repeat(step: Step, interface: Interface, inputs: Inputs, runs: list[Run]) -> tuple[float, float]:
    """The first run's seconds and the warm ones' median. Each run is added to `runs`."""

    def run() -> float:
        if step.before:
            step.before(inputs)
        try:
            runs.append(interface.run(step.action, inputs))
        finally:
            if step.after:
                step.after(inputs)
        return runs[-1][0]

    first, warm = run(), []
    while first < TOO_SLOW_TO_REPEAT and sum(warm) < step.repeat_for and len(warm) < MOST_RUNS:
        warm.append(run())
    return first, statistics.median(warm or [first])
