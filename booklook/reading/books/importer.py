"""Bring a reader's KOReader statistics into a library."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from booklook.books import describe
from booklook.graph.runner import Graph
from booklook.importing.matching import Found, match
from booklook.library import Library
from booklook.progress import progress
from booklook.readers import check_id
from booklook.reading.books.standing import read_logs
from booklook.reading.books.verdicts import BookLog, judge_books
from booklook.visibility import Viewer
from booklook_loaders.catalogue import PERSONAL
from booklook_loaders.koreader import Statistics

ONLY_OPENED = "only opened"


def import_statistics(library: Library, reader: str, statistics: Statistics) -> list[dict[str, Any]]:
    """Store a log for each book that the library has, in place of any earlier one, and give a row for each book."""
    library.header()
    check_id(reader)
    graph, books = library.graph, statistics.books
    with progress("Judging books"):
        matched = _match(graph, books.assign(reader=reader))
        # Two files of one book are read as one. A book that the library lacks still shows the reader's habits.
        keys = matched.fillna("unmatched:" + books.index.to_series().astype("str"))
        turns = statistics.turns.assign(book=statistics.turns["id"].map(keys))
        logs = {log.book: log for log in judge_books(turns)}
    visible = describe(graph, matched.dropna().unique().tolist(), viewer=Viewer.read(graph, reader))
    known = {book.book: book.title for book in visible}
    stored = [
        asdict(log) | {"verdict": log.verdict.value, "title": known[key]} for key, log in logs.items() if key in known
    ]
    graph.write("reading/put_book_logs", reader=reader, logs=stored, source=PERSONAL)
    counted = read_logs(graph, [reader]).get(reader, {})
    return [
        {"title": books["title"][row], "book": key if key in known else None}
        | _figures(logs.get(key))
        | {"counts": key in counted}
        for row, key in keys.drop_duplicates().items()
    ]


def _match(graph: Graph, books: pd.DataFrame) -> pd.Series:
    """The library's id for each book, by the rule for exports, though with only a title and authors to go on."""
    rows = books.assign(year=pd.Series(dtype="Int64"), goodreads=pd.Series(dtype="str"), isbns=[()] * len(books))
    found = match(graph, rows).rows
    return found["book"].where(found["found"] != Found.NEW)


def _figures(log: BookLog | None) -> dict[str, Any]:
    return {
        "verdict": log.verdict.value if log else ONLY_OPENED,
        "visits": log and log.visits,
        "minutes": log and round(log.seconds / 60),
        "share_read": log and log.share_read,
    }
