import pytest

from booklook.library import Library


@pytest.fixture(scope="module")
def own_library(tmp_path_factory):
    """A library with a server of its own, which a module's tests may kill or replace.

    Its folder's name holds what a shell, Java's argument files or the importer could misread.
    """
    with Library(tmp_path_factory.mktemp("own") / "Zoë's books, (new) #1") as library:
        yield library
    library.server.stop()
