"""The yardstick: an outside folder with one split, one scorer and tuned peers for the public data sets."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from json import loads
from pathlib import Path
from tempfile import TemporaryDirectory

BOOK_SETS = ["goodbooks", "douban-book", "book-crossing"]
SCALES = {"filmtrust": ["--scale", "0.5-4"]}


class Judge:
    def __init__(self, folder: Path) -> None:
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(folder.resolve()))
        self.yardstick, self.peers = (importlib.import_module(name) for name in ("yardstick", "peers"))
        self.tuned = loads(self.peers.SETTINGS.read_text())

    @contextmanager
    def task(self, data_set: str, seed: int) -> Iterator[Path]:
        with TemporaryDirectory() as folder:
            self.yardstick.split(self.yardstick.DATA_SETS[data_set](), Path(folder), seed)
            yield Path(folder)

    def peer(self, data_set: str, task: Path, name: str) -> dict[str, float]:
        return self.peers.run(task, name, self.tuned[data_set][name])
