"""Give every row of an import a book: the catalogue's, one that an earlier import added, or a new one."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

from booklook.graph.runner import Graph
from booklook.importing.candidates import find_candidates, seen_authors
from booklook.importing.new_books import describe_new_books, new_ids
from booklook.visibility import NO_ID
from booklook_loaders.catalogue import GOODREADS, PERSONAL
from booklook_loaders.columns import matches
from booklook_loaders.described import Work, describe_works
from booklook_loaders.finder import Finder
from booklook_loaders.series import series_in
from booklook_loaders.spelling import LOST_LETTER, restore_letters


class Found(StrEnum):
    IN_CATALOGUE = "catalogue"
    IMPORTED_BEFORE = "imported before"
    NEW = "new"


@dataclass(frozen=True)
class Matches:
    rows: pd.DataFrame  # `book`, `found`, and `stand_in`: the book that an import added before the catalogue had it
    new_books: dict[str, pd.DataFrame]  # a Catalogue's books, authors and editions


def match(graph: Graph, rows: pd.DataFrame) -> Matches:
    """`rows` are those of Exports, each with its `reader`. Without that column they are a stranger's."""
    owners = rows.get("reader", pd.Series(NO_ID, rows.index))
    readers = set(owners.tolist()) - {NO_ID}
    # The first row to name a new book describes it, so the fullest goes first, whatever the order of the file.
    wanted = _as_books(_restore_lost_letters(graph, rows, readers)).sort_values(["series", "book"], na_position="last")
    with ThreadPoolExecutor(1) as pool:
        finding = pool.submit(find_candidates, graph, wanted)
        wanted_works, candidates = describe_works(wanted), finding.result()
    known = candidates.books
    works = list(zip(describe_works(known), (known["source"] == PERSONAL).tolist(), strict=True))
    catalogue = Finder(work for work, is_personal in works if not is_personal)
    imported = Finder((work for work, is_personal in works if is_personal), wary=True)
    stored, keepers = set(known["book"].tolist()), dict(candidates.keepers)

    def place(work: Work, reader: str) -> tuple[str, str, str | None]:
        own = imported.find(work, is_hidden=lambda other: reader not in keepers.get(other.id, [reader]))
        if listed := catalogue.find(work):
            return listed.id, Found.IN_CATALOGUE.value, own.id if own else None
        if not own:
            imported.add(own := work)
            keepers.setdefault(own.id, [reader])
        return own.id, (Found.IMPORTED_BEFORE if own.id in stored else Found.NEW).value, None

    places = map(place, wanted_works, owners[wanted.index].tolist(), strict=True)
    placed = pd.DataFrame(places, wanted.index, ["book", "found", "stand_in"], dtype="str")
    new = wanted.assign(book=placed["book"])[placed["found"] == Found.NEW]
    return Matches(placed.sort_index(), describe_new_books(new, candidates.seen_by(graph, readers)))


def _restore_lost_letters(graph: Graph, rows: pd.DataFrame, readers: set[str]) -> pd.DataFrame:
    """A file that was saved in a narrow encoding has "Bront?" for "Brontë". The library knows what was meant."""
    rows = rows.copy()
    if (garbled := matches(rows["authors"].map("".join), r"[?\x{fffd}]")).any():
        [[stored]] = graph.read("store/author_names")
        known = " ".join(seen_authors(graph, [name for name in stored if not name.isascii()], readers))
        restored = rows["authors"][garbled].map(lambda names: tuple(restore_letters(name, known) for name in names))
        rows["authors"] = rows["authors"].mask(garbled, restored)
    if (garbled := matches(rows["title"], LOST_LETTER)).any():
        books = find_candidates(graph, _as_books(rows[garbled])).seen_by(graph, readers).books
        known = " ".join(pd.concat([books["title"], books["original_title"]]).dropna())
        rows.loc[garbled, "title"] = [restore_letters(title, known) for title in rows["title"][garbled]]
    return rows


def _as_books(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row as the book that it would become if nothing matched it."""
    goodreads = (GOODREADS + rows["goodreads"]).fillna("").tolist()
    books = rows[["title", "authors", "year", "isbns"]].join(series_in(rows["title"]))
    books["original_title"] = pd.Series(dtype="str")
    books["identifiers"] = [
        (own, *isbns) if own else isbns for own, isbns in zip(goodreads, rows["isbns"], strict=True)
    ]
    return books.assign(book=new_ids(books))
