"""Fuzz the parsers with atheris: `python -m fuzz FOLDER [TARGET...] [--seconds N]`.

FOLDER keeps the corpus, and an input for each distinct fault. A fault is any outcome but a result or a refusal.
"""

import argparse
import os
import random
import re
import signal
import sys
import time
import traceback
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["booklook", "booklook_loaders"], enable_loader_override=False):
    from fuzz.targets import REFUSALS, TARGETS

HANG_SECONDS = 3  # of CPU, for one input
LONGEST_INPUT = 30_000
WORD = re.compile(rb'[^\x00-\x1f,;"<>{}\[\]]+')
NUMBERS = "0 -1 1e999 -inf nan null true 0.5 1e-400 9223372036854775808 4294967296 ٣ ² ½"
MARKS = r"""' " "" \ \ud800 , ; | ( ) [ ] {} [] [[1]] {"a":1} # #1-999 ? é? ß İ & &#0; &#x110000; <a <![ :: http://["""
DATES = "0000-01-01 9999-12-31T23:59-23:59 0001-01-01T00:00+05:00 13/13/13 1.2.2024 -2024-01-01"
AWKWARD = [
    *f"{NUMBERS} {MARKS} {DATES} =1 Total".split(),
    *" \0\t\r\n\ufeff\U0001f600",
    *["", "Jan 2024 99:99", "1 Jan 2024 10:00 EST", "Jan 99999999999999999999 2024"],
]


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    """A table takes milliseconds to parse, too long to wait for random bytes to spell an awkward cell."""
    chance = random.Random(seed)
    if chance.random() < 0.3:
        return atheris.Mutate(data, longest)
    for _ in range(chance.randint(1, 4)):
        if words := list(WORD.finditer(data)):
            word, awkward = chance.choice(words), chance.choice(AWKWARD).encode()
            run = awkward * 2000 + b"x"  # which finds the patterns that backtrack
            new = chance.choices([awkward, word[0] + awkward, awkward + word[0], word[0] + run], [12, 3, 3, 1])[0]
            data = data[: word.start()] + new + data[word.end() :]
    return data[:longest]


class Session:
    """It goes on past a fault, since starting again takes seconds."""

    def __init__(self, name: str, folder: Path, seconds: float) -> None:
        self.name, self.folder, self.end = name, folder, time.process_time() + seconds
        self.runs, self.faults = 0, set[str]()

    def run(self, data: bytes) -> None:
        with TemporaryDirectory() as scratch:
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
            try:
                TARGETS[self.name].parse(data, Path(scratch))
            except REFUSALS:
                pass
            except Exception as error:
                self._keep(data, error)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        self.runs += 1
        if time.process_time() > self.end:
            print(f"{self.name}: {self.runs:,} executions, {len(self.faults)} faults", flush=True)
            os._exit(bool(self.faults))  # libFuzzer would take SystemExit for a crash

    def _keep(self, data: bytes, error: Exception) -> None:
        *_, place = (frame for frame in traceback.extract_tb(error.__traceback__) if _is_ours(frame.filename))
        fault = f"{self.name}-{Path(place.filename).stem}-{place.lineno}-{type(error).__name__}"
        if fault not in self.faults:
            self.faults.add(fault)
            (self.folder / fault).write_bytes(data)
            print(f"{self.folder / fault}: {error!r:.200}", flush=True)


def _is_ours(file: str) -> bool:
    return "booklook" in file or file.endswith("targets.py")


def _hang(*_: object) -> None:
    raise RuntimeError(f"over {HANG_SECONDS} seconds")


def fuzz(name: str, folder: Path, seconds: float) -> None:
    (corpus := folder / name).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    signal.signal(signal.SIGVTALRM, _hang)
    flags = [f"-max_len={LONGEST_INPUT}", "-mutate_depth=2", "-verbosity=0", f"-artifact_prefix={folder}/"]
    atheris.Setup([sys.argv[0], *flags, str(corpus)], Session(name, folder, seconds).run, custom_mutator=mutate)
    atheris.Fuzz()


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("targets", nargs="*", choices=TARGETS, help="by default, all")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU, for each target")
    options, has_failed = parser.parse_args(), False
    for name in options.targets or TARGETS:
        # libFuzzer runs once in a process.
        process = get_context("fork").Process(target=fuzz, args=(name, options.folder, options.seconds))
        process.start()
        process.join()
        has_failed |= process.exitcode != 0
    return has_failed


sys.exit(main())
