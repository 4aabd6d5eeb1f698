"""Find which of a catalogue's books each box set holds."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from booklook.text import bare_titles
from booklook_loaders.box_sets import MOST_VOLUMES, BoxSet, may_be_box_set
from booklook_loaders.works import fold, title_key


class Box(NamedTuple):
    row: int
    series: int  # or -1
    volumes: list[float]  # of that series
    named: list[int]  # the rows of the books that it holds by name


class _Book(NamedTuple):
    row: int
    title: str
    words: str  # of the title, made plain
    author: int
    series: int
    name: str  # of the series, made plain
    number: float
    is_box: bool


def open_boxes(books: pd.DataFrame, places: pd.DataFrame) -> Iterator[Box]:
    """`places` is from `places_in_series`. A title that only sounds like a box set gives an empty one."""
    is_box = may_be_box_set(books["title"].where(places["number"].isna()))
    is_near = is_box | books["author"].isin(books["author"][is_box & (books["author"] >= 0)])
    near = places.assign(row=books.index, title=books["title"], author=books["author"], is_box=is_box)
    near = near[is_near & books["title"].notna()]
    near["words"] = title_key(fold(bare_titles(near["title"])))
    by_author = defaultdict(list)
    for book in map(_Book._make, near[list(_Book._fields)].itertuples(index=False)):
        by_author[book.author].append(book)
    for author, written in by_author.items():
        for box in (book for book in written if book.is_box):
            yield _open(box, [book for book in written if book is not box] if author >= 0 else [])


def _open(box: _Book, others: list[_Book]) -> Box:
    """`others` are the rest of its author's books."""
    told, words = BoxSet.called(box.title), f" {box.words} "
    named = [book for book in others if told.is_everything or f" {book.words} " in words]
    in_series = [book for book in others if book.series >= 0 and f" {book.name} " in words]
    series = box.series if box.series >= 0 or not in_series else max(in_series, key=lambda book: len(book.name)).series
    volumes = told.volumes
    if series >= 0 and volumes:  # the numbers are exact, where a title may just echo the series' name
        named = [book for book in named if book.series < 0 and not book.is_box]
    elif series >= 0 and " / " not in box.title:
        numbers = (book.number for book in others if book.series == series and book.number > 1)
        volumes = [float(n) for n in range(1, min(told.size or int(max(numbers, default=1)), MOST_VOLUMES) + 1)]
    else:
        series, volumes = -1, []
        if told.hero and sum(told.hero in book.words for book in others) > 1:
            named = others  # few of a hero's adventures are named for the hero
    return Box(box.row, series, volumes, [book.row for book in named])
