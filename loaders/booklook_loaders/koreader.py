"""KOReader's `statistics.sqlite3`: books, and a row for each stay on a page."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from booklook_loaders.errors import InputError
from booklook_loaders.limits import LARGEST_STATISTICS, LONGEST_NAME, MB
from booklook_loaders.names import in_reading_order

SQLITE = b"SQLite format 3\0"
LATEST_TIME = 2**36  # in the year 4147; one that is much later cannot be shown or exported
SIDE_FILES = ("-wal", "-journal")
UNKNOWN = "N/A"
WHERE_IT_IS = "copy koreader/settings/statistics.sqlite3 from the device"
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
_BOOKS = "SELECT id, CAST(title AS TEXT), CAST(authors AS TEXT) FROM book ORDER BY id"
_TURNS = """
    SELECT id_book AS id, page, start_time AS start, duration AS seconds,
           coalesce(nullif(total_pages, 0), pages) AS pages
    FROM page_stat_data JOIN book ON book.id = id_book ORDER BY start_time, id_book, page
"""


@dataclass(frozen=True)
class Statistics:
    books: pd.DataFrame  # `title` and `authors`, indexed by id; only those with page turns
    turns: pd.DataFrame  # the book's `id`, `page`, `start`, `seconds`, and its `pages` at that moment; oldest first
    unusable_turns: int


def read_statistics(path: Path) -> Statistics:
    _check_file(path)
    try:
        with _opened_copy(path) as database:
            _check_contents(database, path.name)
            books, rows = database.execute(_BOOKS).fetchall(), database.execute(_TURNS)
            turns = pd.DataFrame(rows.fetchall(), columns=[column[0] for column in rows.description])
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's own message may quote the damage
        raise InputError(f"{path.name} is damaged, or is not KOReader's ({error}); {WHERE_IT_IS}") from None
    turns = turns.apply(pd.to_numeric, errors="coerce").astype(float)
    is_sound = np.isfinite(turns).all(axis=1) & turns["page"].between(1, turns["pages"]) & (turns["seconds"] > 0)
    is_sound &= turns["start"].between(0, LATEST_TIME) & (turns["seconds"] <= LATEST_TIME)
    if not is_sound.any():
        raise InputError(f"{path.name} has no page turns; turn on KOReader's reading statistics, read, and try again")
    described = pd.DataFrame(
        [((title or "").strip()[:LONGEST_NAME] or UNKNOWN, _authors(authors or "")) for _, title, authors in books],
        index=[book for book, *_ in books],
        columns=["title", "authors"],
    )
    return Statistics(described[described.index.isin(turns["id"][is_sound])], turns[is_sound], int((~is_sound).sum()))


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path} is not a file; {WHERE_IT_IS}")
    if sum(file.stat().st_size for file in _parts(path).values()) > LARGEST_STATISTICS:
        raise InputError(f"{path.name} is over {LARGEST_STATISTICS // MB} MB, too large for KOReader's; {WHERE_IT_IS}")
    with path.open("rb") as file:
        if file.read(len(SQLITE)) != SQLITE:
            raise InputError(f"{path.name} is not an SQLite database; {WHERE_IT_IS}")


def _parts(path: Path) -> dict[str, Path]:
    """The database and the files that SQLite keeps beside it, by suffix."""
    return {suffix: file for suffix in ("", *SIDE_FILES) if (file := Path(f"{path.resolve()}{suffix}")).is_file()}


@contextmanager
def _opened_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """Even to read a database, SQLite may wait for a lock, or write beside it. A copy leaves the device alone."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "statistics")
        for suffix, file in _parts(path).items():
            shutil.copyfile(file, f"{copy}{suffix}")
        with closing(sqlite3.connect(copy)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            yield database


def _check_contents(database: sqlite3.Connection, name: str) -> None:
    tables = {table for (table,) in database.execute(_TABLES)}
    if "page_stat" in tables and "page_stat_data" not in tables:
        raise InputError(f"{name} is from an old KOReader; open a book in a current one, which converts it")
    if not {"book", "page_stat_data"} <= tables:
        raise InputError(f"{name} does not hold KOReader's reading statistics; {WHERE_IT_IS}")
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise InputError(f"{name} is damaged; close KOReader, and {WHERE_IT_IS}")


def _authors(cell: str) -> tuple[str, ...]:
    names = (line.strip() for line in cell[:LONGEST_NAME].splitlines())
    return tuple(dict.fromkeys(in_reading_order(name) for name in names if name not in ("", UNKNOWN)))
