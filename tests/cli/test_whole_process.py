"""What only shows when `booklook` runs as a user runs it."""

import json
import os
import subprocess
import sys

import psutil

from booklook.graph.server import LocalServer


def booklook(*arguments, python=(), typed="", **environment):
    command = [sys.executable, *python, "-m", "booklook", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, input=typed, env=os.environ | environment)


def test_help_imports_nothing_heavy():
    done = booklook("--help", python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "recommend" in done.stdout
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "scipy", "sklearn", "numba", "neo4j", "lightgbm"}


def test_the_demo_gives_reasons_and_leaves_nothing_behind(library, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    done = booklook("demo", "--json", TMPDIR=str(scratch))
    assert done.returncode == 0, done.stderr
    rows = json.loads(done.stdout)
    assert len(rows) == 10
    assert all("who, like you," in row["reason"] for row in rows)
    assert "invented" in done.stderr
    assert library.graph.read("store/count")[0]["books"] == 0
    assert not library.home.exists()
    assert not list(scratch.iterdir())
    assert not [p for p in psutil.process_iter(["cmdline"]) if str(scratch) in " ".join(p.info["cmdline"] or [])]


def test_reset_asks_first_and_spares_files_that_are_not_booklooks(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (home / "ratings.csv").write_text("reader,book,rating\nann,a,5\nann,b,1\n")
    try:
        assert booklook("load", home / "ratings.csv").returncode == 0
        assert booklook("train", "popular").returncode == 0
        assert booklook("db", "reset", typed="n\n").returncode == 1
        assert json.loads(booklook("db", "status", "--json").stdout)["books"] == 2
        assert booklook("db", "reset", typed="y\n").returncode == 0
        status = json.loads(booklook("db", "status", "--json").stdout)
        assert (status["server"], status["models"]) == ("stopped", [])
        assert "library is empty" in booklook("search", "a").stderr
        assert (home / "ratings.csv").exists()
    finally:
        LocalServer(home).stop()
