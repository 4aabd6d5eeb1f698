import hashlib

import pytest

from booklook.errors import BookLookError
from booklook.graph.jars import Jar, fetch
from tests.loopback import serve

FILES = {"org/first/first.jar": b"first" * 1000, "org/second/second.jar": b"second" * 1000}
FIRST, SECOND = FILES
JARS = [Jar(path, len(content), hashlib.sha256(content).hexdigest()) for path, content in FILES.items()]


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    with serve(FILES, "/maven/") as server:
        monkeypatch.setenv("BOOKLOOK_MAVEN_URL", server.url)
        monkeypatch.setenv("BOOKLOOK_CACHE", str(tmp_path))
        yield server


def test_jars_are_downloaded_once(mirror):
    fetch(JARS)
    assert [file.read_bytes() for file in fetch(JARS)] == list(FILES.values())
    assert sorted(mirror.requests) == [FIRST, SECOND]


@pytest.mark.parametrize("body", [FILES[SECOND][:100], FILES[SECOND].upper()], ids=["cut short", "corrupt"])
def test_a_bad_download_is_not_kept_and_the_next_command_continues(mirror, tmp_path, body):
    mirror.bodies[SECOND] = body
    with pytest.raises(BookLookError, match=r"^Could not download Neo4j.*BOOKLOOK_MAVEN_URL.*$"):
        fetch(JARS)
    assert [file.name for file in tmp_path.rglob("*") if file.is_file() and file.stat().st_size] == ["first.jar"]

    mirror.requests, mirror.bodies = [], FILES
    assert [file.read_bytes() for file in fetch(JARS)] == list(FILES.values())
    assert mirror.requests == [SECOND]


def test_a_jar_damaged_in_the_cache_is_replaced(mirror):
    first, _ = fetch(JARS)
    first.write_bytes(FILES[FIRST].upper())
    fetch(JARS)
    assert first.read_bytes() == FILES[FIRST]
