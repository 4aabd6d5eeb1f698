from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from booklook.cli.arguments import AsJson, open_library, text
from booklook.cli.data import Prefix, SameIds, load
from booklook.cli.printing import print_json, print_list, records, say, write_rows
from booklook.errors import BookLookError
from booklook.outputs import check_output
from booklook.progress import note, progress

if TYPE_CHECKING:
    import pandas as pd

    from booklook.library import Library

app = typer.Typer()


@app.command()
def fetch(
    name: Annotated[Literal["goodbooks"], typer.Argument(metavar="NAME", help="goodbooks: 10,000 popular books.")],
    mirror: Annotated[
        str | None,
        typer.Option("--from", metavar="URL|FOLDER", envvar="BOOKLOOK_DATA_URL", help="A copy of the same files."),
    ] = None,
    prefix: Prefix = "",
    same_ids: SameIds = False,
) -> None:
    """Download a public catalogue with its ratings, load it and train on it."""
    from booklook import fetching, training
    from booklook.model_file import DEFAULT_MODEL

    say(fetching.DATA_SETS[name].credit)
    load(fetching.download(name, mirror), prefix=prefix, same_ids=same_ids)
    note(f"Training the {DEFAULT_MODEL}...")
    with open_library() as library:
        training.train(library, DEFAULT_MODEL, {})
    say(f"Trained the {DEFAULT_MODEL}. Next: `booklook import EXPORT --reader YOUR_NAME`.")


@app.command("import")
def import_(
    path: Annotated[Path, typer.Argument(metavar="EXPORT", help="A file, or a folder of files named after members.")],
    reader: Annotated[str | None, typer.Option(parser=text, metavar="ID", help="Whose file it is.")] = None,
    report: Annotated[Path | None, typer.Option(help="Write what became of each row to this CSV file.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Remove what has gone since the last import.")] = False,
    prefix: Annotated[str, typer.Option(parser=text, metavar="TEXT", help="Put this before readers' ids.")] = "",
    same_ids: SameIds = False,
    as_json: AsJson = False,
) -> None:
    """Bring in shelves from Goodreads, StoryGraph, LibraryThing or BookWyrm, and see what to read next."""
    from booklook.importing.importer import import_members
    from booklook.importing.members import read_members
    from booklook.importing.summary import report_rows, summarise
    from booklook_loaders.files import files_in

    check_output(report, *files_in(path))
    with progress(f"Reading {path}"):
        members, faults = read_members(path, reader, prefix)
    with open_library() as library, ThreadPoolExecutor(1) as pool:
        # The models' libraries take seconds to import, which they can do while Neo4j works.
        pool.submit(import_module, "booklook.recommender")
        outcome = import_members(library, members, same_ids=same_ids, prune=prune)
        summaries = [summarise(member, outcome, pruned=prune) for member in members]
        for line in (line for summary in summaries for line in summary.lines()):
            (note if as_json else say)(line)
        if report:
            write_rows(report_rows(outcome, name_files=path.is_dir()), report, as_json=False)
        books = _next_books(library, None if path.is_dir() else members[0].reader)
    if as_json:
        print_json({"files": list(map(asdict, summaries)), "list": [] if books is None else records(books)})
    elif books is not None:
        say()
        say(f"What {members[0].reader} should read next:")
        print_list(books, as_json=False)
    for fault in faults:
        note(f"Not imported: {fault}")
    if faults:
        raise BookLookError(f"Files not imported: {len(faults):,}. The others were. Mend these and run this again.")


def _next_books(library: Library, reader: str | None) -> pd.DataFrame | None:
    """The reader's list, or else a note on how to get one."""
    from booklook.recommender import Recommender

    if not library.trained_models():
        note("No model is trained yet. For a list, run `booklook train hybrid`, then `booklook recommend READER`.")
    elif reader is None:
        note("For a member's list, run `booklook recommend READER`; for the group's next book, `booklook pick`.")
    else:
        return Recommender.open(library).recommend(reader)
    return None
