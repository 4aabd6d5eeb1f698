from pathlib import Path
from typing import Annotated

import typer

from booklook.cli.arguments import AsJson, open_library, parse_scale, text
from booklook.cli.printing import print_json, say
from booklook.progress import note, progress

app = typer.Typer()

Prefix = Annotated[str, typer.Option(parser=text, metavar="TEXT", help="Put this before every id.")]
SameIds = Annotated[bool, typer.Option("--same-ids", help="Ids mean what they mean in the library.")]


@app.command()
def load(
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="A folder or a file: CSV, JSON lines or Parquet, plain or gzipped.")
    ],
    scale: Annotated[str | None, typer.Option(help="The lowest and highest rating, as in 1-10.")] = None,
    prefix: Prefix = "",
    same_ids: SameIds = False,
    as_json: AsJson = False,
) -> None:
    """Add ratings, reviews, books, readers and friendships to the library."""
    from booklook import loading
    from booklook.reading.backup import read_backup
    from booklook_loaders.load import load as read
    from booklook_loaders.restore import read_friend_requests

    with progress(f"Reading {path}"):
        catalogue, report = read(path, scale=parse_scale(scale), prefix=prefix)
        backup, requests = read_backup(path, prefix), read_friend_requests(path, prefix, report)
        report.loaded |= backup.counts | ({"friend requests": len(requests)} if requests else {})
    with open_library() as library:
        changed = loading.load(
            library,
            catalogue,
            str(path.resolve()),
            same_ids=same_ids,
            scale_is_guessed=report.scale_is_guessed,
            backup=backup,
            requests=requests,
        )
    if as_json:
        print_json(report.as_dict() | {"changed": changed})
        return
    counts = ", ".join(f"{name} {count:,}" for name, count in report.loaded.items() if count)
    for line in [f"Loaded {report.format} data: {counts}", *report.lines()]:
        say(line)
    if not changed:
        say("Nothing in the library changed.")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
    reader: Annotated[str | None, typer.Option(parser=text, metavar="ID", help="Only this reader's data.")] = None,
) -> None:
    """Write the library as files that `load` restores."""
    from booklook.exporting import export_library

    with open_library() as library:
        export_library(library, folder, reader)
    note(f"Exported to {folder}.")
