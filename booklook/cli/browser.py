from typing import Annotated

import typer

from booklook.cli.arguments import AsJson, open_library
from booklook.cli.printing import print_json, print_table, say
from booklook.progress import note

app = typer.Typer()


@app.command()
def browser(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="The query to begin with. `booklook query` lists them.")
    ] = None,
) -> None:
    """Open Neo4j Browser, with a guided tour and a query ready to run."""
    from booklook.browser.opening import open_browser

    with open_library() as library:
        if address := open_browser(library, name):
            say(address)


@app.command()
def analyse(as_json: AsJson = False) -> None:
    """Find taste communities, influential readers and books, and each book's neighbours, and store them."""
    from booklook.exploring.analysis import analyse as run

    with open_library() as library:
        summary = run(library)
    if as_json:
        print_json(summary)
        return
    say(f"Taste communities: {summary['community_count']:,}. The largest:")
    print_table([row | {"leading_books": "; ".join(row["leading_books"])} for row in summary["communities"]])
    say()
    say("The most influential, where the mean is 1:")
    print_table(summary["influence"])
    say()
    say(f"Books with neighbours: {summary['books_with_neighbours']:,}.")
    note("See more with `booklook query communities`, `influence` or `neighbours`, or in `booklook browser`.")
