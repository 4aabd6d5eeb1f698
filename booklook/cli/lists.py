from pathlib import Path
from typing import Annotated, Literal

import typer

from booklook.cli.arguments import AsJson, Counter, ModelName, Output, Scheduler, Top, open_library, text
from booklook.cli.printing import print_list, write_rows
from booklook.cli.steering import Among, NotTags, Since, Tags, Variety, build_filters
from booklook.outputs import check_output
from booklook.workers import open_workers


def recommend(
    reader: Annotated[str | None, typer.Argument(metavar="[READER]", parser=text, help="A reader's id.")] = None,
    readers: Annotated[Path | None, typer.Option(help="A file of readers, to make a list for each.")] = None,
    love: Annotated[
        list[str] | None, typer.Option(metavar="BOOK", parser=text, help="With no reader: a book you loved. Repeat it.")
    ] = None,
    hate: Annotated[
        list[str] | None, typer.Option(metavar="BOOK", parser=text, help="With no reader: one you didn't. Repeat it.")
    ] = None,
    source: Annotated[
        Literal["catalogue", "to-read"], typer.Option("--from", help="to-read ranks the reader's own pile.")
    ] = "catalogue",
    tag: Tags = None,
    not_tag: NotTags = None,
    since: Since = None,
    new_authors: Annotated[bool, typer.Option("--new-authors", help="No author whom the reader has read.")] = False,
    among: Among = None,
    model: ModelName = None,
    top: Top = 10,
    variety: Variety = True,
    caution: Annotated[
        float | None, typer.Option(help="More gives fewer hated books and fewer hits. Training chooses one.")
    ] = None,
    counter: Counter = None,
    scheduler: Scheduler = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """What to read next, and why."""
    if [reader is not None, readers is not None, bool(love or hate)].count(True) != 1:
        raise typer.BadParameter("give either a READER or --readers FILE, or else books with --love and --hate.")
    if source == "to-read" and (love or hate):
        raise typer.BadParameter("only a READER has a to-read pile; to rank some books, give --among FILE.")
    if scheduler is not None and readers is None:
        raise typer.BadParameter("--scheduler is for many lists; give --readers FILE, or leave it out.")
    check_output(output, readers, among)

    from booklook.lists.guests import Guest
    from booklook.recommender import Recommender

    asked = []
    if readers:
        from booklook_loaders.questions import read_readers

        asked = read_readers(readers)
    with open_workers(scheduler) as workers, open_library() as library:
        filters = build_filters(
            library, tag, not_tag, since, among, from_pile=source == "to-read", new_authors=new_authors
        )
        asker = Guest.named(library.graph, love or [], hate or []) if reader is None else reader
        recommender = Recommender.open(library, model, counter, caution, workers)
        if readers:
            write_rows(recommender.recommend_all(asked, top, variety=variety, filters=filters), output, as_json)
            return
        rows = recommender.recommend(asker, top, variety=variety, filters=filters)
    if output:
        write_rows(rows.assign(reader=reader)[["reader", *rows]], output, as_json)
    else:
        print_list(rows, as_json)
