"""The part of an export that holds feeds, their items, and what readers keep."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import numpy as np
from pydantic import Field, RootModel, field_validator

from booklook.graph.runner import Graph, Writer
from booklook.progress import note
from booklook.reading.books.standing import Standing
from booklook.reading.events import Event
from booklook.reading.feeds.limits import ITEMS_KEPT, MOST_FEEDS
from booklook.reading.feeds.markup import web_address
from booklook.reading.feeds.records import TIME, Count, Item, ReadingState, Record, Share, Visit
from booklook.reading.kept import read_kept
from booklook_loaders.records import FEEDS, KEPT, Records, read_records
from booklook_loaders.report import counted
from booklook_loaders.restore import is_export


class _Feed(Record):
    address: str
    title: str
    items: list[Item]


class _Visit(Visit):
    kind: Literal["Visit"]


class _State(ReadingState):
    kind: Literal["ReadingState"]
    reader: str

    @field_validator("learner")
    @classmethod
    def _opens(cls, state: str | None) -> str | None:
        from booklook.reading.learner import Learner  # a second's work, which other loads are spared

        try:
            with np.errstate(divide="raise", invalid="raise"):
                Learner.loads(state).learn("", [Event.READ])
        except ValueError, LookupError, TypeError, ArithmeticError, RecursionError, zlib.error:
            raise ValueError("it is damaged") from None
        return state


class _BookLog(Record):
    kind: Literal["BookLog"]
    reader: str
    book: str
    title: str | None = None
    verdict: Standing
    visits: Count
    seconds: float
    share_read: Share
    interest: float
    last_read: Annotated[int, TIME]


_Kept = RootModel[Annotated[_Visit | _State | _BookLog, Field(discriminator="kind")]]


@dataclass(frozen=True)
class Backup:
    feeds: list[_Feed]
    kept: dict[str, dict[str, list[dict[str, Any]]]]  # by reader, then by kind

    @property
    def counts(self) -> dict[str, int]:
        """Of what there is any of."""
        kept = sum(len(rows) for kinds in self.kept.values() for rows in kinds.values())
        return {name: count for name, count in {"feeds": len(self.feeds), "reading records": kept}.items() if count}


EMPTY_BACKUP = Backup([], {})


def records_of(graph: Graph, reader: str | None = None) -> Records:
    """Everything, or only what one reader keeps."""
    if reader is not None:
        return {KEPT: read_kept(graph, reader)}
    kept = [row for [keeper] in graph.read("reading/keepers") for row in read_kept(graph, keeper)]
    return {FEEDS: list(_feeds(graph)), KEPT: kept}


def read_backup(export: Path, prefix: str = "") -> Backup:
    """Empty unless `export` is an export with reading data."""
    if not is_export(export):
        return EMPTY_BACKUP
    kept: dict[str, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for line in read_records(export, KEPT, _Kept):
        row = line.root.model_dump(exclude={"reader", "kind"})
        if "book" in row:
            row["book"] = prefix + row["book"]
        kept[prefix + line.root.reader][line.root.kind].append(row)
    return Backup(read_records(export, FEEDS, _Feed), kept)


def restore(graph: Graph, backup: Backup, were_here: set[str]) -> bool:
    """Add what the library lacks, once it has the readers, and say whether that changed it.

    A reader who was here may have deleted their record since the export, so only they can turn recording on.
    """
    changes = [_restore_feeds(graph, backup.feeds)] if backup.feeds else []
    for reader, kinds in backup.kept.items():
        states = [state | {"recording": False} if reader in were_here else state for state in kinds["ReadingState"]]
        rows = {"states": states[:1], "visits": kinds["Visit"], "logs": kinds["BookLog"]}
        for added, left_out in graph.write("reading/restore_kept", reader=reader, **rows):
            changes.append(added > 0)
            if added and reader in were_here:
                note(f"Restored {counted(added, 'reading record')} of {reader!r}, even if they have deleted it since.")
            if left_out:
                note(
                    f"{reader!r} already has a reading record here, so {left_out:,} of the export's visits were left "
                    "out. To restore them instead, delete that record on their page and load again."
                )
    return any(changes)


def _feeds(graph: Graph) -> Iterator[dict[str, Any]]:
    for [feed] in graph.read("reading/get_feeds"):
        items = [item for [item] in graph.read("reading/get_items", address=feed["address"])]
        yield {"address": feed["address"], "title": feed["title"], "items": items}


def _restore_feeds(graph: Graph, feeds: list[_Feed]) -> bool:
    """An export may be someone else's, and must not have the server read this machine's files."""
    graph.create_schema()
    stored = {feed["address"] for [feed] in graph.read("reading/get_feeds")}
    on_web = []
    for feed in (feed for feed in feeds if feed.address not in stored):
        if web_address(feed.address) == feed.address:
            on_web.append(feed)
        else:
            note(f"Left out the feed {feed.address}, which is not on the web. `booklook reading feeds add` takes it.")
    room = max(MOST_FEEDS - len(stored), 0)
    if surplus := len(on_web[room:]):
        note(f"Left out {counted(surplus, 'feed')}, as a library can have {MOST_FEEDS}. Remove some and load again.")
    if added := [feed for feed in on_web[:room] if _restore_feed(graph, feed)]:
        hosts = ", ".join(sorted({str(urlsplit(feed.address).hostname) for feed in added}))  # a path may hold a key
        note(
            f"Added {counted(len(added), 'feed')}, which `serve` will fetch from: {hosts}. "
            "`booklook reading feeds remove` removes one."
        )
    return bool(added)


def _restore_feed(graph: Graph, feed: _Feed) -> bool:
    def add(writer: Writer) -> bool:
        if is_new := bool(writer.write("reading/add_feeds", feeds=[feed.model_dump(exclude={"items"})])):
            items = [item.model_dump() for item in feed.items]
            writer.write("reading/put_items", address=feed.address, facts={}, items=items, kept=ITEMS_KEPT)
        return is_new

    return graph.transact(add)
