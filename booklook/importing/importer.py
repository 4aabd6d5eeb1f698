"""Import members' exports into a library, in one transaction."""

from dataclasses import dataclass, replace

import pandas as pd

from booklook.books import describe
from booklook.errors import BookLookError
from booklook.graph.elements import elements
from booklook.graph.header import set_scale
from booklook.graph.read import read_shelves
from booklook.graph.runner import Graph, Writer
from booklook.graph.write import Changes, write_changes
from booklook.importing.matching import match
from booklook.importing.members import Member
from booklook.importing.shelving import PAIR, Shelving, plan_shelving
from booklook.library import Library
from booklook.merge import on_scale
from booklook.progress import progress
from booklook.readers import drop_unshelved
from booklook_loaders.catalogue import COLUMNS, PERSONAL, Catalogue, table
from booklook_loaders.columns import is_among
from booklook_loaders.personal.read import STARS
from booklook_loaders.scale import Scale


@dataclass(frozen=True)
class Outcome:
    rows: pd.DataFrame  # the Exports' rows, with `file`, `reader`, `book` and `found`, rated on the library's scale
    shelving: Shelving
    gone_names: dict[str, str]  # by book; one that was pruned may no longer be in the library
    scale: Scale | None
    last_year: int | None  # of the catalogue


def import_members(library: Library, members: list[Member], *, same_ids: bool = False, prune: bool = False) -> Outcome:
    """With `prune`, what an earlier export from the same service had, and this one lacks, leaves the shelves."""
    if prune:
        _check_whole(members)
    rows = pd.concat(
        [m.export.rows.assign(file=m.export.name, reader=m.reader, via=m.export.report.format) for m in members],
        ignore_index=True,
    )
    library.whole_header()  # before waiting for the lock, which an unfinished load may hold
    with library.rebuild_lock():
        graph, scale = library.graph, library.whole_header().scale
        readers = rows["reader"].unique().tolist()
        newcomers = _newcomers(graph, readers, same_ids)
        with progress("Matching books"):
            matches = match(graph, rows)
        rows = rows.join(matches.rows)
        tables = matches.new_books | {
            "ratings": rows,
            "readers": pd.DataFrame({"reader": newcomers, "source": PERSONAL}),
        }
        stars = STARS if rows["rating"].notna().any() else None
        incoming = Catalogue(stars, **{name: table(name, tables.get(name)) for name in COLUMNS})
        # One member's quarter star must not change the scale for everyone.
        incoming = replace(on_scale(incoming, scale), scale=scale or stars)
        stand_ins = rows[["reader"]].assign(book=rows["stand_in"])

        def write(writer: Writer) -> Shelving:
            # The shelves are read under the lock, so no `rate` can slip in between the reading and the writing.
            graph.catch_up()  # on a cluster, the reading may go to a server that lags
            shelving = plan_shelving(read_shelves(graph, readers), incoming.ratings, stand_ins)
            dropped = pd.concat([shelving.moved, shelving.gone]) if prune else shelving.moved
            put = replace(incoming, ratings=pd.concat([shelving.added, shelving.changed], ignore_index=True))
            if incoming.scale and incoming.scale != scale:
                set_scale(writer, incoming.scale)
            write_changes(writer, Changes({"shelves": dropped[PAIR]}, elements(put)), spare_since=None)
            return shelving

        shelving = graph.transact(write)
        gone_names = {book.book: str(book) for book in describe(graph, shelving.gone["book"].unique().tolist())}
        if prune or len(shelving.moved):
            drop_unshelved(library)
    [[last_year]] = graph.read("store/last_year", without=PERSONAL)
    return Outcome(rows.assign(rating=incoming.ratings["rating"]), shelving, gone_names, incoming.scale, last_year)


def _check_whole(members: list[Member]) -> None:
    for report in (member.export.report for member in members):
        for fault in report.rejected:
            raise BookLookError(
                f"--prune would also remove the books of {fault.summary('unusable row')}. Mend them, or leave it out."
            )


def _newcomers(graph: Graph, readers: list[str], same_ids: bool) -> list[str]:
    """The readers whom the library lacks. One from another source must not silently become a member."""
    sources = {row["reader"]: row["source"] for row in graph.read("store/get_sources", readers=readers)}
    others = pd.Series([reader for reader, source in sources.items() if source != PERSONAL], dtype="str")
    if not same_ids and len(others):
        imported_before = read_shelves(graph, others.tolist()).dropna(subset="via")["reader"]
        for reader in others[~is_among(others, imported_before)]:
            raise BookLookError(
                f"The reader {reader!r} is already in the library from {sources[reader]} data. Choose another id or "
                "add --prefix TEXT to keep them apart, or add --same-ids if they are the same person."
            )
    return [reader for reader in readers if reader not in sources]
