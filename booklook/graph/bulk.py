"""Build a whole new store with Neo4j's offline importer, which is several times faster than transactions."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from booklook.graph.elements import Elements
from booklook.graph.server import LocalServer
from booklook.ids import positions
from booklook.progress import progress
from booklook_loaders.columns import may_have_line_break

ARRAY_DELIMITER = "\x1f"  # a path may hold the default, a semicolon
LEAST_BUFFER = 128 * 1024  # characters
COLUMN_TYPES = {"Int64": "long", "int64": "long", "float64": "double", "boolean": "boolean", "str": "string"}
SPECIAL_HEADERS = {
    "at": "at:datetime",
    "scale": "scale:double[]",
    "unfinished_loads": "unfinished_loads:string[]",
    "type": ":TYPE",
}

# table: the relationship's type, then the column and label at its start and at its end
RELATIONSHIPS = {
    "editions": ("EDITION_OF", ("id", "Edition"), ("book", "Book")),
    "wrote": ("WROTE", ("author", "Author"), ("book", "Book")),
    "in_series": ("IN_SERIES", ("book", "Book"), ("series", "Series")),
    "tagged": ("TAGGED", ("book", "Book"), ("tag", "Tag")),
    "friends": ("FRIEND_OF", ("reader", "Reader"), ("friend", "Reader")),
    "shelves": (None, ("reader", "Reader"), ("book", "Book")),
}


def import_store(server: LocalServer, tables: Elements, header: dict[str, Any]) -> None:
    """Replace the server's database, which must be empty."""
    with server.importing() as folder, progress("Importing into Neo4j"):
        files = _write_files(folder, tables, header)
        server.admin(
            *("database", "import", "full", "neo4j", "--overwrite-destination", "--id-type=actual"),
            *_parsing_options([*tables.values(), _header_row(header)]),
            *("--bad-tolerance=0", f"--report-file={folder.name}/report", *files),
        )


def _parsing_options(tables: list[pd.DataFrame]) -> list[str]:
    """Line breaks in fields and a large buffer each slow the importer, so ask for them only if the text needs them."""
    texts = [pa.array(values).drop_null() for rows in tables for _, values in rows.items() if values.dtype == "str"]
    has_line_breaks = any(map(may_have_line_break, texts))
    longest_row = sum(pc.max(pc.binary_length(values)).as_py() or 0 for values in texts)
    return [
        f"--multiline-fields={str(has_line_breaks).lower()}",
        f"--read-buffer-size={LEAST_BUFFER + 2 * longest_row}",  # quotes are doubled
        f"--array-delimiter=U+{ord(ARRAY_DELIMITER):04X}",
    ]


def _header_row(header: dict[str, Any]) -> pd.DataFrame:
    arrays = {name: ARRAY_DELIMITER.join(map(str, value)) for name, value in header.items() if isinstance(value, list)}
    return pd.DataFrame([header | arrays])


def _write_files(folder: Path, tables: Elements, header: dict[str, Any]) -> list[str]:
    """Write a file to each label and each table of relationships, and give the importer's arguments for them."""
    nodes = {
        "Library": _header_row(header),
        "Reader": tables["readers"],
        "Book": tables["books"],
        "Edition": tables["editions"][["id", "isbn"]],
        "Author": pd.DataFrame({"name": tables["wrote"]["author"].unique()}),
        "Series": pd.DataFrame({"name": tables["in_series"]["series"].unique()}),
        "Tag": pd.DataFrame({"name": tables["tagged"]["tag"].unique()}),
    }
    # Numbering the nodes here spares the importer its slowest step, matching ids.
    first_numbers, count = {}, 0
    arguments = []
    for label, rows in nodes.items():
        first_numbers[label], count = count, count + len(rows)
        numbers = {":ID": pd.RangeIndex(first_numbers[label], count).to_numpy()}
        arguments.append(f"--nodes={label}={_write_csv(folder, label, numbers, rows)}")

    for name, (kind, *ends) in RELATIONSHIPS.items():
        rows = tables[name]
        numbers = {
            heading: positions(rows[column], nodes[label].iloc[:, 0]) + first_numbers[label]
            for heading, (column, label) in zip((":START_ID", ":END_ID"), ends, strict=True)
        }
        properties = rows.drop(columns=[*(column for column, _ in ends), "isbn"], errors="ignore")
        if name == "shelves":  # counting squares goes through a book's lovers or haters, so store those side by side
            order = np.argsort(2 * numbers[":END_ID"] + (rows["type"] == "LOVES").to_numpy(), kind="stable")
            numbers, properties = {heading: ids[order] for heading, ids in numbers.items()}, properties.iloc[order]
        file = _write_csv(folder, name, numbers, properties)
        arguments.append(f"--relationships={kind}={file}" if kind else f"--relationships={file}")
    return arguments


def _write_csv(folder: Path, name: str, numbers: dict[str, Any], properties: pd.DataFrame) -> str:
    columns = {
        SPECIAL_HEADERS.get(column) or f"{column}:{COLUMN_TYPES[str(values.dtype)]}": pa.array(values)
        for column, values in properties.dropna(axis="columns", how="all").items()
    }
    pyarrow.csv.write_csv(pa.table(numbers | columns), folder / f"{name}.csv")
    # Relative, because the importer reads a path as a pattern and splits it at commas.
    return f"{folder.name}/{name}.csv"
