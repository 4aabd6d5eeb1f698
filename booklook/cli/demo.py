import shlex
from typing import Annotated

import typer

from booklook.cli.arguments import AsJson
from booklook.cli.printing import print_list
from booklook.progress import note

app = typer.Typer()


@app.command()
def demo(
    keep: Annotated[
        bool, typer.Option("--keep", help="Leave the demo's library and server for you to explore.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """See a list with reasons, from an invented library. Yours is left alone."""
    from booklook.demo import demo_library, demo_list
    from booklook.invented import DEMO_READER

    note("The demo's books, authors and readers are all invented.")
    with demo_library(keep=keep) as library:
        rows = demo_list(library)
        note(f"What {DEMO_READER} should read next:")
        print_list(rows, as_json)
    if keep:
        note(f"The demo's server is still running. To use it: export BOOKLOOK_HOME={shlex.quote(str(library.home))}")
        note(f"Then try `booklook explain {DEMO_READER} {rows['book'][0]}`, and end with `booklook db stop`.")
