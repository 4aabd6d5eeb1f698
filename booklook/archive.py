"""The file layout of models and of the Snapshot cache: named arrays and one JSON document in a NumPy zip."""

import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from booklook.home import replacing

Arrays = dict[str, Any]  # NumPy arrays of numbers, or pandas columns of text
_DOCUMENT, _TEXT = "document.json", ".arrow"


class DamagedArchiveError(Exception):
    pass


def write_archive(path: Path, document: dict[str, Any], arrays: Arrays) -> None:
    entries: Arrays = {_DOCUMENT: np.frombuffer(json.dumps(document).encode(), np.uint8)}
    for name, values in arrays.items():
        entries |= {name + _TEXT: _pack_text(values)} if values.dtype == "str" else {name: np.asarray(values)}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **entries)


def read_archive(path: Path) -> tuple[dict[str, Any], Arrays]:
    with path.open("rb") as file:
        try:
            arrays = _read_entries(file)
            document = json.loads(arrays.pop(_DOCUMENT).tobytes())
        except (zipfile.BadZipFile, EOFError, KeyError, ValueError, RuntimeError, OSError) as error:
            raise DamagedArchiveError(path) from error
    return document, {
        name.removesuffix(_TEXT): _unpack_text(values) if name.endswith(_TEXT) else values
        for name, values in arrays.items()
    }


def _read_entries(file: BinaryIO) -> Arrays:
    with np.lib.npyio.NpzFile(file) as entries, ThreadPoolExecutor(2) as pool:  # checksums free the interpreter
        if entries.zip and any(entry.comment for entry in entries.zip.infolist()):
            raise zipfile.BadZipFile("a damaged length has swallowed the entries after it")
        return dict(zip(entries, pool.map(entries.__getitem__, entries), strict=True))


def _pack_text(values: Any) -> np.ndarray:
    """Arrow, because NumPy would pad every text to the longest, or pickle them."""
    column = pa.table({"text": pa.array(values, pa.large_string())})
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, column.schema) as stream:
        stream.write(column)
    return np.frombuffer(sink.getvalue(), np.uint8)


def _unpack_text(packed: np.ndarray) -> Any:
    return pa.ipc.open_stream(pa.py_buffer(packed)).read_pandas()["text"]
