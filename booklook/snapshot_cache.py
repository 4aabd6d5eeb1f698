"""Keep a Snapshot on disk, so that a request need not read the whole graph."""

from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from booklook.archive import Arrays, DamagedArchiveError, read_archive, write_archive
from booklook.shelves import Shelves
from booklook.snapshot import Community, Snapshot
from booklook.volumes.contents import Contents
from booklook_loaders.scale import Scale

LAYOUT = 4  # raise it with any change to what is stored; the cache is then rebuilt
_SHELF_ARRAYS = ("readers", "books", "states", "ratings")
_CONTENTS_ARRAYS = ("works", "series", "first", "last", "is_box")
_CONTENTS_MATRICES = ("to_works", "to_books", "adaptations")


def write_snapshot(path: Path, snapshot: Snapshot, stamp: str) -> None:
    community = snapshot.community
    document = {"layout": LAYOUT, "stamp": stamp, "book_columns": list(snapshot.books), "names": list(snapshot.names)}
    arrays = {
        "reader_ids": community.ids,
        **_pack("friends", community.friends),
        **_pack("tags", snapshot.tags),
        **{f"books.{name}": column for name, column in snapshot.books.items()},
        **{f"names.{kind}": names for kind, names in snapshot.names.items()},
        **{f"shelves.{name}": getattr(community.shelves, name) for name in _SHELF_ARRAYS},
        **{f"contents.{name}": getattr(snapshot.contents, name) for name in _CONTENTS_ARRAYS},
    }
    for name in _CONTENTS_MATRICES:
        arrays |= _pack(f"contents.{name}", getattr(snapshot.contents, name))
    write_archive(path, document, arrays)


def read_snapshot(path: Path, stamp: str, scale: Scale) -> Snapshot | None:
    """None unless the file holds a whole Snapshot with this stamp."""
    try:
        document, arrays = read_archive(path)
    except FileNotFoundError, DamagedArchiveError:
        return None
    if (document["layout"], document["stamp"]) != (LAYOUT, stamp):
        return None
    ids = pd.Index(arrays["reader_ids"], dtype="str")
    books = pd.DataFrame({name: arrays[f"books.{name}"] for name in document["book_columns"]}, copy=False)
    shelves = Shelves((len(ids), len(books)), *(arrays[f"shelves.{name}"] for name in _SHELF_ARRAYS))
    names = {kind: pd.Index(arrays[f"names.{kind}"], dtype="str") for kind in document["names"]}
    contents = Contents(
        **{name: arrays[f"contents.{name}"] for name in _CONTENTS_ARRAYS},
        **{name: _unpack(f"contents.{name}", arrays) for name in _CONTENTS_MATRICES},
    )
    community = Community(ids, shelves, _unpack("friends", arrays))
    return Snapshot(scale, books, _unpack("tags", arrays), names, community, contents)


def _pack(name: str, ones: sp.csr_array) -> Arrays:
    return {f"{name}.starts": ones.indptr, f"{name}.columns": ones.indices, f"{name}.shape": np.array(ones.shape)}


def _unpack(name: str, arrays: Arrays) -> sp.csr_array:
    starts, columns, shape = (arrays[f"{name}.{part}"] for part in ("starts", "columns", "shape"))
    return sp.csr_array((np.ones(len(columns), np.float32), columns, starts), tuple(shape))
