import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from booklook import readers
from booklook.errors import GraphAwayError
from booklook.graph.server import LocalServer
from booklook.library import Library
from tests.faults.village import settle
from tests.graph.contents import shelves

MOUNT = 'mount -t tmpfs -o size=32m none "$0" && echo mounted && exec cat'


class Disk:
    """A small file system at `path`. Only the commands that it runs have it there; the tests reach it by `door`."""

    def __init__(self, path, holder):
        self.path, self.door, self._holder = path, Path(f"/proc/{holder}/root{path}"), holder

    def fill(self):
        with (self.door / "filler").open("wb", buffering=0) as filler, suppress(OSError):
            while filler.write(bytes(2**20)):
                pass
        assert shutil.disk_usage(self.door).free == 0

    def make_room(self):
        (self.door / "filler").unlink()

    def booklook(self, *arguments, **environment):
        enter = ["nsenter", f"--target={self._holder}", "--user", "--mount", "--preserve-credentials"]
        return subprocess.run(
            [*enter, sys.executable, "-m", "booklook", *map(str, arguments)],
            env=os.environ | {"BOOKLOOK_HOME": str(self.path / "home")} | environment,
            capture_output=True,
            text=True,
        )

    def error(self, *arguments, **environment):
        done = self.booklook(*arguments, **environment)
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        return done.stderr.splitlines()[-1]


@pytest.fixture
def disk(tmp_path):
    if sys.platform != "linux":
        pytest.skip("It needs Linux's namespaces.")
    path = tmp_path / "disk"
    path.mkdir()
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This user may not mount a file system.")
        yield Disk(path, holder.pid)
        if server := LocalServer(path / "home").process():
            server.kill()


def test_under_the_model_the_cache_and_the_answers(village, disk):
    home, lists = disk.door / "home", disk.door / "lists.csv"
    shutil.copytree(village.library.home, home)
    lists.write_text("yesterday's")
    disk.fill()
    before = sorted(disk.door.rglob("*"))

    message = disk.error("train", "bias", "--set", "passes=1")
    assert "No space left" in message
    assert "bias.npz'. Make room" in message
    assert "No space left" in disk.error("export", disk.path / "export")
    (disk.door / "export").rmdir()  # which only an empty one allows
    assert "No space left" in disk.error("recommend", "cy", "--output", disk.path / "lists.csv")
    assert lists.read_text() == "yesterday's"
    assert sorted(disk.door.rglob("*")) == before
    assert (home / "models/bias.npz").read_bytes() == village.library.model_file("bias").read_bytes()

    village.library.graph.write("store/finish_loads", paths=[])  # which outdates the cache
    done = disk.booklook("recommend", "cy", "--json")
    assert json.loads(done.stdout) == village.booklook.json("recommend", "cy")
    assert "no room for the cache" in done.stderr
    village.assert_nothing_is_lost()


def test_under_neo4js_store(disk, booklook, monkeypatch):
    def start():
        """The command line then has its graph on the disk, and its models elsewhere."""
        started = disk.booklook("db", "start", NEO4J_URI="")
        assert started.returncode == 0
        said.append(started.stderr)
        address = LocalServer(disk.door / "home").address()
        monkeypatch.setenv("NEO4J_URI", address.uri)
        monkeypatch.setenv("NEO4J_PASSWORD", address.password)
        return Library.from_environment()

    def rate_until_it_fails():
        for number in count():
            readers.rate(library, f"new{number}", "emma", 4)
            saved.append((f"new{number}", "emma", "LOVES", 4))

    saved, said = [], []
    with start() as library:
        village = settle(library, booklook)
        disk.fill()
        with pytest.raises(GraphAwayError, match=r"disk may be full: make room.*`booklook db stop`"):
            rate_until_it_fails()
    assert "disk may be full" in booklook.error("recommend", "cy")

    disk.make_room()
    assert disk.booklook("db", "stop", NEO4J_URI="").returncode == 0
    with start() as village.library:
        cut = list((disk.door / "home").glob("neo4j/data/*/neo4j/corrupted-*/*"))
        assert said[-1].count("had a damaged end") == len(cut)
        assert set(saved) <= set(shelves(village.library))
        village.assert_nothing_is_lost()
        assert len(booklook.json("recommend", "cy")) == len(village.earlier_list)
        booklook("rate", "cy", "sol", 5)
