import re
import socket
from dataclasses import replace
from pathlib import Path

import pytest

from booklook.errors import BookLookError
from booklook.graph.address import Address
from booklook.graph.jars import pinned_jars
from booklook.library import Library
from booklook.loading import load
from tests.catalogues import catalogue
from tests.graph.contents import ask

ONE_RATING = catalogue([("ann", "emma", 5)])
ROOT = Path(__file__).parents[2]


def complaint(home, address):
    with Library(home, address) as library, pytest.raises(BookLookError) as refusal:
        library.header()
    assert "\n" not in str(refusal.value)
    return str(refusal.value)


def test_the_environment_selects_a_server(monkeypatch):
    for name, value in {"URI": "bolt://127.0.0.1:1", "USERNAME": "ann", "PASSWORD": "pw", "DATABASE": "shop"}.items():
        monkeypatch.setenv(f"NEO4J_{name}", value)
    assert Address.from_environment() == Address("bolt://127.0.0.1:1", "pw", "ann", "shop")
    assert Library.from_environment().server is None


def test_an_unknown_database_is_named(address, tmp_path):
    assert "NEO4J_DATABASE" in complaint(tmp_path, replace(address, database="absent"))


@pytest.mark.parametrize("uri", ["http://{}", "{}", "bolt://{}x", "bolt://ann:secret@{}", "bolt://[{}"])
def test_a_malformed_uri_is_named(tmp_path, uri):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        message = complaint(tmp_path, Address(uri.format(f"127.0.0.1:{deaf.getsockname()[1]}"), "password"))
    assert "NEO4J_URI" in message
    assert "secret" not in message


@pytest.mark.parametrize("label", ["Invoice", "Library"])
def test_a_database_with_foreign_nodes_is_refused_and_untouched(library, label):
    ask(library, f"CREATE (:{label} {{name: 'theirs', revision: 1}})")
    with pytest.raises(BookLookError, match="not a BookLook library"):
        load(library, ONE_RATING, "ratings.csv")
    assert ask(library, "MATCH (n) RETURN properties(n)") == [({"name": "theirs", "revision": 1},)]


def test_compose_runs_the_pinned_version():
    [version] = re.findall(r"image: neo4j:(\S+)-community", (ROOT / "docker-compose.yml").read_text())
    assert f"org/neo4j/neo4j/{version}/neo4j-{version}.jar" in [jar.path for jar in pinned_jars()]
