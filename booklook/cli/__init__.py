"""The `booklook` command. Commands import their work when they run, so that `--help` is instant."""

import gc
import signal
import sys

import typer

from booklook.cli import (
    answers,
    books,
    browser,
    data,
    database,
    demo,
    evaluation,
    explore,
    group,
    personal,
    reading,
    serving,
    shelves,
    training,
)
from booklook.errors import BookLookError, is_disk_full
from booklook.progress import note
from booklook_loaders.errors import InputError

app = typer.Typer(
    help="What to read next, from what you, your friends and like-minded readers love and hate.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (demo, personal, data, training, evaluation, answers, group, books, shelves, serving, explore, browser):
    app.add_typer(commands.app)
app.add_typer(reading.app, name="reading")
app.add_typer(database.app, name="db")


def run(arguments: list[str]) -> int:
    """Run one command, and give its exit status. A mistake gets one line."""
    try:
        return app(arguments or ["--help"], prog_name="booklook", standalone_mode=False) or 0
    except (BookLookError, InputError, OSError) as error:
        advice = ". Make room on that disk, and run the command again." if is_disk_full(error) else ""
        note(f"Error: {error}{advice}")
        return 1
    except MemoryError:
        note("Error: There is not enough memory. Try smaller settings, or a smaller file.")
        return 1
    except typer.Abort:
        note("Nothing changed.")
        return 1
    except typer.TyperException as error:
        command = context.command_path if (context := getattr(error, "ctx", None)) else "booklook"
        note(f"Error: {error.format_message().rstrip('.')}. See `{command} --help`.")
        return 2


def main() -> None:
    # Unwind as for Ctrl-C, so that a demo's server stops and drafts are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # The libraries' objects live as long as the process. Searching them for garbage, as they are imported and again at
    # exit, would take a fifth of a short command's time.
    gc.set_threshold(1_000_000)
    status = run(sys.argv[1:])
    if "torch" not in sys.modules:  # whose compiler would list its uncollected objects as leaks
        gc.freeze()
    sys.exit(status)
