"""Each parser as a function of bytes and an empty folder, with the seeds that it starts from."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from booklook.errors import BookLookError
from booklook.graph.elements import elements
from booklook.reading.backup import read_backup
from booklook.reading.books.verdicts import judge_books
from booklook.reading.events import Event
from booklook.reading.feeds.download import Document
from booklook.reading.feeds.markup import plain_text, safe_html
from booklook.reading.feeds.parsing import listed_addresses, parse_feed
from booklook.reading.learner import Learner
from booklook_loaders import isbn
from booklook_loaders.authors import split_names
from booklook_loaders.box_sets import BoxSet
from booklook_loaders.catalogue import table
from booklook_loaders.dates import read_dates
from booklook_loaders.described import describe_works
from booklook_loaders.errors import InputError
from booklook_loaders.finder import Finder
from booklook_loaders.koreader import read_statistics
from booklook_loaders.load import load
from booklook_loaders.personal.read import read_export
from booklook_loaders.questions import read_pairs, read_readers
from booklook_loaders.report import Report
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet
from booklook_loaders.spelling import restore_letters
from booklook_loaders.visit_log import read_visit_log
from booklook_loaders.works import work_keys
from fuzz import samples

REFUSALS = InputError, BookLookError
NEXT_FILE = b"\x1c"  # between the files of a folder

type Parser = Callable[[bytes, Path], object]


class Target(NamedTuple):
    parse: Parser
    seeds: list[bytes]


def of_text(parse: Callable[[str], object], seeds: Sequence[str]) -> Target:
    return Target(lambda data, _: parse(data.decode(errors="replace")), [seed.encode() for seed in seeds])


def of_file(parse: Callable[[Path], object], seeds: Sequence[str | bytes]) -> Target:
    def write_and_parse(data: bytes, folder: Path) -> object:
        (folder / "input").write_bytes(data)
        return parse(folder / "input")

    return Target(write_and_parse, [seed.encode() if isinstance(seed, str) else seed for seed in seeds])


def of_folder(parse: Callable[[Path], object], seeds: Sequence[Mapping[str, str]]) -> Target:
    """The first byte chooses a seed, whose file names are used."""

    def write_and_parse(data: bytes, folder: Path) -> object:
        names = seeds[sum(data[:1]) % len(seeds)]
        for name, content in zip(names, data[1:].split(NEXT_FILE), strict=False):
            (folder / name).write_bytes(content)
        return parse(folder)

    packed = [NEXT_FILE.join(text.encode() for text in files.values()) for files in seeds]
    return Target(write_and_parse, [bytes([number]) + files for number, files in enumerate(packed)])


def _load(path: Path) -> None:
    """What is accepted must also be fit to store."""
    catalogue, report = load(path)
    report.lines()
    elements(catalogue)
    catalogue.ratings["at"].dropna().dt.to_pydatetime()


def _records(folder: Path) -> None:
    backup = read_backup(folder)
    for kinds in backup.kept.values():
        for state in kinds["ReadingState"]:
            Learner.loads(state["learner"]).learn("AAA=", [Event.READ])


def _titles(text: str) -> None:
    titles, _, authors = zip(*(line.partition("\t") for line in text.split("\n")), strict=True)
    books = table("books", pd.DataFrame({"book": titles, "title": titles}))
    work_keys(books["title"], pd.Series(authors, dtype="str"), books["number"])
    works = describe_works(books.assign(authors=list(map(split_names, authors)), identifiers=[("1",)] * len(books)))
    finder = Finder(works[::2])
    for title, work in zip(titles, works, strict=True):
        finder.find(work)
        BoxSet.called(title)
        restore_letters(title, text)


def _dates(text: str) -> None:
    sheet = Sheet("input", pd.DataFrame({"at": text.split("\n")}, dtype="str"), Report())
    read_dates(sheet, "at").dropna().dt.to_pydatetime()


def _values(text: str) -> None:
    isbn.spellings(isbn.restore(text) or text)
    with suppress(InputError):
        assert Scale.parse(text).love_above < float("inf")


def _questions(path: Path) -> None:
    with suppress(InputError):
        read_pairs(path)
    read_readers(path)


def _statistics(path: Path) -> None:
    judge_books(read_statistics(path).turns.rename(columns={"id": "book"}))


def _feed(data: bytes, _: Path) -> None:
    if listed_addresses(Document(data)) is None:
        parse_feed(Document(data), "https://gazette.example/feed")


TARGETS = {
    "generic": of_folder(_load, samples.GENERIC),
    "packed": of_file(_load, samples.PACKED),
    "known": of_folder(_load, samples.KNOWN),
    "json-lines": of_folder(_load, samples.JSON_LINES),
    "export": of_folder(_load, samples.EXPORT),
    "records": of_folder(_records, samples.RECORDS),
    "personal": of_file(read_export, samples.PERSONAL),
    "questions": of_file(_questions, samples.QUESTIONS),
    "visits": of_file(read_visit_log, samples.VISITS),
    "koreader": of_file(_statistics, samples.STATISTICS),
    "titles": of_text(_titles, samples.TITLES),
    "dates": of_text(_dates, samples.DATES),
    "values": of_text(_values, samples.VALUES),
    "feeds": Target(_feed, [seed.encode() for seed in samples.FEEDS]),
    "markup": of_text(lambda text: plain_text(safe_html(text, "https://gazette.example/")), samples.MARKUP),
}
