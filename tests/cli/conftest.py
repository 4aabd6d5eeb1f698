import json

import pytest

from booklook.cli import run
from booklook.loading import load
from tests.catalogues import catalogue

BOOKS = [
    ("emma", "Emma", "Jane Austen"),
    ("pers", "Persuasion", "Jane Austen"),
    ("dune", "Dune (Dune, #1)", "Frank Herbert"),
    ("mess", "Dune Messiah (Dune, #2)", "Frank Herbert"),
    ("mill", "Middlemarch", "George Eliot"),
    ("sol", "Solaris", "Stanisław Lem"),
    ("007", "Casino Royale", "Ian Fleming"),
]


class Shell:
    """Runs `booklook` in this process."""

    def __init__(self, capture):
        self._capture = capture

    def __call__(self, *arguments):
        status, out, err = self._run(arguments)
        assert status == 0, err
        return out

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def error(self, *arguments):
        status, out, err = self._run(arguments)
        assert status != 0
        assert out == ""
        assert err.splitlines()[-1].startswith("Error: ")
        return err.splitlines()[-1]

    def _run(self, arguments):
        self._capture.readouterr()
        return run([str(argument) for argument in arguments]), *self._capture.readouterr()


@pytest.fixture
def booklook(capfd):
    return Shell(capfd)


@pytest.fixture
def club(library):
    """Two camps with opposite tastes, and ann, who so far sides with the first."""
    parlour = {"emma": 5, "pers": 5, "mill": 4, "dune": 2, "mess": 1, "sol": 2}
    ratings = [(f"p{n}", book, stars) for n in range(12) for book, stars in parlour.items()]
    ratings += [(f"s{n}", book, 6 - stars) for n in range(12) for book, stars in parlour.items()]
    ratings += [("ann", "emma", 5), ("ann", "dune", 1), ("odd", "emma", 5), ("odd", "dune", 2), ("odd", "mill", 1)]
    load(library, catalogue(ratings, books=BOOKS), "the club")
    return library
