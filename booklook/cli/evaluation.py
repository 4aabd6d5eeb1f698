import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from booklook.cli.arguments import AsJson, Device, Source, SourceScale, open_library, parse_scale, split_assignments
from booklook.cli.printing import print_json, print_table, say
from booklook.outputs import check_output
from booklook.progress import note

if TYPE_CHECKING:
    from booklook.evaluation.results import Results

app = typer.Typer()


@app.command()
def evaluate(
    models: Annotated[
        list[str] | None, typer.Argument(metavar="[MODEL]...", help="By default svd, ease and hybrid.")
    ] = None,
    split: Annotated[
        Literal["random", "time", "last", "given"],
        typer.Option(help="Hold out ratings at random, the latest of all, each reader's last, or all but a few."),
    ] = "random",
    seed: Annotated[int, typer.Option(help="For the split, the models and the intervals.")] = 0,
    share: Annotated[float, typer.Option(help="Of the ratings to hold out; in the given split, of the readers.")] = 0.2,
    given: Annotated[
        int | None, typer.Option(metavar="N", help="How many ratings a tested reader keeps in the given split: 10.")
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="MODEL.NAME=VALUE", help="A setting, such as svd.factors=32. Repeatable."),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="GROUP", help="Also try the hybrid without a feature group, such as squares. Repeatable."),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Write the results to this file, as JSON.")] = None,
    report: Annotated[Path | None, typer.Option(help="Write an HTML report with plots to this file.")] = None,
    source: Source = None,
    source_scale: SourceScale = None,
    device: Device = None,
    as_json: AsJson = False,
) -> None:
    """Compare models on ratings that they have not seen. No model is stored."""
    from booklook import loading
    from booklook.evaluation.comparison import compare
    from booklook.evaluation.contenders import line_up
    from booklook.evaluation.splits import Split
    from booklook.models.supplies import Supplies, check_training
    from booklook.source import read_source

    check_output(output)
    check_output(report)
    if output and report and output.resolve() == report.resolve():
        raise typer.BadParameter("--output and --report name the same file.")
    chosen_split = Split(split, seed, share, given)
    contenders = line_up(models or [], _settings_by_model(assignments), without or [], seed)
    borrowed = read_source(contenders, source, parse_scale(source_scale))
    supplies = Supplies(source=borrowed, device=device)
    for one in contenders:
        check_training(one.kind, supplies)
    with open_library() as library:
        catalogue = loading.export(library)

    results = compare(catalogue, contenders, chosen_split, supplies, sweep=report is not None)
    # Printed first, so that a file which cannot be written does not lose the work.
    if as_json:
        print_json(results.as_dict())
    else:
        _print_tables(results)
    _write_files(results, output, report)


def _settings_by_model(assignments: list[str] | None) -> dict[str, dict[str, str]]:
    settings: dict[str, dict[str, str]] = {}
    for target, value in split_assignments(assignments, "--set"):
        model, dot, name = target.partition(".")
        if not dot:
            raise typer.BadParameter(f"{target!r} names no model. Write MODEL.NAME=VALUE.", param_hint="--set")
        settings.setdefault(model, {})[name] = value
    return settings


def _print_tables(results: Results) -> None:
    from booklook.evaluation.tables import describe, tables

    say(describe(results))
    for table in tables(results).values():
        say()
        say(table.title)
        print_table(
            [
                {"model": model}
                | {
                    name: f"{cell.figure} {cell.interval}".strip()
                    for name, cell in zip(table.headings, cells, strict=True)
                }
                for model, cells in table.rows.items()
            ]
        )


def _write_files(results: Results, output: Path | None, report: Path | None) -> None:
    from booklook_loaders.output import atomically

    if output:
        with atomically(output) as file:
            file.write(json.dumps(results.as_dict(), indent=2, allow_nan=False).encode() + b"\n")
        note(f"Wrote {output}.")
    if report:
        from booklook.evaluation.report import write_report  # matplotlib is slow to import

        write_report(results, report)
        note(f"Wrote {report}.")
