import pytest

from booklook.library import Library
from booklook.loading import load
from tests.cli.conftest import booklook  # noqa: F401 (a fixture)
from tests.queries import town


@pytest.fixture(scope="module")
def empty_for_module(address, tmp_path_factory):
    """An empty library that a module's tests share. None of them may use `library`, which would empty it again."""
    with Library(tmp_path_factory.mktemp("queries"), address) as library:
        library.graph.driver.execute_query("MATCH (node) DETACH DELETE node")
        yield library


@pytest.fixture(scope="module")
def loaded_town(empty_for_module):
    load(empty_for_module, town.catalogue(), "the town")
    return empty_for_module


@pytest.fixture
def town_library(loaded_town, address, monkeypatch):
    """The town, which the command line and `booklook.open` see too."""
    monkeypatch.setenv("BOOKLOOK_HOME", str(loaded_town.home))
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password or "")
    return loaded_town
