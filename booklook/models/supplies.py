"""What a model may need beside a Snapshot. None of it is a setting, and none of it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from booklook.errors import BookLookError
from booklook.models.registry import MODELS
from booklook.reviews import NO_REVIEWS, Reviews
from booklook.snapshot import Snapshot
from booklook.workers import THIS_MACHINE, Workers

if TYPE_CHECKING:
    from booklook.models.contract import Model


@dataclass(frozen=True)
class Supplies:
    reviews: Reviews = NO_REVIEWS
    source: Snapshot | None = None  # denser ratings from elsewhere, to transfer from
    device: str | None = None  # for torch; by default a GPU, if there is one
    workers: Workers = THIS_MACHINE  # for counting squares and building features


NO_SUPPLIES = Supplies()


def check_source(kinds: Sequence[type[Model[Any]]], *, is_given: bool) -> None:
    """A source must be there if one of these models needs it, and only then."""
    needy = [kind.name for kind in kinds if kind.needs_source]
    if needy and not is_given:
        raise BookLookError(
            f"The model {needy[0]} needs a source: denser ratings from elsewhere. "
            "Give one with --source (source= in Python), or use `srack`, which needs none."
        )
    if is_given and not needy:
        names = " or ".join(dict.fromkeys(kind.name for kind in kinds))
        raise BookLookError(f"A source is of no use to {names}. Leave it out, or choose `kscbt` or `cbt`.")


def check_training(kind: type[Model[Any]], supplies: Supplies) -> None:
    """Refuse a device or workers that will not do, before any ratings are read."""
    if supplies.device is not None and MODELS[kind.name].startswith("neural."):
        from booklook.models.neural.devices import choose_device

        choose_device(supplies.device)
    if supplies.workers.are_remote and not kind.default_counter:
        raise BookLookError(
            f"Only `hybrid` and `squares` train on a scheduler's workers. Leave the scheduler out for {kind.name}."
        )
