"""Models with their settings checked, ready to train with no server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from booklook.errors import BookLookError
from booklook.features.matrix_counter import MatrixCounter
from booklook.models.contract import Model
from booklook.models.registry import model_type
from booklook.models.settings import Settings
from booklook.models.supplies import NO_SUPPLIES, Supplies
from booklook.snapshot import Snapshot

BASELINE, HYBRID = "popular", "hybrid"
USUAL_MODELS = ("svd", "ease", HYBRID)


@dataclass(frozen=True)
class Contender:
    label: str
    kind: type[Model[Any]]
    settings: Settings
    variant_of: str | None = None  # the label of the full model, for one that lacks some features

    @classmethod
    def named(cls, name: str, settings: Mapping[str, Any]) -> Contender:
        kind = model_type(name)
        return cls(name, kind, kind.settings_type.parse(settings))

    def fit(self, snapshot: Snapshot, supplies: Supplies = NO_SUPPLIES) -> Model[Any]:
        # Never the Cypher counter: the live graph holds the held-out ratings.
        counter = MatrixCounter(snapshot) if self.kind.default_counter else None
        return self.kind(self.settings, counter, supplies).fit(snapshot)


def line_up(
    models: Sequence[str], settings: Mapping[str, Mapping[str, Any]], without: Sequence[str], seed: int
) -> list[Contender]:
    """The baseline, the models, and the hybrid without each feature group. `settings` are by model."""
    names = dict.fromkeys([BASELINE, *(models or ([] if without else USUAL_MODELS)), *([HYBRID] if without else [])])
    chosen = {name: {"seed": seed, **settings.get(name, {})} for name in names}
    contenders = [Contender.named(name, own) for name, own in chosen.items()]
    if stray := [name for name in settings if name not in names]:
        raise BookLookError(f"There is a setting for {stray[0]!r}, but the models evaluated are: {', '.join(names)}.")
    return contenders + [_hybrid_without(group, chosen[HYBRID]) for group in dict.fromkeys(without)]


def _hybrid_without(group: str, settings: Mapping[str, Any]) -> Contender:
    if not group.strip(", "):
        raise BookLookError("The feature group to leave out has no name. Give one, such as squares.")
    groups = ",".join(filter(None, [settings.get("without"), group]))
    variant = Contender.named(HYBRID, {**settings, "without": groups})
    return replace(variant, label=f"{HYBRID} without {group}", variant_of=HYBRID)
