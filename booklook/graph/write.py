"""Write the difference between two versions of the graph, in transactions. Works on any server."""

from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from booklook.graph.elements import Elements
from booklook.graph.runner import Writer
from booklook.progress import progress

BATCH_ROWS = 10_000
# A load only adds and updates, except that a book's authors and series are replaced.
REPLACED = {"wrote": ["book", "author"], "in_series": ["book", "series"]}


@dataclass(frozen=True)
class Changes:
    dropped: Elements
    put: Elements

    @classmethod
    def between(cls, old: Elements, new: Elements) -> Changes:
        return cls(
            {name: _rows_not_in(old[name][ends], new[name][ends]) for name, ends in REPLACED.items()},
            {name: _rows_not_in(new[name], old[name]) for name in new},
        )

    def __len__(self) -> int:
        return sum(len(rows) for rows in [*self.dropped.values(), *self.put.values()])


def write_changes(graph: Writer, changes: Changes, spare_since: str | None) -> None:
    """Ratings made since `spare_since`, by the server's clock, are newer than the changes and stay."""
    with progress("Writing to Neo4j", len(changes)) as advance:
        for verb, tables in (("drop", changes.dropped), ("put", changes.put)):
            for name, rows in tables.items():
                for batch in pa.Table.from_pandas(rows, preserve_index=False).to_batches(BATCH_ROWS):
                    graph.write(f"store/{verb}_{name}", rows=batch.to_pylist(), spare_since=spare_since)
                    advance(len(batch))


def _rows_not_in(rows: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    if others.empty:
        return rows
    return rows[~pd.concat([others, rows], ignore_index=True).duplicated().to_numpy()[len(others) :]]
