"""What the readers who loved a book also loved, and didn't. It needs no model."""

from typing import Any

import pandas as pd

from booklook.books import Book, describe, resolve
from booklook.graph.runner import Graph
from booklook.visibility import UNRESTRICTED, Viewer
from booklook_loaders.works import work_keys

SPARE = 10  # as other editions of the same works will be dropped


def similar(
    graph: Graph, book_name: str, top: int, *, viewer: Viewer = UNRESTRICTED
) -> tuple[Book, list[dict[str, Any]]]:
    """The book, then up to `top` rows of each side. `loved` and `hated` count only readers who loved the book."""
    book = resolve(graph, book_name, viewer=viewer)
    sides = {
        row["also_loved"]: row["books"]
        for row in graph.read("explain/similar", book=book.book, limit=top + SPARE, viewer=viewer.parameter)
    }
    rows = []
    for also_loved, side in ((True, "also loved"), (False, "didn't love")):
        counts = {found["book"]: found for found in sides.get(also_loved, [])}
        others = _one_of_each_work([book, *describe(graph, list(counts))])[1 : top + 1]
        rows += [
            {"side": side, "book": other.book, "title": other.title, "author": other.byline or None}
            | counts[other.book]
            for other in others
        ]
    return book, rows


def _one_of_each_work(books: list[Book]) -> list[Book]:
    facts = pd.DataFrame([(book.title, next(iter(book.authors), None), book.number) for book in books])
    works = work_keys(facts[0], facts[1], facts[2])
    return [book for book, is_twin in zip(books, works.notna() & works.duplicated(), strict=True) if not is_twin]
