from typing import Annotated

import typer

from booklook.cli.arguments import Book, Reader, open_library, text
from booklook.cli.printing import say
from booklook.progress import note

app = typer.Typer()

Friend = Annotated[str, typer.Argument(metavar="FRIEND", parser=text, help="Another reader's id.")]


def number(typed: str) -> float:
    try:
        return float(typed.replace(",", "."))
    except ValueError:
        raise typer.BadParameter(f"{typed!r} is not a number.") from None


@app.command()
def rate(
    reader: Reader,
    book: Book,
    rating: Annotated[float, typer.Argument(metavar="RATING", parser=number, help="On the library's scale.")],
) -> None:
    """Rate a book. The reader may be new, and their next list takes it in."""
    from booklook import readers

    with open_library() as library:
        rated, state = readers.rate(library, reader, book, rating)
    opinion = "loved" if state == "loves" else "didn't love"
    say(f"{reader} {opinion} {rated} ({rating:g}).")


@app.command()
def unrate(reader: Reader, book: Book) -> None:
    """Take a book off a reader's shelves."""
    from booklook import readers

    with open_library() as library:
        say(f"Took {readers.unrate(library, reader, book)} off the shelves of {reader}.")


@app.command()
def want(reader: Reader, book: Book) -> None:
    """Put a book on a reader's to-read pile."""
    from booklook import readers

    with open_library() as library:
        say(f"{reader} wants to read {readers.want(library, reader, book)}.")


@app.command()
def dismiss(
    reader: Reader, book: Book, undo: Annotated[bool, typer.Option("--undo", help="Let it be offered again.")] = False
) -> None:
    """Keep a book out of a reader's lists, without rating it."""
    from booklook import readers

    with open_library() as library:
        if undo:
            say(f"{reader} may be offered {readers.undismiss(library, reader, book)} again.")
            return
        dismissed, was_wanted = readers.dismiss(library, reader, book)
    say(f"{reader} will not be offered {dismissed}." + (" It has left their to-read pile." if was_wanted else ""))


@app.command()
def befriend(reader: Reader, friend: Friend) -> None:
    """Let a reader listen to a friend. A mutual friendship is two of these."""
    from booklook import readers

    with open_library() as library:
        readers.befriend(library, reader, friend)
    say(f"{reader} now listens to {friend}.")


@app.command()
def unfriend(reader: Reader, friend: Friend) -> None:
    """Stop a reader listening to a friend."""
    from booklook import readers

    with open_library() as library:
        readers.unfriend(library, reader, friend)
    say(f"{reader} no longer listens to {friend}.")


@app.command()
def forget(reader: Reader) -> None:
    """Delete a reader, with their shelves, friendships and invitations."""
    from booklook import readers

    with open_library() as library:
        readers.forget(library, reader)
    say(f"Forgot {reader}.")
    if library.server:
        note("Neo4j's files keep the deleted data until the next `booklook db stop`, or for a day of `booklook serve`.")
    else:
        note(
            "The files of the server at NEO4J_URI keep the deleted data. To erase it, copy the database into a new "
            "store, and delete the old store with its logs and backups. See Erasure in docs/operating.md."
        )
