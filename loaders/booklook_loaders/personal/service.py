"""What a module for one service's export provides."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from booklook_loaders.layout import Layout
from booklook_loaders.sheet import Sheet


@dataclass(frozen=True)
class Service:
    """Layouts name their columns from one list, and leave out private notes, which are therefore never read.

    All have `title`, `author` and `rating`. They may have `goodreads`, `isbn`, `isbn13`, `year`, `review`, the dates
    `finished`, `stopped`, `started` and `added`, and whatever `shelves` needs.
    """

    name: str
    layout: Layout
    signs: str  # header keys, any of which tells this export from other tables of books
    shelves: Callable[[Sheet], pd.Series]  # each row's State: read, abandoned, reading or wants
    split_authors: Callable[[str], list[str]]
    headerless: tuple[Layout, ...] = ()
