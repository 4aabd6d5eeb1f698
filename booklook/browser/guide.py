"""The files that BookLook adds to Browser. They are served with no login, so they hold nothing from a library."""

import zipfile
from importlib.resources import files
from pathlib import Path

import jinja2

from booklook.exploring.named_queries import named_queries
from booklook.graph.runner import cypher

ASSETS = files("booklook.browser") / "assets"
FAVOURITES = "favourites.zip"
STYLE = "style.grass"


def write_guide(folder: Path) -> None:
    """The tour, the page that opens it, and the queries that that page can put in the editor."""
    write_importables(folder)
    _copy(folder, "open.html", "open.js")
    tour = jinja2.Template((ASSETS / "tour.html").read_text(encoding="utf-8"), autoescape=True)
    (folder / "tour.html").write_text(tour.render(queries=named_queries(), cypher=cypher), encoding="utf-8")
    (folder / "queries").mkdir(exist_ok=True)
    for query in named_queries().values():
        (folder / "queries" / f"{query.name}.cypher").write_text(query.text, encoding="utf-8")


def write_importables(folder: Path) -> None:
    """The style and the favourites, which Browser takes when they are dropped on its window."""
    folder.mkdir(parents=True, exist_ok=True)
    _copy(folder, STYLE)
    with zipfile.ZipFile(folder / FAVOURITES, "w", zipfile.ZIP_DEFLATED) as favourites:
        for query in named_queries().values():
            favourites.writestr(f"BookLook {query.group}/{query.name}.cypher", query.text)


def _copy(folder: Path, *names: str) -> None:
    for name in names:
        (folder / name).write_bytes((ASSETS / name).read_bytes())
