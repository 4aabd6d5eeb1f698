from typing import Annotated

import typer

from booklook.cli.arguments import AsJson, open_library
from booklook.cli.printing import print_json, say
from booklook.progress import note

app = typer.Typer(help="Run the library's own Neo4j server.")


@app.command()
def start() -> None:
    """Start the server. Other commands do so when they need it."""
    with open_library() as library:
        library.own_server().start()
    status()


@app.command()
def stop(
    erase: Annotated[bool, typer.Option("--erase", help="Rewrite the store even if no erasure is pending.")] = False,
) -> None:
    """Stop the server, and erase deleted readers from its files."""
    from booklook.upkeep import erase_deleted_data

    library = open_library()
    server = library.own_server()
    note("Neo4j has stopped." if server.stop() else "Neo4j was not running.")
    if erase:
        server.schedule_erasure()
    if erase_deleted_data(library):
        note("Deleted data is erased from Neo4j's files.")


@app.command()
def repair(yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Open a library whose transaction log is damaged. This says what will be lost, and asks first."""
    from booklook.upkeep import repair_logs

    def confirm(losses: list[str]) -> None:
        for loss in losses:
            note(loss)
        if not yes:
            typer.confirm("Repair the library?", abort=True, err=True)

    with open_library() as library:
        is_repaired = repair_logs(library, confirm)
    note("The library is repaired." if is_repaired else "No log is damaged, so nothing changed.")


@app.command()
def status(as_json: AsJson = False) -> None:
    """Say where the library is and what it holds. This starts nothing."""
    from booklook.upkeep import status as read_status

    with open_library() as library:
        facts = read_status(library)
    if as_json:
        print_json(facts)
        return
    for name, value in facts.items():
        if value != []:
            say(f"{name.replace('_', ' '):<17}{', '.join(value) if isinstance(value, list) else value}")


@app.command()
def reset(yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Delete the library: its readers, books and models."""
    from booklook.upkeep import erase

    library = open_library()
    library.own_server()
    if not yes:
        typer.confirm(f"Delete everything in the library at {library.home}?", abort=True, err=True)
    erase(library)
    note("The library is empty.")


@app.command()
def keep_partial() -> None:
    """Accept the library as an interrupted load left it."""
    from booklook.upkeep import keep_partial as accept

    with open_library() as library:
        loads = accept(library)
    note(f"Kept what was loaded of {', '.join(loads)}." if loads else "No load is unfinished, so nothing changed.")
