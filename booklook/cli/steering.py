"""The options that steer a list."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from booklook.cli.arguments import text

if TYPE_CHECKING:
    from booklook.library import Library
    from booklook.lists.filters import Filters

Variety = Annotated[bool, typer.Option(help="Only the first or next volume of a series, and two books by one author.")]
Tags = Annotated[
    list[str] | None, typer.Option("--tag", metavar="TAG", parser=text, help="Only books with this tag. Repeat it.")
]
NotTags = Annotated[
    list[str] | None, typer.Option("--not-tag", metavar="TAG", parser=text, help="No book with this tag. Repeat it.")
]
Since = Annotated[int | None, typer.Option(metavar="YEAR", min=-9999, help="Only books from this year or later.")]
Among = Annotated[Path | None, typer.Option(metavar="FILE", help="Only the books in this file, by id, ISBN or title.")]


def build_filters(
    library: Library,
    tags: list[str] | None,
    not_tags: list[str] | None,
    since: int | None,
    among: Path | None,
    *,
    books: list[str] | None = None,
    from_pile: bool = False,
    new_authors: bool = False,
) -> Filters:
    from booklook.books import resolve
    from booklook.lists.filters import Filters

    library.header()
    named = [resolve(library.graph, name, may_guess=True).book for name in books or []]
    if among:
        from booklook.lists.named_books import find_all, read_names  # the loaders take half a second to import

        named += find_all(library.graph, read_names(among))
    shortlist = tuple(dict.fromkeys(named)) or None
    return Filters(from_pile, tuple(tags or ()), tuple(not_tags or ()), since, new_authors, shortlist)
