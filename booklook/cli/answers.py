from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from booklook.cli.arguments import (
    AsJson,
    Book,
    Counter,
    ModelName,
    Output,
    Reader,
    Scheduler,
    open_library,
    text,
)
from booklook.cli.lists import recommend
from booklook.cli.printing import Row, chance, print_json, print_table, say, write_rows
from booklook.cli.units import units
from booklook.outputs import check_output
from booklook.workers import open_workers

if TYPE_CHECKING:
    from booklook.models.aspects import Aspect

app = typer.Typer()
app.command()(recommend)
app.command()(units)


@app.command()
def predict(
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS", help="A file with the columns reader and book.")],
    model: ModelName = None,
    counter: Counter = None,
    scheduler: Scheduler = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """A rating and a chance of love for each reader and book in a file."""
    from booklook.recommender import Recommender
    from booklook_loaders.questions import read_pairs

    check_output(output, pairs)
    asked = read_pairs(pairs)
    with open_workers(scheduler) as workers, open_library() as library:
        write_rows(Recommender.open(library, model, counter, workers=workers).predict(asked), output, as_json)


@app.command()
def explain(
    reader: Reader, book: Book, model: ModelName = None, counter: Counter = None, as_json: AsJson = False
) -> None:
    """The case for and against one book."""
    from booklook import explanation

    with open_library() as library:
        case = explanation.explain(library, reader, book, model, counter)
    if as_json:
        print_json(case.as_dict())
        return
    say(str(case.evidence.book))
    if case.verdict:
        model, love, rating = case.verdict
        say(f"{chance(love)} chance of love, and a rating near {rating:.1f}, by the {model} model.")
    say(case.evidence.reason())
    if warning := case.warning:
        say(f"Warning: {warning}")
    for heading, anchors in (("For:", case.evidence.anchors_for), ("Against:", case.evidence.anchors_against)):
        for line in ["", heading, *(f"  {anchor.sentence()}." for anchor in anchors)] if anchors else []:
            say(line)
    if case.aspects:
        say()
        print_table([_aspect_row(number, aspect) for number, aspect in enumerate(case.aspects, 1)])
    say()
    _print_squares(case.squares)


@app.command()
def squares(
    reader: Annotated[str | None, typer.Argument(metavar="[READER]", parser=text, help="A reader's id.")] = None,
    book: Annotated[
        str | None, typer.Argument(metavar="[BOOK]", parser=text, help="An id, an ISBN or a title.")
    ] = None,
    pairs: Annotated[
        Path | None, typer.Option(help="A file with the columns reader and book, to count for each row.")
    ] = None,
    counter: Counter = None,
    scheduler: Scheduler = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """The eight love-hate square counts, and the eight through friends."""
    if pairs and reader is None:
        from booklook.live_pairs import squares_table
        from booklook_loaders.questions import read_pairs

        check_output(output, pairs)
        asked = read_pairs(pairs)
        with open_workers(scheduler) as workers, open_library() as library:
            write_rows(squares_table(library, asked, counter, workers), output, as_json)
        return
    if pairs or reader is None or book is None:
        raise typer.BadParameter("give either a READER and a BOOK, or --pairs FILE.")
    if output or scheduler is not None:
        raise typer.BadParameter("--output and --scheduler are for many pairs; give --pairs FILE, or leave them out.")

    from booklook.explanation import squares_between

    with open_library() as library:
        counts = squares_between(library, reader, book, counter)
    if as_json:
        print_json(counts["everyone"] | {"friends": counts["friends"]})
    else:
        _print_squares(counts)


def _aspect_row(number: int, aspect: Aspect) -> Row:
    return {
        "aspect": number,
        "weight": aspect.weight,
        "score": aspect.score,
        "your_words": ", ".join(aspect.reader_words) or None,
        "the_book's_words": ", ".join(aspect.book_words) or None,
    }


def _print_squares(counts: dict[str, dict[str, int]]) -> None:
    verbs = {"L": "loved", "H": "didn't love"}
    steps = ("you,_another_book", "they,_that_book", "they,_this_book")
    print_table(
        [
            {"square": name}
            | {step: verbs[letter] for step, letter in zip(steps, name, strict=True)}
            | {through: eight[name] for through, eight in counts.items()}
            for name in counts["everyone"]
        ]
    )
