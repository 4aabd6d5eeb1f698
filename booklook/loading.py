"""Put a Catalogue into a library, and take one out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from heapq import nsmallest
from typing import Any

from booklook.club.request_backup import restore_requests
from booklook.exporting import read_state
from booklook.graph.bulk import import_store
from booklook.graph.elements import Elements, check_keys, elements
from booklook.graph.header import Header, create_header, new_header, read_header, set_scale
from booklook.graph.read import read_catalogue
from booklook.graph.write import Changes, write_changes
from booklook.library import DEFAULT_SCALE, Library
from booklook.merge import check_guessed_scale, check_sources, merge
from booklook.progress import note
from booklook.reading.backup import EMPTY_BACKUP, Backup, restore
from booklook.snapshot import Snapshot
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.export import FriendRequest
from booklook_loaders.report import counted

BULK_IMPORT_ROWS = 100_000  # below this, transactions take less time than restarting the server
READERS_NAMED = 10


def load(
    library: Library,
    incoming: Catalogue,
    origin: str,
    *,
    same_ids: bool = False,
    scale_is_guessed: bool = False,
    backup: Backup = EMPTY_BACKUP,
    requests: Sequence[FriendRequest] = (),
) -> bool:
    """Add `incoming`, with an export's `backup` and `requests`, to the library, and say whether that changed it.

    `origin` names the load, usually by its path. Until a load of that name ends, the library counts as partial.
    """
    tables = elements(incoming)
    check_keys(tables)
    with library.rebuild_lock():
        is_new = library.server is not None and library.server.is_new()
        if header := None if is_new else read_header(library.graph):
            if scale_is_guessed:
                check_guessed_scale(header.scale, incoming)
            return _load_over(library, header, incoming, origin, same_ids, backup, requests)
        with _finishing(library, incoming, origin):
            _load_first(library, tables, new_header(origin, incoming.scale))
            restore_requests(library.graph, requests, set(), set(incoming.readers["reader"].tolist()))
            restore(library.graph, backup, set())
        return True


def _load_first(library: Library, tables: Elements, header: dict[str, Any]) -> None:
    if library.server and sum(map(len, tables.values())) >= BULK_IMPORT_ROWS:
        library.disconnect()
        import_store(library.server, tables, header)
        library.graph.create_schema()
    else:
        library.graph.create_schema()
        create_header(library.graph, header)
        write_changes(library.graph, Changes(dropped={}, put=tables), spare_since=None)


def _load_over(
    library: Library,
    header: Header,
    incoming: Catalogue,
    origin: str,
    same_ids: bool,
    backup: Backup,
    requests: Sequence[FriendRequest],
) -> bool:
    graph = library.graph
    began = graph.catch_up()
    stored = read_catalogue(graph, header.scale)
    if not same_ids:
        check_sources(stored, incoming)
    merged = merge(stored, incoming)
    if incoming.scale and stored.scale and incoming.scale.top != stored.scale.top:
        note(f"Converted ratings from {incoming.scale} to the library's scale, {merged.scale}.")
    changes = Changes.between(elements(stored), elements(merged))
    is_changed = bool(changes) or merged.scale != stored.scale or origin in header.unfinished_loads
    if not (is_changed or backup.counts or requests):
        return False
    # At epoch 0 no load has finished, so the stored readers are those of an interrupted first load.
    existing_readers = set(stored.readers["reader"].tolist() if header.epoch else ())
    new_readers = set(merged.readers["reader"].tolist()) - existing_readers
    _report_additions(changes, existing_readers, new_readers)
    graph.write("store/begin_load", path=origin)
    graph.create_schema()  # an interrupted first load may not have got that far
    if merged.scale:
        set_scale(graph, merged.scale)
    with _finishing(library, merged, origin):
        # Requests come first: if the load is interrupted and repeated, its readers are no longer new.
        restore_requests(graph, requests, existing_readers, new_readers)
        write_changes(graph, changes, spare_since=began)
        return restore(graph, backup, existing_readers) or is_changed


def _report_additions(changes: Changes, existing_readers: set[str], new_readers: set[str]) -> None:
    """A deletion leaves no record in the graph, so anything that a load adds may have been deleted on purpose."""
    if existing_readers and new_readers:
        examples = ", ".join(map(repr, nsmallest(READERS_NAMED, new_readers)))
        note(
            f"Adding {counted(len(new_readers), 'reader')}, such as {examples}. "
            "Run `booklook forget` again for any that was deleted since these files were saved."
        )
    for name, noun in (("shelves", "shelf record"), ("friends", "friendship")):
        if row_count := changes.put[name]["reader"].isin(existing_readers).sum():
            note(f"Writing {counted(row_count, noun)} of existing readers, even if they have removed it since.")


@contextmanager
def _finishing(library: Library, catalogue: Catalogue, origin: str) -> Iterator[None]:
    """Build the Snapshot while Neo4j writes. If the writing succeeds, mark the load as whole and cache the Snapshot."""
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(Snapshot.from_catalogue, catalogue, catalogue.scale or DEFAULT_SCALE)
        yield
    [[node]] = library.graph.write("store/finish_loads", paths=[origin])
    library.cache_snapshot(building.result(), Header.from_node(node))


def export(library: Library, reader: str | None = None) -> Catalogue:
    """Everything, or one reader with their shelves, their books and the bare ids of their friends."""
    return read_state(library, reader, lambda: None)[0]
