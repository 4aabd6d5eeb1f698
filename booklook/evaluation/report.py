"""Results as one HTML file that needs nothing else."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from booklook.evaluation.plots import draw_all
from booklook.evaluation.results import Results
from booklook.evaluation.tables import describe, tables
from booklook_loaders.output import atomically


def write_report(results: Results, path: Path) -> None:
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("report.html").render(
        setup=results.setup,
        description=describe(results),
        tables=tables(results),
        plots=draw_all(results),
        drawn=list(results.grids["model"].unique()),
    )
    with atomically(path) as file:
        file.write(page.encode())
