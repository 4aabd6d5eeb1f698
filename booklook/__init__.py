"""What to read next, from what readers love and hate."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from booklook.exploring.notebook import Notebook


def open(home: str | Path | None = None) -> Notebook:
    """The library that the command line uses, or the one in the folder `home`. Use it in a `with`, or `close` it."""
    from booklook.exploring.notebook import Notebook  # pandas and the driver take a second to import

    return Notebook(home)
