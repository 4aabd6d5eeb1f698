"""Train a model on a library, and say how well it does on ratings that it has not seen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from booklook.counters import WholeHistories, counter_for, square_counter
from booklook.evaluation.metrics import Metrics, classification_metrics
from booklook.graph.reviews import GraphReviews
from booklook.library import Library
from booklook.model_file import save_model
from booklook.models.contract import Model
from booklook.models.registry import model_type
from booklook.models.sampling import sample_opinions
from booklook.models.supplies import NO_SUPPLIES, Supplies, check_training
from booklook.progress import note
from booklook.shelves import LOVE, Shelves
from booklook.snapshot import Snapshot

HELD_OUT_SHARE = 0.1
MOST_HELD_OUT = 5000
FEWEST_HELD_OUT = 5  # a smaller library keeps every rating to learn from


@dataclass(frozen=True)
class TrainingReport:
    held_out: int
    metrics: dict[str, Metrics]  # the model's and the constant answer's; empty if nothing was held out
    caution: float | None
    findings: dict[str, float]


def train(
    library: Library,
    name: str,
    settings: Mapping[str, Any],
    counter: str | None = None,
    supplies: Supplies = NO_SUPPLIES,
) -> TrainingReport:
    kind = model_type(name)
    checked_settings = kind.settings_type.parse(settings)
    check_training(kind, supplies)
    counter = counter_for(supplies.workers, counter)
    snapshot = library.fresh_snapshot()
    hidden = _hold_out(snapshot, checked_settings.seed, in_runs=kind.learns_from_a_sample)
    seen, answers = snapshot.with_shelves(snapshot.shelves.only(~hidden)), snapshot.shelves.only(hidden)
    if kind.learns_from_a_sample:
        # A pair's counts never include its own rating, so the whole graph can serve a test too.
        squares = square_counter(kind, counter, library.graph, snapshot)
        squares = squares and WholeHistories(squares, snapshot)
    else:
        if kind.default_counter and counter == "cypher":
            note(f"Training {name} hides ratings, which only the matrix counter can do. Answers can use either.")
        squares = square_counter(kind, "matrix", library.graph, seen)
    model = kind(checked_settings, squares, replace(supplies, reviews=GraphReviews(library.graph)))
    metrics = _test(model.fit(seen), answers)
    if len(answers) and not kind.learns_from_a_sample:
        model.extend(snapshot)
    save_model(library, model)
    return TrainingReport(len(answers), metrics, model.caution, model.findings.figures)


def _hold_out(snapshot: Snapshot, seed: int, *, in_runs: bool) -> np.ndarray:
    size = min(MOST_HELD_OUT, int(HELD_OUT_SHARE * np.count_nonzero(snapshot.shelves.signs)))
    return sample_opinions(snapshot.shelves, size if size >= FEWEST_HELD_OUT else 0, seed, "hold out", in_runs=in_runs)


def _test(model: Model[Any], answers: Shelves) -> dict[str, Metrics]:
    if not len(answers):
        return {}
    commoner_is_love = model.snapshot.shelves.signs.sum(dtype=int) >= 0
    chances = {
        model.name: model.predict(*model.snapshot.ask_about(answers)).love,
        f"always {'love' if commoner_is_love else 'hate'}": np.full(len(answers), float(commoner_is_love)),
    }
    return {name: classification_metrics(answers.opinions == LOVE, guesses) for name, guesses in chances.items()}
