"""What the `$names` in the steps stand for. Each is made when a step first needs it."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import numpy as np
import pandas as pd
from feeds import write_feed
from importing import invent_export
from load_reviews import write_reviews
from long_tail import SHAPES, write_library
from scratch import ScratchLibrary

from booklook import readers
from booklook.shelves import NO_OPINION
from booklook.snapshot import Snapshot
from booklook_loaders.load import load as read_files

FEWEST_OPINIONS = 5  # of a usual reader or book; in a sparse library the plain median has next to none
HEAVY_READER, HEAVY_SHELF = "the heavy reader", 10_000
HEAVY_SHARE = 0.95  # of the catalogue at most, so that there is still a list to make
BATCH_SHARE = 0.05  # of the readers, so that ten times the library asks for ten times the lists
BULK_READERS = 20_000
PAIRS = 10_000
PLANT_READER = Path(__file__).with_name("plant_reader.cypher").read_text()


def generated(shape: str, keep: Path, seed: int) -> Path:
    folder = keep / f"{shape}-{seed}" / "files"
    if not folder.exists():  # it gets its name only when it is whole
        write_library(SHAPES[shape], draft := folder.with_name("draft"), seed)
        draft.rename(folder)
    return folder


class Inputs:
    """Each attribute is a `$name`. `extreme` turns `$reader` and `$book` into the hardest that there are."""

    newcomer = "a newcomer"

    def __init__(self, library: ScratchLibrary, files: Path, keep: Path, seed: int) -> None:
        self.library, self.files, self.home, self.extreme = library, files, library.home, False
        self._keep, self._seed = keep, seed
        self._folder = library.home / "inputs"  # so they go when the library is loaded afresh
        self._outputs = library.home / "outputs"

    @property
    def reader(self) -> str:
        return self._heavy_reader if self.extreme else self._chosen["reader"]

    @property
    def book(self) -> str:
        return self._chosen["most read" if self.extreme else "book"]

    @property
    def books(self) -> list[str]:
        return [self.book]

    @property
    def title(self) -> str:
        return self._chosen["titles"][self.book]

    @property
    def other_reader(self) -> str:
        return self._chosen["other reader"]

    @property
    def other_book(self) -> str:
        return self._chosen["other book"]

    @property
    def rating(self) -> float:
        return self._chosen["high"]

    @property
    def batch(self) -> Path:
        return self._table("batch")

    @property
    def bulk(self) -> Path:
        return self._table("bulk")

    @property
    def pairs(self) -> Path:
        return self._table("pairs")

    @property
    def output(self) -> Path:
        """A path that nothing has yet. It replaces the last, as an export may take gigabytes."""
        shutil.rmtree(self._outputs, ignore_errors=True)
        self._outputs.mkdir()
        return Path(mkdtemp(dir=self._outputs), "output")

    @property
    def source(self) -> Path:
        return generated("small", self._keep, self._seed + 1)

    @cached_property
    def export(self) -> Path:
        file = self._file("goodreads.csv")
        invent_export(read_files(self.files)[0]).drop(columns="Answer").to_csv(file, index=False)
        return file

    @cached_property
    def reviews(self) -> Path:
        write_reviews(file := self._file("reviews.json"), 2000, damaged=False)
        return file

    @cached_property
    def feed(self) -> Path:
        write_feed(file := self._file("feed.xml"), range(200), np.random.default_rng(self._seed))
        return file

    @property
    def item(self) -> str:
        return self.library.graph.read("reading/unread_items", reader=self.reader, limit=1)[0]["ids"][0]

    @cached_property
    def page_turns(self) -> Path:
        """KOReader's statistics of 50 books of 300 pages."""
        books = pd.DataFrame(self._chosen["shelf"], columns=["title", "authors"]).assign(pages=300)
        ids, pages = np.divmod(np.arange(300 * len(books)), 300)
        turns = pd.DataFrame({"id_book": ids, "page": pages + 1, "duration": 60, "total_pages": 300})
        with closing(sqlite3.connect(file := self._file("statistics.sqlite3"))) as database:
            books.to_sql("book", database, index_label="id", if_exists="replace")
            turns.assign(start_time=1_700_000_000 + 60 * turns.index).to_sql(
                "page_stat_data", database, if_exists="replace"
            )
        return file

    @cached_property
    def _heavy_reader(self) -> str:
        if not readers.exists(self.library.graph, HEAVY_READER):
            shelf = {name: self._chosen[name] for name in ("loves", "hates", "high", "low")}
            self.library.graph.driver.execute_query(PLANT_READER, shelf, reader=HEAVY_READER)
        return HEAVY_READER

    @cached_property
    def _chosen(self) -> dict[str, Any]:
        """Kept in a file, so that runs of different groups ask about the same readers and books."""
        if not (file := self._file("chosen.json")).exists():
            snapshot, random = self.library.snapshot(), np.random.default_rng(self._seed)
            for name, table in _questions(snapshot, random).items():
                table.to_csv(self._file(f"{name}.csv"), index=False)
            file.write_text(json.dumps(_subjects(snapshot, random)))
        return json.loads(file.read_text())

    def _table(self, name: str) -> Path:
        _ = self._chosen
        return self._file(f"{name}.csv")

    def _file(self, name: str) -> Path:
        self._folder.mkdir(exist_ok=True)
        return self._folder / name


def _questions(snapshot: Snapshot, random: np.random.Generator) -> dict[str, pd.DataFrame]:
    shelves, ids = snapshot.shelves, snapshot.community.ids
    shuffled = pd.DataFrame({"reader": ids[random.permutation(np.unique(shelves.readers))]})
    pairs = {
        "reader": ids[random.choice(shelves.readers, PAIRS)],
        "book": snapshot.book_ids(random.choice(shelves.books, PAIRS)),
    }
    return {
        "batch": shuffled[: round(BATCH_SHARE * len(shuffled))],
        "bulk": shuffled[:BULK_READERS],
        "pairs": pd.DataFrame(pairs),
    }


def _subjects(snapshot: Snapshot, random: np.random.Generator) -> dict[str, Any]:
    """Neither `reader` nor the heavy one has shelved the books that are asked about, so steps may rate them."""
    shelves, books, ids = snapshot.shelves, snapshot.books, snapshot.community.ids
    judged = shelves.only(shelves.opinions != NO_OPINION)
    fame = np.bincount(shelves.books, minlength=len(books))
    is_named = books["title"].notna().to_numpy() & (books["author"] >= 0).to_numpy()
    most_read = np.argmax(fame * is_named)
    book, other_book = _near_median(np.bincount(judged.books, minlength=len(books)) * is_named, random)[:2]
    asked = [most_read, book, other_book]
    usual = _near_median(np.bincount(judged.readers, minlength=len(ids)), random)
    reader, other_reader = usual[~np.isin(usual, shelves.readers[np.isin(shelves.books, asked)])][:2]
    # Drawn by fame, as a real shelf is.
    drawn = np.argsort(random.exponential(size=len(books)) / (fame + 1))
    drawn = drawn[~np.isin(drawn, asked)][: min(HEAVY_SHELF, int(HEAVY_SHARE * len(books)))]
    is_loved, named = random.random(len(drawn)) < 0.6, books.iloc[drawn[is_named[drawn]][:50]]
    return {
        "reader": ids[reader],
        "other reader": ids[other_reader],
        **dict(zip(["most read", "book", "other book"], books["book"][asked], strict=True)),
        "titles": dict(zip(books["book"][asked], books["title"][asked], strict=True)),
        "loves": books["book"][drawn[is_loved]].tolist(),
        "hates": books["book"][drawn[~is_loved]].tolist(),
        "shelf": list(zip(named["title"], snapshot.names["author"][named["author"]], strict=True)),
        "high": float(snapshot.scale.top),
        "low": float(snapshot.scale.low),
    }


def _near_median(opinions: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Rows, the nearest to the median first."""
    rows = random.permutation(np.flatnonzero(opinions >= FEWEST_OPINIONS))
    return rows[np.argsort(abs(opinions[rows] - np.median(opinions[rows])), kind="stable")]
