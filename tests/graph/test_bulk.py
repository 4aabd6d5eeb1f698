"""The offline importer, held to the graph that transactions write."""

import pytest

from booklook import loading
from booklook.errors import BookLookError
from booklook.graph.bulk import LEAST_BUFFER
from booklook.graph.runner import Graph
from booklook.loading import load
from tests.graph.awkward import ONE_LINE, awkward_catalogue
from tests.graph.contents import ask, contents

INDEXES = "SHOW INDEXES YIELD type, labelsOrTypes, properties, owningConstraint, state"


@pytest.fixture
def imported(own_library, monkeypatch):
    """A new library whose first load is imported, however small."""
    monkeypatch.setattr(loading, "BULK_IMPORT_ROWS", 0)
    own_library.disconnect()
    own_library.server.erase()
    return own_library


def assert_same_graph(imported, written):
    assert contents(imported) == contents(written)
    assert sorted(map(repr, ask(imported, INDEXES))) == sorted(map(repr, ask(written, INDEXES)))
    assert imported.snapshot().books.equals(written.snapshot().books)


def test_an_import_replaces_a_running_empty_server_and_writes_the_same_graph(imported, library):
    catalogue = awkward_catalogue(ONE_LINE)
    catalogue.books.loc[0, "description"] = 'a "long" 📚 ' * LEAST_BUFFER
    imported.server.start()
    empty = imported.server.process().pid
    load(imported, catalogue, "awkward")
    load(library, catalogue, "awkward")
    assert imported.server.process().pid != empty
    assert_same_graph(imported, library)
    assert not load(imported, catalogue, "awkward")
    assert not list(imported.home.rglob("*.csv"))


def test_a_load_interrupted_after_the_import_is_partial_until_repeated(imported, library, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    catalogue = awkward_catalogue(ONE_LINE)
    with monkeypatch.context() as patch:
        patch.setattr(Graph, "create_schema", interrupt)
        with pytest.raises(KeyboardInterrupt):
            load(imported, catalogue, "a; b")
    with pytest.raises(BookLookError, match="The load of a; b has not finished"):
        imported.header()

    assert load(imported, catalogue, "a; b")
    load(library, catalogue, "a; b")
    assert_same_graph(imported, library)
