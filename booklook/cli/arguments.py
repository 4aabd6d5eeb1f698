"""What several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from booklook.library import Library
    from booklook_loaders.scale import Scale

LONGEST_LIST = 1000


def text(typed: str) -> str:
    """An id or a title, trimmed as it is in a file."""
    try:
        return typed.encode().decode().strip()
    except UnicodeEncodeError:
        raise typer.BadParameter("it is not valid text; check the terminal's encoding.") from None


def split_assignments(assignments: list[str] | None, option: str) -> list[tuple[str, str]]:
    parts = [assignment.partition("=") for assignment in assignments or []]
    if bare := [name for name, equals, _ in parts if not equals]:
        raise typer.BadParameter(f"{option} takes NAME=VALUE, and you gave {bare[0]!r}.")
    return [(name.strip(), value.strip()) for name, _, value in parts]


def parse_scale(typed: str | None) -> Scale | None:
    from booklook_loaders.scale import Scale

    return None if typed is None else Scale.parse(typed)


def open_library() -> Library:
    from booklook.library import Library

    return Library.from_environment()


Reader = Annotated[str, typer.Argument(metavar="READER", parser=text, help="A reader's id.")]
Book = Annotated[str, typer.Argument(metavar="BOOK", parser=text, help="An id, an ISBN or a title.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Top = Annotated[int, typer.Option(min=1, max=LONGEST_LIST, help="How many books.")]
Output = Annotated[Path | None, typer.Option(help="Write CSV to this file.")]
ModelName = Annotated[str | None, typer.Option("--model", help="By default the hybrid, or else the one trained last.")]
Device = Annotated[
    str | None, typer.Option(help="Where rbm and anr train: cpu, cuda or cuda:1. By default a GPU, if there is one.")
]
Source = Annotated[
    Path | None, typer.Option(metavar="PATH", help="For cbt and kscbt: denser ratings, in any form that `load` reads.")
]
SourceScale = Annotated[str | None, typer.Option(help="The source's lowest and highest rating, as in 1-10.")]
Counter = Annotated[
    Literal["cypher", "matrix"] | None,
    typer.Option(help="Count squares in the live graph, or in the cached snapshot, which is faster."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", parser=text, help="Run on the workers of this Dask scheduler, as in tcp://HOST:8786."
    ),
]
