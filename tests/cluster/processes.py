"""A real Dask scheduler and its workers, each a process on loopback."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from distributed import Client

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
LONGEST_WAIT = 120


def wait_until(is_so):
    deadline = time.monotonic() + LONGEST_WAIT
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Process:
    """It has no library, and nothing that leads to Neo4j."""

    def __init__(self, folder, *arguments):
        folder.mkdir()
        self.folder = folder
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("NEO4J", "BOOKLOOK"))}
        environment |= {"BOOKLOOK_HOME": str(folder / "home"), "DASK_TEMPORARY_DIRECTORY": str(folder)}
        with (folder / "log").open("w") as log:
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            self.process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Worker(Process):
    def __init__(self, folder, address):
        witness = Path(__file__).with_name("witness.py")
        super().__init__(folder, "worker", address, "--no-nanny", "--nthreads", "1", "--preload", witness)
        self.forget()

    @property
    def batches(self):
        """The size in bytes of each that it has begun."""
        return [int(size) for size in (self.folder / "batches").read_text().split()]

    def forget(self):
        (self.folder / "batches").write_text("")

    def dies_on_batch(self, number):
        (self.folder / "dies-on-batch").write_text(str(number))


class Scheduler(Process):
    def __init__(self, folder):
        card = folder / "scheduler.json"
        super().__init__(folder, "scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]
        self.client = Client(self.address, set_as_default=False, timeout=LONGEST_WAIT)
        self._started = []

    @property
    def workers(self):
        return [worker for worker in self._started if worker.process.poll() is None]

    def staff(self, count):
        while len(self.workers) < count:
            self._started.append(Worker(self.folder / f"worker-{len(self._started)}", self.address))
        wait_until(lambda: len(self.client.nthreads()) == count)
        for worker in self.workers:
            worker.forget()

    def stop(self):
        self.client.close()
        for process in (*self._started, self):
            process.kill()
