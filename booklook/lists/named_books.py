"""A file that names some books: a shortlist, or what is in stock."""

from pathlib import Path

import pandas as pd

from booklook.books import existing, resolve, works_of
from booklook.errors import BookLookError, GraphAwayError, NotFoundError
from booklook.graph.runner import Graph
from booklook.progress import note
from booklook.visibility import UNRESTRICTED, Viewer
from booklook_loaders import files, limits
from booklook_loaders.generic import ABOUT_A_BOOK, BOOK
from booklook_loaders.layout import Layout
from booklook_loaders.preview import Preview
from booklook_loaders.reader import read_sheet
from booklook_loaders.report import Report

BOOKS = Layout("books", {"book": f"{BOOK} books id {ABOUT_A_BOOK['title']}"}, needs="book")
MOST_SEARCHES = 300  # ids are looked up all at once, but each title or ISBN takes a search


def read_names(path: Path) -> list[str]:
    """The `book` column, or the lines of a file with no header."""
    files.check_size(path, limits.QUESTIONS)
    match, report = Preview.of(path).match([BOOKS]), Report()
    if match and not match.preamble:
        names = read_sheet(match, report).text("book").dropna().tolist()
        for fault in report.rejected:
            raise BookLookError(f"{path.name} line {fault.lines[0]}: {fault.reason}. Mend or remove that row.")
    else:
        data = files.read_bytes(path)
        names = files.to_utf8(data, files.find_encoding(data, path.name), path.name).decode().splitlines()
    return list(dict.fromkeys(filter(None, (name.strip().strip('"') for name in names))))


def find_all(graph: Graph, names: list[str], *, viewer: Viewer = UNRESTRICTED) -> tuple[str, ...]:
    """The ids of the books that these ids, ISBNs or titles name. Those that name no one book get a note."""
    ids = works_of(graph, pd.Series(names, dtype="str")).tolist()
    found, failures = dict.fromkeys(existing(graph, ids, viewer=viewer)), []
    others = [name for name, work in zip(names, ids, strict=True) if work not in found]
    for name in others[:MOST_SEARCHES]:
        try:
            found[resolve(graph, name, may_guess=True, viewer=viewer).book] = None
        except GraphAwayError:
            raise
        except BookLookError as error:
            failures.append(str(error))
    failures += [f"Only {MOST_SEARCHES} titles or ISBNs are searched for; give ids."] * len(others[MOST_SEARCHES:])
    if not found:
        raise NotFoundError(f"None of the books named was found. {failures[0] if failures else 'Name at least one.'}")
    if failures:
        note(f"Passed over {len(failures):,} of the {len(names):,} books named. {failures[0]}")
    return tuple(found)
