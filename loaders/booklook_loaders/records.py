"""The files of an export that are not tables: JSON lines, present only when there is something to put in them."""

import json
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from booklook_loaders.errors import InputError
from booklook_loaders.files import check_size, opened
from booklook_loaders.limits import LOAD
from booklook_loaders.output import atomically

if TYPE_CHECKING:
    from pydantic import BaseModel

FEEDS, KEPT = RECORD_FILES = "feeds.jsonl", "reading.jsonl"

Records = Mapping[str, Iterable[dict[str, Any]]]  # by file


def write_records(records: Iterable[dict[str, Any]], path: Path) -> None:
    lines = (f"{json.dumps(record, ensure_ascii=False, sort_keys=True)}\n".encode() for record in records)
    if first := next(lines, None):
        with atomically(path) as file:
            file.writelines(chain([first], lines))


def read_records[Shape: BaseModel](folder: Path, name: str, shape: type[Shape]) -> list[Shape]:
    if not (folder / name).is_file():
        return []
    check_size(folder / name, LOAD)
    with opened(folder / name) as file:
        return [_parsed(line, shape, f"{name} line {number}") for number, line in enumerate(file, 1) if line.strip()]


def _parsed[Shape: BaseModel](line: bytes, shape: type[Shape], where: str) -> Shape:
    try:
        return shape.model_validate_json(line.decode("utf-8-sig"))
    except ValueError:
        raise InputError(f"{where} has changed form since it was exported; export again, or remove the file") from None
