"""Whose export is whose."""

from dataclasses import dataclass
from pathlib import Path

from booklook.errors import BookLookError
from booklook.progress import printable
from booklook.readers import check_id
from booklook_loaders.errors import InputError
from booklook_loaders.files import files_in
from booklook_loaders.personal.read import Export, read_export

# Workbooks cannot be read, but one is surely meant as an export, and its owner should be told.
TABLE_SUFFIXES = ("", ".csv", ".tsv", ".tab", ".txt", ".gz", ".xls", ".xlsx", ".ods", ".zip")


@dataclass(frozen=True)
class Member:
    reader: str
    export: Export


def read_members(path: Path, reader: str | None, prefix: str = "") -> tuple[list[Member], list[InputError]]:
    """One reader's file or a folder of them; and what is wrong with each file of a folder that cannot be read."""
    if path.is_dir():
        if reader is not None:
            raise BookLookError("A folder's files are named after their readers. Leave out --reader, or give one file.")
        return _read_folder(path, prefix)
    export = read_export(path)
    if not reader:
        raise BookLookError("Say whose shelves these are with --reader ID.")
    check_id(prefix + reader)
    return [Member(prefix + reader, export)], []


def _read_folder(folder: Path, prefix: str) -> tuple[list[Member], list[InputError]]:
    members, faults = [], []
    for file in files_in(folder):
        if file.suffix.lower() not in TABLE_SUFFIXES:
            continue
        name = printable(Path(file.name.removesuffix(".gz")).stem.encode(errors="replace").decode()).strip()
        try:
            members.append(Member(prefix + name, read_export(file)))
        except InputError as fault:
            faults.append(fault)
    if not members:
        raise faults[0] if faults else InputError(f"{folder} holds no export; add one for each member, as ann.csv")
    return members, faults
