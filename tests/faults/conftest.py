"""After each fault, every acknowledged write is there, the earlier model answers, and a message says what to do."""

import pytest

from tests.cli.conftest import booklook
from tests.faults.village import settle
from tests.graph.conftest import own_library

__all__ = ["booklook", "own_library"]


@pytest.fixture
def village(library, booklook):
    return settle(library, booklook)
