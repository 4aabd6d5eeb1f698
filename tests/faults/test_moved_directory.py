import shutil

import pytest

from booklook import readers
from booklook.errors import GraphAwayError
from booklook.graph.server import LocalServer
from booklook.library import Library
from booklook.loading import load
from booklook.web.backend import Backend
from tests.graph.contents import shelves
from tests.service.village import village
from tests.web.club import eventually, serving


def is_running(process):
    return process.is_running() and process.status() != "zombie"


def test_a_running_library_is_copied_and_moved(tmp_path, booklook, monkeypatch):
    def get_server_status(home):
        monkeypatch.setenv("BOOKLOOK_HOME", str(home))
        return booklook.json("db", "status")["server"]

    home, copy, moved, moved_again = (tmp_path / name for name in ("home", "copy", "moved", "moved again"))
    processes = []
    try:
        with Library(home) as library:
            load(library, village(), "the village")
            processes.append(library.server.process())
            with Backend(library) as backend, serving(backend) as club:
                ann = club.reader("ann")
                ann.rate("sol", 5)
                expected = shelves(library)

                shutil.copytree(home, copy)
                assert get_server_status(copy) == "stopped"
                booklook("db", "stop")
                assert is_running(processes[0])

                home.rename(moved)
                assert ann.put("/api/ratings", json={"book": "dune", "rating": 1}).status_code == 503
                with pytest.raises(GraphAwayError, match="was moved"):
                    readers.forget(library, "bob")
                eventually(lambda: ann.get("/health").status_code == 503)
                assert not home.exists()

        copy.rename(home)  # another library takes the old path
        assert get_server_status(home) == "stopped"

        assert get_server_status(moved) == "running"
        processes.append(LocalServer(moved).process())
        assert [is_running(process) for process in processes] == [False, True]
        with Library(moved) as library:
            assert shelves(library) == expected

        shutil.copytree(moved, moved_again)  # as `mv` does between file systems
        shutil.rmtree(moved)
        monkeypatch.setenv("BOOKLOOK_HOME", str(moved_again))
        booklook("db", "stop")
        assert not is_running(processes[1])
        assert not moved.exists()
    finally:
        for process in filter(is_running, processes):
            process.kill()
