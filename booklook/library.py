"""A library: its folder, its Neo4j database and its Snapshot cache."""

from pathlib import Path
from typing import Self

from filelock import FileLock

from booklook.errors import BookLookError, LibraryMovedError, is_disk_full
from booklook.graph.address import Address
from booklook.graph.header import Header, read_header
from booklook.graph.read import read_catalogue
from booklook.graph.runner import Graph
from booklook.graph.server import LocalServer
from booklook.home import default_home, delete_with_draft, get_inode, private_folder
from booklook.models.registry import MODELS
from booklook.progress import note
from booklook.snapshot import Snapshot
from booklook.snapshot_cache import read_snapshot, write_snapshot
from booklook_loaders.scale import Scale

DEFAULT_SCALE = Scale(1, 5)  # of a library that has books but no ratings yet


class Library:
    """Opening one costs nothing: the server starts, if it must, when the graph is first used."""

    def __init__(self, home: Path, address: Address | None = None) -> None:
        """Without an `address`, the library runs its own server."""
        self.home = home
        self.snapshot_file = home / "snapshot.npz"
        self.models_folder = home / "models"
        self._place = address or LocalServer(home)
        self._graph: Graph | None = None
        self._home_inode: str | None = None  # while connected

    @classmethod
    def from_environment(cls) -> Self:
        return cls(default_home(), Address.from_environment())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.disconnect()

    @property
    def server(self) -> LocalServer | None:
        return self._place if isinstance(self._place, LocalServer) else None

    def own_server(self) -> LocalServer:
        if self.server is None:
            raise BookLookError(
                "NEO4J_URI selects a server that BookLook does not run. Unset it to use BookLook's own."
            )
        return self.server

    def trained_models(self) -> list[str]:
        """Their names, the last trained first. One that only a newer BookLook has is left out."""
        names = [name for name in MODELS if self.model_file(name).exists()]
        return sorted(names, key=lambda name: self.model_file(name).stat().st_mtime_ns, reverse=True)

    def model_file(self, name: str) -> Path:
        return self.models_folder / f"{name}.npz"

    @property
    def graph(self) -> Graph:
        if self._graph is None:
            address = self._place.start() if isinstance(self._place, LocalServer) else self._place
            self._home_inode = get_inode(self.home)
            self._graph = Graph(
                address,
                before_transaction=self.require_unmoved,
                before_reconnect=self.server.wait_for_restart if self.server else lambda: None,
                # Not `self.server`, which is None in `serve`: that reaches the library's own server by address.
                schedule_erasure=LocalServer(self.home).schedule_erasure,
            )
        return self._graph

    def require_unmoved(self) -> None:
        """After a move, Neo4j's paths are stale, and a file written here would create the old directory again."""
        if self._home_inode not in (None, get_inode(self.home)):
            raise LibraryMovedError(
                f"The library at {self.home} was moved or replaced. Run this again with BOOKLOOK_HOME at its new path."
            )

    def disconnect(self) -> None:
        if self._graph:
            self._graph.close()
        self._graph = self._home_inode = None

    def header(self, *, allow_partial: bool = False) -> Header:
        """Every use of a library starts here, which refuses one that is empty.

        It refuses one that is partly loaded too, unless a model from before can go on answering.
        """
        self.require_unmoved()
        if (self.server and self.server.is_new()) or not (header := read_header(self.graph)):
            raise BookLookError(
                "The library is empty. Run `booklook fetch goodbooks` or `booklook load PATH`, or try `booklook demo`."
            )
        if header.warning and not (allow_partial or self.trained_models()):
            raise BookLookError(header.warning)
        return header

    def whole_header(self) -> Header:
        """For a result that half of a load would make wrong, such as a model, an export or a table of counts."""
        if (header := self.header()).warning:
            raise BookLookError(header.warning)
        return header

    def snapshot(self) -> Snapshot:
        """The cached Snapshot, which lacks the ratings made since the last load, training or forgetting."""
        if cached := self._cached_snapshot():
            return cached
        with self.rebuild_lock():  # whoever holds it may be writing the cache
            return self._cached_snapshot() or self.fresh_snapshot()

    def _cached_snapshot(self) -> Snapshot | None:
        header = self.header()
        return read_snapshot(self.snapshot_file, header.stamp, header.scale or DEFAULT_SCALE)

    def fresh_snapshot(self) -> Snapshot:
        with self.rebuild_lock():
            header = self.whole_header()
            snapshot = Snapshot.from_catalogue(read_catalogue(self.graph, header.scale), header.scale or DEFAULT_SCALE)
            self.cache_snapshot(snapshot, header)
            return snapshot

    def cache_snapshot(self, snapshot: Snapshot, header: Header) -> None:
        try:
            write_snapshot(self.snapshot_file, snapshot, header.stamp)
        except OSError as error:
            if not is_disk_full(error):
                raise
            note(f"There is no room for the cache {self.snapshot_file}. Answers may be slow until you make some.")

    def delete_snapshot(self) -> None:
        delete_with_draft(self.snapshot_file)

    def rebuild_lock(self) -> FileLock:
        """Makes loads, forgettings and cache rebuilds take turns, so that none undoes another."""
        self.require_unmoved()
        return FileLock(private_folder(self.home) / ".rebuild.lock", is_singleton=True)
