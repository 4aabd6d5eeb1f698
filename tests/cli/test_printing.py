import csv
import io
import os
import pty
import re
import sys
import tty
import unicodedata
from contextlib import redirect_stdout
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from rich.console import Console

from booklook import progress
from booklook.cli.printing import print_json, print_list, print_table, say, write_rows
from booklook_loaders import formulas
from booklook_loaders.output import stream_csv

AWKWARD = [*"=+-@' \t\r\n\0\a\b\x1b\x7f\x85\x9b\u2028\u202e\",;", "1+1", "SUM(A1)", "[2J", "[red]", "ana"]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=2), min_size=1, max_size=4).map("".join)
columns = st.lists(texts, min_size=1, max_size=8)


def commands_in(shown):
    return {mark for mark in shown if unicodedata.category(mark) in ("Cc", "Zl") or mark == "\u202e"} - {"\n"}


def could_run(cell):
    """A sign before one plain word, such as -5 or @ana, calls nothing."""
    return bool(re.match(r"[\t\r]|[ \t\r\n]*[-=+@]", cell)) and not re.fullmatch(r"[-+@][\w.@-]*", cell)


@seed(1)
@settings(max_examples=60, deadline=None, database=None)
@given(columns, st.sampled_from(["str", "object", "category"]), st.sampled_from([formulas.defuse, formulas.escape]))
def test_no_cell_is_a_formula_and_an_exports_come_back_exactly(titles, dtype, escape):
    file = io.BytesIO()
    stream_csv(pd.DataFrame({"rank": 1, "title": pd.Series(titles, dtype=dtype)}), file, escape=escape)
    cells = [row["title"] for row in csv.DictReader(io.StringIO(file.getvalue().decode(), newline=""))]
    assert not any(map(could_run, cells))
    assert all(cell in (title, f"'{title}") for cell, title in zip(cells, titles, strict=True))
    if escape is formulas.escape:
        assert formulas.unescape(pd.Series(cells, dtype="str")).tolist() == titles


@seed(1)
@settings(max_examples=25, deadline=None, database=None)
@given(columns)
def test_no_way_of_printing_passes_on_a_control_character(titles):
    books = pd.DataFrame(dict.fromkeys(["title", "author", "reason", "warning"], titles)).assign(rank=1, love=0.5)
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as out:
        say(titles[0])
        print_json(titles)
        print_table([{titles[0]: title} for title in titles])
        print_list(books.assign(book=titles), as_json=False)
        write_rows(books, None, as_json=False)
    assert not commands_in(out.buffer.getvalue().decode())


@pytest.mark.parametrize(("is_terminal", "book"), [(True, " 7"), (False, "\x1b7")])
def test_ids_are_exact_in_a_pipe(capfd, monkeypatch, is_terminal, book):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    write_rows(pd.DataFrame({"book": ["\x1b7"], "title": ["\x1b=Emma"]}), None, as_json=False)
    assert capfd.readouterr().out == f"book,title\n{book},' =Emma\n"


def test_an_output_file_is_exact_unless_it_is_a_terminal(tmp_path):
    rows, (screen, device) = pd.DataFrame({"title": ["\x1b[2JEmma"]}), pty.openpty()
    tty.setraw(device)
    for path in (tmp_path / "out.csv", Path(os.ttyname(device))):
        write_rows(rows, path, as_json=False)
    assert ((tmp_path / "out.csv").read_text(), os.read(screen, 99)) == ("title\n\x1b[2JEmma\n", b"title\n [2JEmma\n")
    os.close(screen)
    os.close(device)


def test_notes_and_progress_bars_give_no_command(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    shown = io.StringIO()
    monkeypatch.setattr(progress, "_console", lambda: Console(file=shown, force_terminal=True, color_system=None))
    with progress.progress("Reading \x1b]0;Emma"):
        progress.note("\x1b]0;Dune")
    assert all(words in shown.getvalue() for words in (" ]0;Emma", " ]0;Dune"))
    assert "\x1b]" not in shown.getvalue()
