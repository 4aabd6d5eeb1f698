import sys
import webbrowser
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest

from booklook.errors import BookLookError
from booklook.exploring.named_queries import named_queries
from booklook.graph import jars
from booklook.graph.add_ons import GDS
from booklook.graph.server import LocalServer
from booklook.loading import load
from tests.catalogues import catalogue
from tests.graph.contents import ask

SHELVES = catalogue([("zelda", "b-one", 5), ("zelda", "b-two", 1), ("yorick", "b-one", 5), ("yorick", "b-three", 5)])


@pytest.fixture
def opened(monkeypatch):
    """The addresses that a desktop's web browser was given."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    monkeypatch.setattr(sys, "platform", "linux")
    return addresses


def test_a_running_server_gains_browser_on_its_ports_and_keeps_gds(own, opened, booklook):
    load(own, SHELVES, "ratings.csv")
    own.server.add(GDS)
    ports = own.server.ports()
    address = booklook("browser").strip()
    own.disconnect()
    assert own.server.ports() == ports
    assert address.startswith(f"http://127.0.0.1:{ports['http']}/browser/")
    assert b"Neo4j Browser" in build_opener(ProxyHandler({})).open(address).read()
    assert ask(own, "RETURN gds.version() IS NOT NULL") == [(True,)]
    assert opened == []  # there is no desktop


def test_a_desktop_gets_real_ids_but_no_password_and_the_pages_hold_neither(own, opened, booklook, monkeypatch):
    load(own, SHELVES, "ratings.csv")
    monkeypatch.setenv("DISPLAY", ":0")
    address = booklook("browser", "shelf").strip()
    password = own.server.password_file.read_text()
    assert opened == [address]
    assert "zelda" in address.partition("#")[2]
    assert password not in address
    served = [file.read_bytes() for file in own.server.folder.glob("web/browser/booklook/**/*.*")]
    assert len(served) > len(named_queries())
    assert [secret for secret in (password, "zelda", "b-one") if any(secret.encode() in page for page in served)] == []


def test_with_another_server_the_favourites_and_the_style_are_written_out(library, booklook):
    assert booklook("browser") == ""
    assert "relationship.LOVES" in (library.home / "browser/style.grass").read_text()
    with zipfile.ZipFile(library.home / "browser/favourites.zip") as favourites:
        texts = [favourites.read(name).decode() for name in favourites.namelist()]
    assert texts == [query.text for query in named_queries().values()]


def test_no_query_holds_a_character_at_which_browser_cuts_a_link_short():
    assert [name for name, query in named_queries().items() if {"&", "#"} & set(query.text)] == []


def test_mistakes_start_no_server(booklook, tmp_path):
    assert "Did you mean shelf?" in booklook.error("browser", "shelv")
    assert "empty" in booklook.error("browser")
    assert "empty" in booklook.error("analyse")
    assert not (tmp_path / "home/neo4j").exists()


def test_a_failed_download_leaves_the_server_as_it_was(tmp_path, monkeypatch):
    def fail(*_):
        raise BookLookError("Could not download")

    monkeypatch.setattr(jars, "fetch", fail)
    server = LocalServer(tmp_path)
    with pytest.raises(BookLookError):
        server.add(GDS)
    assert not server.has(GDS)
