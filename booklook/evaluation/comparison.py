"""Train models on one hold-out and set their scores side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from booklook.evaluation.configurations import love_by_configuration
from booklook.evaluation.contenders import Contender
from booklook.evaluation.hold_out import HoldOut
from booklook.evaluation.list_scores import ListScores
from booklook.evaluation.results import Results
from booklook.evaluation.splits import Split
from booklook.evaluation.trial import Trial, make_lists
from booklook.evaluation.weights import bootstrap, with_intervals
from booklook.models.contract import Model
from booklook.models.supplies import NO_SUPPLIES, Supplies
from booklook.progress import progress
from booklook.reviews import ReviewTable
from booklook_loaders.catalogue import Catalogue

CONSTANT = "constant"
CAUTIONS = (0.0, 1.0, 2.0, 4.0, 8.0, 16.0)
HISTORY_BANDS = {"1-4": 1, "5-19": 5, "20-49": 20, "50-199": 50, "200+": 200}  # by their shortest history


def compare(
    catalogue: Catalogue,
    contenders: Sequence[Contender],
    split: Split,
    supplies: Supplies = NO_SUPPLIES,
    *,
    sweep: bool = False,
) -> Results:
    """With `sweep`, a model that has a caution also makes its lists at each of `CAUTIONS`."""
    with progress("Holding ratings out"):
        hold_out = HoldOut.of(catalogue, split)
    supplies = replace(supplies, reviews=ReviewTable(catalogue.ratings))
    trials = {CONSTANT: Trial.of_constant_answer(hold_out)}
    cautions: dict[str, float | None] = {}
    sweeps, findings = {}, {}
    for contender in contenders:
        label, began = contender.label, perf_counter()
        with progress(f"Training {label}"):
            model = contender.fit(hold_out.training, supplies)
        train_seconds, findings[label] = perf_counter() - began, model.findings
        if contender.variant_of and (caution := cautions[contender.variant_of]) is not None:
            # Each variant chooses its own caution, and that would be mistaken for the features' doing.
            model = model.with_caution(caution)
        with progress(f"Testing {label}"):
            cautions[label], trials[label] = model.caution, Trial.of(model, hold_out, train_seconds)
        if sweep and model.caution is not None and not contender.variant_of:
            sweeps[label] = _sweep_cautions(model, hold_out)

    readers = len(hold_out.queries)
    with progress("Resampling readers"):
        values = {label: pd.Series(trial.measure(np.ones(readers)) | trial.totals()) for label, trial in trials.items()}
        draws = {label: bootstrap(trial.measure, readers, split.seed) for label, trial in trials.items()}
    scores = {label: with_intervals(values[label], draws[label]) for label in trials}
    differences = {
        one.label: with_intervals(values[one.label] - values[full], draws[one.label] - draws[full])
        for one in contenders
        if (full := one.variant_of)
    }
    models = {one.label: {"settings": asdict(one.settings), "caution": cautions[one.label]} for one in contenders}
    return Results(
        setup=_setup(hold_out, split) | {"models": models},
        scores=_stacked(scores),
        differences=_stacked(differences),
        by_history=_stacked({label: _by_history(trial, hold_out) for label, trial in trials.items()}),
        calibration=_stacked({label: trial.ratings.calibration() for label, trial in trials.items()}),
        cautions=_stacked(sweeps),
        configurations=love_by_configuration(hold_out, split.seed),
        findings=pd.DataFrame(
            [(label, *figure) for label, own in findings.items() for figure in own.figures.items()],
            columns=["model", "finding", "value"],
        ),
        grids=_stacked({label: pd.DataFrame(own.grids) for label, own in findings.items() if own.grids}),
    )


def _sweep_cautions(model: Model[Any], hold_out: HoldOut) -> pd.DataFrame:
    rows = []
    with progress(f"Varying the caution of {model.name}", len(CAUTIONS)) as advance:
        for caution in CAUTIONS:
            scores = ListScores(hold_out, make_lists(model.with_caution(caution), hold_out))
            rows.append({"caution": caution} | scores.measure(np.ones(len(hold_out.queries))))
            advance(1)
    return pd.DataFrame(rows)


def _by_history(trial: Trial, hold_out: HoldOut) -> pd.DataFrame:
    bands = np.digitize(hold_out.history_lengths, list(HISTORY_BANDS.values())) - 1
    return pd.DataFrame(
        {"history": name, "readers": members.sum(), "asked": members[hold_out.asked].sum()}
        | trial.measure(members.astype(float))
        for band, name in enumerate(HISTORY_BANDS)
        if (members := bands == band).any()
    )


def _setup(hold_out: HoldOut, split: Split) -> dict[str, Any]:
    return {
        "split": split.method,
        "seed": split.seed,
        "share": None if split.method == "last" else split.share,
        "given": split.kept if split.method == "given" else None,
        "scale": str(hold_out.training.scale),
        "books": len(hold_out.training.books),
        "training_entries": len(hold_out.training.shelves),
        "held_out_ratings": len(hold_out.pairs),
        "held_out_loves": int(hold_out.loved.sum()),
        "ratings_passed_over": hold_out.passed_over,
        "readers_tested": len(hold_out.queries),
        "readers_asked": len(hold_out.asked),
    }


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each model's table, one below the other, with `model` as the first column."""
    if not tables:
        return pd.DataFrame(columns=["model"])
    return pd.concat(tables, names=["model"]).reset_index("model").reset_index(drop=True)
