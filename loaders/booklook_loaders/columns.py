"""Operations on whole columns of text that pandas lacks, or does through Python objects."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

type Ids = pd.Series | pd.Index | Sequence[str]


def as_arrow(texts: pd.Series) -> pa.Array | pa.ChunkedArray:
    return pa.array(texts.astype("str"), pa.large_string())


def text_columns(rows: pd.DataFrame) -> dict[str, pd.Series]:
    return {name: cells.astype("str") for name, cells in rows.items() if cells.dtype.kind in "OU"}


def matches(texts: pd.Series, pattern: str) -> pd.Series:
    """Where the RE2 `pattern` occurs. Unlike Python's `re`, RE2 knows Unicode classes such as `\\pL`."""
    found = pc.match_substring_regex(as_arrow(texts), pattern).fill_null(False)
    return pd.Series(found.to_numpy(zero_copy_only=False), index=texts.index)


def may_have_line_break(texts: pa.Array | pa.ChunkedArray) -> bool:
    """Searching a column's bytes as one is many times faster than searching each text, but sees dropped rows too."""
    chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [texts]
    contents = (bytes(chunk.buffers()[2] or b"") for chunk in chunks)
    return any(b"\n" in content or b"\r" in content for content in contents)


def has_line_break(texts: pd.Series) -> pd.Series:
    if not may_have_line_break(as_arrow(texts)):
        return pd.Series(False, index=texts.index)
    return texts.str.contains("\n", regex=False) | texts.str.contains("\r", regex=False)


def replace(texts: pd.Series, pattern: str, replacement: str = "") -> pd.Series:
    """Replace every match of the RE2 `pattern`."""
    replaced = pc.replace_substring_regex(as_arrow(texts), pattern, replacement)
    return pd.Series(replaced, index=texts.index, dtype="str")


def look_up(wanted: pd.Series, keys: pd.Series, values: pd.Series) -> pd.Series:
    """For each of `wanted`, the value beside its first occurrence in `keys`; missing if there is none."""
    positions = pc.index_in(as_arrow(wanted), as_arrow(keys))
    return pd.Series(as_arrow(values).take(positions), index=wanted.index, dtype="str")


def is_among(wanted: Ids, among: Ids) -> np.ndarray:
    """Arrow does this several times faster than pandas' `isin`."""
    found = pc.is_in(pa.array(wanted, pa.large_string()), pa.array(among, pa.large_string()))
    return found.to_numpy(zero_copy_only=False)


def longest(texts: pd.Series) -> int:
    """In bytes, which Arrow knows without reading the texts."""
    return pc.max(pc.binary_length(as_arrow(texts))).as_py() or 0


def map_distinct(texts: pd.Series, function: Callable[[Any], Any], dtype: str = "str") -> pd.Series:
    """Apply `function` once to each distinct text. What is missing stays so."""
    codes, distinct = texts.factorize()
    results = pd.Series([function(text) for text in distinct.tolist()], dtype=dtype)
    return pd.Series(results.array.take(codes, allow_fill=True), index=texts.index, dtype=dtype)


def mend(texts: pd.Series, pattern: str, function: Callable[[str], str | None]) -> pd.Series:
    """Apply `function` to just the texts in which `pattern` occurs, which are expected to be few."""
    affected = matches(texts, pattern)
    return patch(texts, affected, lambda few: map_distinct(few, function))


def patch(texts: pd.Series, affected: pd.Series, change: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Apply `change` to just the `affected` texts, and copy the rest at most once."""
    if not affected.any():
        return texts
    changed = pa.chunked_array(as_arrow(change(texts[affected]))).combine_chunks()
    patched = pc.replace_with_mask(as_arrow(texts), pa.array(affected.to_numpy()), changed)
    return pd.Series(patched, index=texts.index, dtype="str", name=texts.name)


def is_ascii(texts: pd.Series) -> pd.Series:
    found = pc.string_is_ascii(as_arrow(texts)).fill_null(True)
    return pd.Series(found.to_numpy(zero_copy_only=False), index=texts.index)


def missing_if_empty(texts: pd.Series) -> pd.Series:
    return texts.mask(texts == "")
