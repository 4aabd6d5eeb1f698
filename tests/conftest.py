import os

import pytest

from booklook.graph.address import Address
from booklook.graph.server import LocalServer
from booklook.library import Library

# The tests' servers do too little work to repay Java's optimising compiler, which would keep a core busy.
os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")


@pytest.fixture(autouse=True)
def _away_from_the_users_library(monkeypatch, tmp_path):
    for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BOOKLOOK_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """One real server for the whole run. BOOKLOOK_TEST_URI names another, whose database the tests will ERASE."""
    if uri := os.environ.get("BOOKLOOK_TEST_URI"):
        yield Address(uri, os.environ.get("BOOKLOOK_TEST_PASSWORD"))
        return
    server = LocalServer(tmp_path_factory.mktemp("server"))
    yield server.start()
    server.stop()


@pytest.fixture
def library(address, tmp_path, monkeypatch):
    """An empty library, which the command line sees too."""
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password or "")
    with Library.from_environment() as empty:
        empty.graph.driver.execute_query("MATCH (node) DETACH DELETE node")
        yield empty
