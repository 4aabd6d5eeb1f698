"""Find and end a server's processes, and find ports for it."""

import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from booklook.graph.configuration import LOOPBACK


def find_process(marker: str, directory: Path, recorded_pid: str = "") -> psutil.Process | None:
    """The Java process that works in `directory` and has an argument that ends with `marker`.

    A working directory follows a rename, and does not follow a copy. A move to another file system deletes it, and
    only then is `recorded_pid`, from a file in `directory`, trusted.
    """
    directory = directory.resolve()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.name().startswith("java") and any(argument.endswith(marker) for argument in process.cmdline()):
                working_directory = Path(process.cwd())
                if working_directory == directory or (str(pid) == recorded_pid and not working_directory.exists()):
                    return process
    return None


def end_process(process: psutil.Process, patience: float) -> None:
    """With a timeout of 0, the process is killed without running its shutdown code."""
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        (process.terminate if patience else process.kill)()
        process.resume()  # a frozen one would never see the signal
        # Not `wait`: a process whose parent has gone can linger as a zombie.
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.02)


def free_ports(wanted: dict[str, int]) -> dict[str, int]:
    ports = {}
    with ExitStack() as held:
        for name, port in wanted.items():
            try:
                probe = socket.create_server((LOOPBACK, port))
            except OSError:
                probe = socket.create_server((LOOPBACK, 0))
            ports[name] = held.enter_context(probe).getsockname()[1]
    return ports
