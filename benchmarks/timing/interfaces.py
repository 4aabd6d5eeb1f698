"""Do a step once, through the command line, Python or HTTP, and say how long it took."""

import json
import multiprocessing
import os
import subprocess
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

import httpx
import psutil
from memory import PeakMemory, kill_with_descendants
from scratch import ScratchLibrary, timed

from booklook.club.invitations import Invitations
from timing.inputs import Inputs

type Run = tuple[float, PeakMemory]

PYTHON_SETUP = """
import pandas as pd
import booklook, booklook.recommender
from booklook.api import evaluate, fit
from booklook.library import Library
from scratch import ScratchLibrary
notebook, graph = booklook.open(home), Library(home).graph
"""
_names: dict[str, Any] = {}  # in the Python process, what its statements have defined


class StepError(Exception):
    pass


def fill(text: str, inputs: Inputs, written: Callable[[Any], str] = str) -> str:
    template = Template(text)
    values = {name: getattr(inputs, name) for name in template.get_identifiers()}
    return template.substitute({k: written(str(v) if isinstance(v, Path) else v) for k, v in values.items()})


class Interface:
    """What it starts stays warm from step to step, until `close`."""

    def __init__(self, library: ScratchLibrary, limit: float) -> None:
        self._library, self._limit, self._started = library, limit, ExitStack()
        self._log = library.home.with_name("stderr.log")

    def run(self, action: str, inputs: Inputs) -> Run:
        raise NotImplementedError

    def close(self) -> None:
        self._started.close()

    @contextmanager
    def _watching(self, process: psutil.Process, server: psutil.Process | None) -> Iterator[PeakMemory]:
        """Past the limit the process is killed, which ends whatever waits for it."""
        is_late = threading.Event()
        alarm = threading.Timer(self._limit, lambda: (is_late.set(), kill_with_descendants(process)))
        alarm.start()
        try:
            with PeakMemory(process, server) as memory:
                yield memory
        except KeyboardInterrupt, SystemExit:
            kill_with_descendants(process)
            raise
        finally:
            alarm.cancel()
            if is_late.is_set():
                raise TimeoutError


class CommandLine(Interface):
    """An action is the command's arguments."""

    def run(self, action: str, inputs: Inputs) -> Run:
        arguments, server = [fill(word, inputs) for word in action.split()], self._library.own_server().process()
        with self._log.open("w") as log:
            starting, process = timed(partial(self._library.launch, *arguments, stdout=subprocess.DEVNULL, stderr=log))
        with process, self._watching(process, server) as memory:
            seconds, status = timed(process.wait)
        if status:
            raise StepError((self._log.read_text().splitlines() or [f"exit status {status}"])[-1])
        return starting + seconds, memory


class Python(Interface):
    """An action is Python source, of which the last line is timed. It runs in another process, after PYTHON_SETUP."""

    _pool: ProcessPoolExecutor | None = None

    def run(self, action: str, inputs: Inputs) -> Run:
        if not self._pool:
            self._pool = self._started.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
            self._started.callback(setattr, self, "_pool", None)
            self._process = psutil.Process(self._pool.submit(_set_up, self._library.home, self._log).result())
        untimed, _, last = fill(action, inputs, repr).rpartition("\n")
        with self._watching(self._process, self._library.own_server().process()) as memory:
            return self._pool.submit(_execute, untimed, last).result(), memory


def _set_up(home: Path, log: Path) -> int:
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    _names["home"] = home
    exec(PYTHON_SETUP, _names)
    return os.getpid()


def _execute(untimed: str, last: str) -> float:
    exec(untimed, _names)
    return timed(partial(exec, compile(last, "<step>", "exec"), _names))[0]


class Http(Interface):
    """An action is `METHOD ADDRESS`, and then perhaps a JSON body or `@FILE` to upload. The operator sends it."""

    _client: httpx.Client | None = None

    def run(self, action: str, inputs: Inputs) -> Run:
        client = self._client or self._start()
        method, address, body = [*action.split(" ", 2), ""][:3]
        if body.startswith("@"):
            content = {"files": {"file": Path(fill(body[1:], inputs)).read_bytes()}}
        else:
            content = {"json": json.loads(fill(body, inputs, json.dumps))} if body else {}
        request = client.build_request(method, fill(address, inputs, partial(quote, safe="")), **content)
        if address.startswith("/feeds"):  # the operator gets 403 there
            token = Invitations(self._library.home, self._library.header().id).issue(inputs.reader)
            request.headers["Authorization"] = f"Bearer {token}"
        with self._watching(self._process, self._library.own_server().process()) as memory:
            seconds, response = timed(partial(client.send, request))
        if not response.is_success:
            raise StepError(f"{response.status_code} {response.text}")
        return seconds, memory

    def _start(self) -> httpx.Client:
        served = self._started.enter_context(self._library.serving(stderr=subprocess.DEVNULL))
        url, headers = f"http://127.0.0.1:{served.port}", {"Authorization": f"Bearer {served.token}"}
        client = httpx.Client(base_url=url, headers=headers, timeout=None, trust_env=False)
        self._process, self._client = served.process, self._started.enter_context(client)
        self._started.callback(setattr, self, "_client", None)
        return client


INTERFACES = {"CLI": CommandLine, "Python": Python, "Cypher": Python, "HTTP": Http}
