"""The Neo4j server that belongs to one library folder."""

import json
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from booklook.errors import BookLookError, GraphAwayError
from booklook.graph import java
from booklook.graph.add_ons import ADD_ONS, AddOn
from booklook.graph.address import Address
from booklook.graph.configuration import LOOPBACK, configuration
from booklook.graph.password import set_initial_password
from booklook.graph.processes import end_process, find_process, free_ports
from booklook.graph.transaction_log import Damage, find_damage, truncate_log
from booklook.home import private_folder, replacing
from booklook.progress import collected_notes, note, progress

USUAL_PORTS = {"bolt": 7687, "http": 7474}
ANY_PORTS = dict.fromkeys(USUAL_PORTS, 0)
START_SECONDS = 600  # recovery after a crash replays the log, which takes a while on a large library
STOP_SECONDS = 60
DATABASE_DIRECTORIES = ("databases", "transactions")  # within `data`; each has a directory for each database
REWRITE_SETTINGS = "db.checkpoint.interval.tx=20\n"  # so that the new store's log is pruned as it grows


class LocalServer:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "neo4j"
        self.password_file = self.folder / "password"
        self.log = self.folder / "console.log"
        self._ports_file = self.folder / "ports.json"
        self._import_folder = self.folder / "importing"
        self._add_ons_folder = self.folder / "add-ons"  # an empty file for each
        self._erasure_marker = self.folder / "data/erasure-pending"
        self._rewrite_directory = self.folder / "rewriting"  # the home of the server that builds a new store
        self._new_data_directory = self.folder / "data.new"  # a complete new store, which is replacing the old one
        self._lock = FileLock(home / ".server.lock")

    def process(self) -> psutil.Process | None:
        pid_file = self.folder / "run/neo4j.pid"
        try:
            recorded_pid = pid_file.read_text().strip()
        except FileNotFoundError:
            recorded_pid = ""
        return find_process(java.SERVER_CLASS, self.folder, recorded_pid)

    def ports(self) -> dict[str, int]:
        return json.loads(self._ports_file.read_text())

    def address(self) -> Address:
        uri = f"bolt://{LOOPBACK}:{self.ports()['bolt']}"
        return Address(uri, self.password_file.read_text().strip(), uses_bookmarks=False)

    def get_running_address(self) -> Address:
        """For a client that must neither start the server nor wait for it."""
        if self.folder.exists():
            with suppress(Timeout), self._lock.acquire(blocking=False):
                if (process := self.process()) and not java.has_stale_paths(process):
                    return self.address()
        raise GraphAwayError("Neo4j is stopped.")

    def start(self, ports: dict[str, int] | None = None) -> Address:
        """Make sure that the server is up, and say how to reach it. A new process prefers `ports`."""
        private_folder(self.home)
        with self._lock:
            process = self.process()
            is_known = self.password_file.exists() and self._ports_file.exists()
            if process and is_known and not java.has_stale_paths(process) and self._comes_up(process):
                self._discard_rewrite()
            else:
                self.stop()
                self._launch(ports or USUAL_PORTS)
            return self.address()

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.home.exists():
            return False
        with self._lock:
            if not (process := self.process()):
                return False
            # A shutdown would write and delete files at the old path. The log has every acknowledged write.
            end_process(process, 0 if java.has_stale_paths(process) else STOP_SECONDS)
            return True

    def find_log_damage(self) -> list[Damage]:
        """The damage that only `repair` may remove. A running server has already read its logs."""
        if self.is_new():
            return []
        with self._lock:
            if self.process() or self._new_data_directory.exists():
                return []
            return [damage for damage in find_damage(self.folder / "data") if not damage.is_torn]

    def require_intact_logs(self) -> None:
        for damage in self.find_log_damage():
            raise _build_damage_error(damage)

    def repair(self) -> None:
        """Truncate each log at its damage, and start the server."""
        with self._lock:
            self.stop()
            self._launch(USUAL_PORTS, is_repair=True)

    def schedule_erasure(self) -> None:
        """Record that the store's files hold deleted data. The marker keeps the time of the first deletion."""
        with suppress(FileExistsError, FileNotFoundError):  # the second, if the library has no store of its own
            self._erasure_marker.touch(exist_ok=False)

    def get_erasure_request_time(self) -> float | None:
        """The Unix time of the first deletion since the store was last rewritten, if there was one."""
        try:
            return self._erasure_marker.stat().st_mtime
        except FileNotFoundError:
            return None

    @contextmanager
    def rewriting(self) -> Iterator[LocalServer]:
        """Run this server and a new one on temporary ports. If the block succeeds, the new store replaces this one.

        Other processes wait for the lock before they learn the ports, so none can write. Both servers end up stopped.
        """
        draft = LocalServer(self._rewrite_directory)
        with self._lock:
            try:
                with progress("Starting Neo4j to rewrite its store"), collected_notes():
                    self.stop()
                    self.start(ANY_PORTS)
                    (private_folder(draft.home) / "neo4j.conf").write_text(REWRITE_SETTINGS)
                    draft.start(ANY_PORTS)
                yield draft
                draft.stop()
                self.stop()
                (draft.folder / "data").rename(self._new_data_directory)  # the commit point
            finally:
                self._discard_rewrite()  # first, as it may be what has filled the disk
                self.stop()
                self._install_new_store()

    @contextmanager
    def restarting(self) -> Iterator[None]:
        """If the server is running and the block stops it, start it again on the same ports, even after an error."""
        with self._lock:
            ports = self.ports() if self.process() else None
            try:
                yield
            finally:
                if ports and self.folder.exists():
                    self.start(ports)

    def wait_for_restart(self) -> None:
        """Return when no other process is starting, stopping or rewriting the server."""
        if self.folder.exists():
            with self._lock:
                pass

    def has(self, add_on: AddOn) -> bool:
        return (self._add_ons_folder / add_on.name).exists()

    def add(self, add_on: AddOn) -> None:
        """Give the server an add-on for good. One that is running restarts, on the same ports."""
        add_on.fetch()  # first, so that a failed download leaves the server as it was
        with self._lock:
            if self.has(add_on):
                return
            was_running = self.stop()  # before the mark, so that a running server has every add-on that is marked
            (private_folder(self._add_ons_folder) / add_on.name).touch()
            if was_running:
                note(f"Restarting Neo4j to add {add_on.title}.")
                self._launch(self.ports() if self._ports_file.exists() else USUAL_PORTS)

    def erase(self) -> None:
        private_folder(self.home)
        with self._lock:
            self.stop()
            self._clear_interrupted_work()
            shutil.rmtree(self.folder)

    def is_new(self) -> bool:
        """True when there is no store, so that the library is known to be empty without starting it."""
        return not (self._new_data_directory.exists() or (self.folder / "data/databases/neo4j").exists())

    @contextmanager
    def importing(self) -> Iterator[Path]:
        """Hold the server down while its database is replaced, and give a folder for the importer's files.

        The folder marks the store as half-built: it goes only when the import is whole.
        """
        private_folder(self.home)
        with self._lock:
            self.stop()
            self._clear_interrupted_work()
            self._configure(USUAL_PORTS)
            try:
                yield private_folder(self._import_folder)
                shutil.rmtree(self._import_folder)
            finally:
                self._clear_interrupted_work()  # at once, as it may be what has filled the disk

    def admin(self, *arguments: str) -> None:
        java.run_admin(self.folder, *arguments)

    def _clear_interrupted_work(self) -> None:
        private_folder(self.folder)
        if orphan := find_process(java.ADMIN_ARGUMENTS, self.folder):
            end_process(orphan, patience=0)
        if self._import_folder.exists():
            self._drop_database("neo4j")
            shutil.rmtree(self._import_folder)
        self._discard_rewrite()
        self._install_new_store()

    def _discard_rewrite(self) -> None:
        if self._rewrite_directory.exists():
            if orphan := LocalServer(self._rewrite_directory).process():
                end_process(orphan, patience=0)
            shutil.rmtree(self._rewrite_directory)

    def _install_new_store(self) -> None:
        """Replace the store by a rewritten one, if there is one. After an interruption, a second call finishes."""
        if not self._new_data_directory.exists():
            return
        for kind in DATABASE_DIRECTORIES:
            old, new = self.folder / "data" / kind / "neo4j", self._new_data_directory / kind / "neo4j"
            if new.exists():
                if old.exists():
                    shutil.rmtree(old)
                new.rename(old)
        for log in [self.log, *self.folder.glob("logs/*"), *self.folder.glob("hs_err_pid*.log")]:  # errors quote data
            if log.is_file():
                log.unlink()
        self._erasure_marker.unlink(missing_ok=True)
        shutil.rmtree(self._new_data_directory)

    def _drop_database(self, name: str) -> None:
        for kind in DATABASE_DIRECTORIES:
            if (files_of_database := self.folder / "data" / kind / name).exists():
                shutil.rmtree(files_of_database)

    def _truncate_logs(self, *, is_repair: bool) -> None:
        damages = find_damage(self.folder / "data")
        for damage in damages:
            if not (damage.is_torn or is_repair):
                raise _build_damage_error(damage)
        for damage in damages:
            directory = truncate_log(damage)
            if damage.is_torn:
                note(f"Neo4j's log had a damaged end, from a write that was never acknowledged. It is in {directory}.")
            else:
                note(f"The unreadable part of {damage.file.name} is now in {directory}.")

    def _launch(self, preferred_ports: dict[str, int], *, is_repair: bool = False) -> None:
        self._clear_interrupted_work()
        self._truncate_logs(is_repair=is_repair)
        add_ons = list(filter(self.has, ADD_ONS))
        # Installed at every start, so that they follow the server to a new version.
        class_path = [path for add_on in add_ons for path in add_on.install(add_on.fetch(), self.folder)]
        settings_files = [add_on.name for add_on in add_ons] + ["repair"] * is_repair
        for wanted in (preferred_ports, ANY_PORTS, ANY_PORTS):
            self._configure(wanted, settings_files)
            if not self.password_file.exists():
                self._set_password()
            child = java.start_server(self.folder, self.log, class_path)
            with progress("Starting Neo4j"):
                if self._comes_up(psutil.Process(child.pid)):
                    note(f"Neo4j is running on port {self.ports()['bolt']}.")
                    return
            # Another program can take a port between our check and the server's start.
            output = self.log.read_text(errors="replace")
            if not re.search("BindException|already in use", output):
                break
        if typo := re.search(r"setting with name: (\S+\w)", output):
            raise BookLookError(f"Neo4j did not start: it has no setting {typo[1]}. See {self.log}.")
        raise BookLookError(f"Neo4j did not start. Check that the disk has room, and see {self.log}.")

    def _configure(self, wanted_ports: dict[str, int], settings_files: Sequence[str] = ()) -> None:
        ports = free_ports(wanted_ports)
        settings = configuration(self.home / "neo4j.conf", ports, settings_files)
        private_folder(self.folder / "conf").joinpath("neo4j.conf").write_text(settings, encoding="utf-8")
        with replacing(self._ports_file) as draft:
            draft.write_text(json.dumps(ports))

    def _set_password(self) -> None:
        # Accounts live in the system database, apart from the library. Dropping it replaces a lost password.
        self._drop_database("system")
        password = set_initial_password(self.folder)
        with replacing(self.password_file) as draft:
            draft.write_text(password)

    def _comes_up(self, process: psutil.Process) -> bool:
        """Wait until this very process listens on its ports. False if it ends first."""
        wanted = set(self.ports().values())
        deadline = time.monotonic() + START_SECONDS
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # the second, as it ends
            while process.status() != psutil.STATUS_ZOMBIE:
                if wanted <= {c.laddr.port for c in process.net_connections("tcp") if c.status == psutil.CONN_LISTEN}:
                    return True
                if time.monotonic() > deadline:
                    raise BookLookError(f"Neo4j is not answering. See {self.log}, then run `booklook db stop`.")
                time.sleep(0.05)
        return False


def _build_damage_error(damage: Damage) -> BookLookError:
    return BookLookError(
        f"Neo4j's log {damage.file} is damaged at byte {damage.offset:,}, so nothing was started or changed. "
        "Run `booklook db repair` to see what a repair would lose."
    )
