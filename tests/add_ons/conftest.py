import pytest

from booklook.library import Library
from tests.cli.conftest import booklook  # noqa: F401
from tests.graph.contents import ask


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """One library for all these tests, whose server gains the add-ons as they are used.

    Its folder's name holds what a class path or a web server could misread.
    """
    with Library(tmp_path_factory.mktemp("add-ons") / "Zoë's books, (new) #1") as library:
        yield library.home
    library.server.stop()


@pytest.fixture
def own(home, monkeypatch):
    """That library, empty and running, which the command line sees too."""
    monkeypatch.setenv("BOOKLOOK_HOME", str(home))
    for desktop in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(desktop, raising=False)
    with Library.from_environment() as library:
        ask(library, "MATCH (node) DETACH DELETE node")
        yield library
