"""Pack work for a worker in another process, and open it there."""

import gc
import io
import pickle
import threading
from collections.abc import Callable
from dataclasses import fields
from typing import Any, ClassVar, Self
from weakref import WeakValueDictionary

from booklook.archive import Arrays
from booklook.features.squares import SquareCounter
from booklook.models.calibration import Calibration
from booklook.models.contract import Model
from booklook.models.settings import Settings
from booklook.progress import collected_notes
from booklook.shelves import Shelves
from booklook.snapshot import Queries, Snapshot


class Parcel:
    """A packed function. A process opens it once, however many times it arrives, and keeps it while Dask does."""

    _here: ClassVar[WeakValueDictionary[str, Parcel]] = WeakValueDictionary()

    def __init__(self, name: str, contents: bytes) -> None:
        self._name, self._contents = name, contents
        self._opening = threading.Lock()
        self._function: Callable[[Any], Any] | None = None

    @staticmethod
    def holding(contents: bytes, name: str) -> Parcel:
        return Parcel._here.setdefault(name, Parcel(name, contents))

    def kept(self) -> Self:
        return self

    def run(self, batch: bytes) -> Any:
        with collected_notes():
            with self._opening:
                if self._function is None:
                    self._function = pickle.loads(self._contents)
            return self._function(pickle.loads(batch))

    def __reduce__(self) -> tuple[Any, ...]:
        return Parcel.holding, (self._contents, self._name)

    def __del__(self) -> None:
        if self._function:
            self._function = None
            gc.collect()  # a Snapshot's caches refer back to it, and an idle worker would never free them


def packed(value: object) -> bytes:
    with io.BytesIO() as file:
        _Packer(file).dump(value)
        return file.getvalue()


class _Packer(pickle.Pickler):
    """It leaves out what a worker can derive, which is most of the bytes, and a model's link to the graph."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Snapshot | Shelves | Queries):
            return type(value), tuple(getattr(value, field.name) for field in fields(value) if field.init)
        if isinstance(value, Model):
            learnt = value.snapshot, value.parameters, value.calibration
            return _restored, (type(value), value.settings, value.counter, learnt, value.caution)
        return NotImplemented


def _restored(
    kind: type[Model[Any]],
    settings: Settings,
    counter: SquareCounter | None,
    learnt: tuple[Snapshot, Arrays, Calibration],
    caution: float | None,
) -> Model[Any]:
    model = kind(settings, counter).restore(*learnt)
    return model if caution is None else model.with_caution(caution)
