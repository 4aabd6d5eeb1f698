"""The manual's examples, taken out of its pages and run."""

import os
import runpy
import shlex
import subprocess

import pytest
import typer

from booklook.cli import app
from booklook.web.backend import Backend
from tests.cli.conftest import booklook  # noqa: F401 (a fixture)
from tests.manual import desk
from tests.manual.pages import DOCS, PAGES, commands, name_of
from tests.reading.publisher import publishing
from tests.web.club import serving

# These download, block, or need a server of their own. Other tests run them.
ONLY_PARSED = {"analyse", "browser", "demo", "fetch", "serve", "stop", "start", "repair", "reset", "--scheduler"}
SILENT = {"export", "--output"}  # whose result is a file
EXAMPLES = DOCS / "examples"
FEED_SITE, OWN_SITE = "https://reviews.example/", "http://127.0.0.1:8000/"


@pytest.fixture(scope="module")
def library_folder(tmp_path_factory):
    desk.write_library(folder := tmp_path_factory.mktemp("library"))
    return folder


@pytest.fixture
def feed_site():
    with publishing() as site:
        site.pages["feed.xml"] = desk.FEED
        yield site.url


@pytest.fixture
def ready(library, library_folder, feed_site, booklook, tmp_path, monkeypatch):  # noqa: F811
    """A loaded and trained library, and a working folder with the examples' files."""
    desk.write_files(tmp_path, library_folder, f"{feed_site}feed.xml")
    monkeypatch.chdir(tmp_path)
    booklook("load", library_folder)
    booklook("import", "goodreads_library_export.csv", "--reader", "ann")
    booklook("befriend", "ann", "cy")
    booklook("train", "hybrid")
    return library


def parse(arguments):
    """Read the arguments as the real command does, and stop short of running it."""
    command = typer.main.get_command(app)
    while isinstance(command, typer.core.TyperGroup):
        command, arguments = command.commands[arguments[0]], arguments[1:]
    command.make_context("booklook", arguments)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page, "booklook")], ids=name_of)
def test_a_pages_commands_run_in_order(page, ready, feed_site, booklook):  # noqa: F811
    lines = commands(page, "booklook")
    if any(line.startswith("booklook reading") for line in lines):
        desk.give_some_feedback(ready, f"{feed_site}feed.xml?own")
    for line in lines:
        arguments = shlex.split(line.replace(FEED_SITE, feed_site), comments=True)[1:]
        if ONLY_PARSED & set(arguments):
            parse(arguments)
        else:
            assert "://" not in line.replace(FEED_SITE, ""), "A test must not reach another host."
            assert booklook(*arguments) or SILENT & set(arguments), line


def test_the_http_examples_are_answered(ready):
    examples = [line for page in PAGES for line in commands(page, "curl")]
    assert examples
    with Backend(ready) as backend, serving(backend) as club:
        for line in examples:
            assert OWN_SITE in line
            command = line.replace(OWN_SITE, f"{club.url}/").replace("curl", "curl --fail-with-body", 1)
            environment = {"TOKEN": club.operator.token, "PATH": os.environ["PATH"]}
            done = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True, timeout=120)
            assert (done.returncode, '"title"' in done.stdout) == (0, True), (line, done.stdout)


# tests/queries/test_notebook.py runs the notebook, on a library whose answers it knows.
@pytest.mark.parametrize("example", sorted({*EXAMPLES.glob("*.py")} - {EXAMPLES / "notebook.py"}), ids=name_of)
def test_a_python_example_runs(example, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(example))
    assert capfd.readouterr().out
