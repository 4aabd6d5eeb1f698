"""Export one consistent state of a library."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from booklook.club.request_backup import read_requests
from booklook.graph.isolation import read_consistently
from booklook.graph.read import read_shelves, read_tables
from booklook.library import Library
from booklook.readers import require
from booklook.reading.backup import records_of
from booklook_loaders.catalogue import Catalogue, table
from booklook_loaders.export import write_export


def export_library(
    library: Library, output_directory: Path, reader: str | None = None, *, include_reading_data: bool = True
) -> None:
    """Write everything, or only the data of `reader`. No lock is held while the files are written."""
    catalogue, (records, requests) = read_state(
        library,
        reader,
        lambda: (
            records_of(library.graph, reader) if include_reading_data else {},
            read_requests(library.graph, reader),
        ),
    )
    write_export(catalogue, output_directory, records, requests)


def read_state[Extra](library: Library, reader: str | None, read_extra: Callable[[], Extra]) -> tuple[Catalogue, Extra]:
    """Return the Catalogue and the result of `read_extra` for the same state, in which no load is unfinished."""

    def read() -> tuple[Catalogue, Extra]:
        return _read_catalogue(library, reader), read_extra()

    def read_unless_loading() -> tuple[Catalogue, Extra] | None:
        return None if library.header(allow_partial=True).unfinished_loads else read()

    library.whole_header()
    if state := read_consistently(library.graph, read_unless_loading):
        return state
    with library.rebuild_lock():  # waits for the load that began during the read
        return read_consistently(library.graph, read)


def _read_catalogue(library: Library, reader: str | None) -> Catalogue:
    scale, graph = library.whole_header().scale, library.graph
    if reader is None:
        return read_tables(graph.read, scale)
    require(graph, reader)
    [found] = graph.read("club/own_data", reader=reader)
    tables = {name: table(name, pd.DataFrame(rows, dtype=object)) for name, rows in found.items()}
    return Catalogue(scale, read_shelves(graph, [reader]), **tables)
