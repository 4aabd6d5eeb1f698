from typing import Annotated

import typer

from booklook.cli.arguments import AsJson, Output, open_library, split_assignments, text
from booklook.cli.printing import print_json, print_table, write_rows
from booklook.outputs import check_output

app = typer.Typer()


@app.command()
def query(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", parser=text, help="Leave it out for a list.")] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", parser=text, help="Repeat it. A reader or book left out gets an example."),
    ] = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    output: Output = None,
) -> None:
    """Run one of the queries that Neo4j Browser runs, or list them."""
    if as_json and as_csv:
        raise typer.BadParameter("give --json or --csv, not both.")
    if param and name is None:
        raise typer.BadParameter("--param needs the NAME of a query.")
    given = _parameters(param or [])
    check_output(output)

    from booklook.exploring.querying import run_query
    from booklook.exploring.tables import list_queries

    with open_library() as library:
        table = list_queries() if name is None else run_query(library, name, given)[0]
    if as_csv or output:
        write_rows(table.flat().frame(), output, as_json=False)
    if as_json:
        print_json(table.rows)
    elif table.rows and not (as_csv or output):
        print_table(table.tidy_rows())


def _parameters(pairs: list[str]) -> dict[str, list[str]]:
    given: dict[str, list[str]] = {}
    for name, value in split_assignments(pairs, "--param"):
        given.setdefault(name, []).append(value)
    return given
