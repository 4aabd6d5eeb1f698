from pathlib import Path
from typing import Annotated

import typer

from booklook.cli.arguments import AsJson, ModelName, Top, open_library, text
from booklook.cli.printing import print_picks
from booklook.cli.steering import Among, NotTags, Since, Tags, Variety, build_filters
from booklook.lists.members import MAX_READ, check_members

app = typer.Typer()


@app.command()
def pick(
    members: Annotated[
        list[str] | None, typer.Argument(metavar="MEMBERS...", parser=text, help="Readers' ids.")
    ] = None,
    readers: Annotated[
        Path | None, typer.Option("--readers", "--members", metavar="FILE", help="A file of members.")
    ] = None,
    among: Among = None,
    book: Annotated[
        list[str] | None,
        typer.Option("--book", metavar="BOOK", parser=text, help="A book of the shortlist. Repeat it."),
    ] = None,
    max_read: Annotated[float, typer.Option(help="The share of members who may have read a book, 0 to 1.")] = MAX_READ,
    tag: Tags = None,
    not_tag: NotTags = None,
    since: Since = None,
    top: Top = 10,
    variety: Variety = True,
    model: ModelName = None,
    as_json: AsJson = False,
) -> None:
    """A book for a group of 2 to 300, from the catalogue or a shortlist."""
    named = members or []
    if readers:
        from booklook_loaders.questions import read_readers

        named += read_readers(readers)
    check_members(named, max_read)

    from booklook.kept_model import KeptModel
    from booklook.lists import groups

    with open_library() as library:
        filters = build_filters(library, tag, not_tag, since, among, books=book)
        library.header()  # an empty library is refused before a server starts for it
        kept = KeptModel(library, model, "matrix")  # Cypher would take a query for each member
        picks = groups.pick(library.graph, kept, named, top, max_read=max_read, variety=variety, filters=filters)
    print_picks(picks, as_json)
