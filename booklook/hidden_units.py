"""Show what the hidden units of a library's RBM have learned."""

from typing import TYPE_CHECKING, Any, cast

from booklook.books import describe
from booklook.errors import BookLookError
from booklook.kept_model import KeptModel
from booklook.library import Library
from booklook.visibility import UNRESTRICTED

if TYPE_CHECKING:
    from booklook.models.neural.rbm.model import Rbm

UNITS_SHOWN = 5


def hidden_units(library: Library, number: int | None, top: int) -> list[dict[str, Any]]:
    """The unit with this number, or else the strongest few, each with the books that it loves and hates most."""
    units = cast("Rbm", KeptModel(library, "rbm").current().get_model(UNRESTRICTED)).hidden_units(top)
    chosen = units[:UNITS_SHOWN] if number is None else [unit for unit in units if unit.number == number]
    if not chosen:
        raise BookLookError(f"The hidden units run from 1 to {len(units)}, and you gave {number}.")
    return [
        {
            "unit": unit.number,
            "strength": round(unit.strength, 6),
            "loves": describe(library.graph, unit.loves),
            "hates": describe(library.graph, unit.hates),
        }
        for unit in chosen
    ]
