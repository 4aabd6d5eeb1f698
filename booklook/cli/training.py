from typing import Annotated

import typer

from booklook.cli.arguments import (
    AsJson,
    Counter,
    Device,
    Scheduler,
    Source,
    SourceScale,
    open_library,
    parse_scale,
    split_assignments,
)
from booklook.cli.printing import print_json, print_table, say
from booklook.models.registry import MODELS
from booklook.progress import note
from booklook.workers import open_workers

app = typer.Typer()

Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A setting, such as classifier=svm. Repeatable.")
]


@app.command()
def train(
    model: Annotated[
        str,
        typer.Argument(metavar="MODEL", help=f"One of {', '.join(MODELS)}."),
    ],
    assignments: Assignments = None,
    counter: Counter = None,
    source: Source = None,
    source_scale: SourceScale = None,
    device: Device = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Train a model, and test it on ratings that it has not seen."""
    from booklook import training
    from booklook.evaluation.contenders import Contender
    from booklook.models.supplies import Supplies
    from booklook.source import read_source

    settings = dict(split_assignments(assignments, "--set"))
    borrowed = read_source([Contender.named(model, settings)], source, parse_scale(source_scale))
    with open_workers(scheduler) as workers, open_library() as library:
        report = training.train(
            library, model, settings, counter, Supplies(source=borrowed, device=device, workers=workers)
        )
    rows = [{"model": name, "held_out": report.held_out, **metrics} for name, metrics in report.metrics.items()]
    if report.caution is not None:
        note(f"The default caution for this library is {report.caution:g}.")
    if as_json:
        print_json([row | report.findings if row["model"] == model else row for row in rows])
        return
    if rows:
        print_table(rows)
    else:
        say(f"Trained {model}. The library has too few ratings to spare any for a test.")
    if report.findings:
        say()
        print_table([{"in training": name.replace("_", " "), model: value} for name, value in report.findings.items()])
