"""What transfer gains, in MAE: on the papers' data, on a planted codebook, and as the target grows.

Settings were tuned on seeds 0 to 4. The control is `kscbt` with no source.
"""

import argparse
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from transfer_data import (
    as_source,
    inverted,
    planted_codebook,
    planted_library,
    public,
    shuffled,
    thinned,
    with_private,
)

from booklook.batches import predict_all
from booklook.evaluation.contenders import Contender
from booklook.evaluation.hold_out import HoldOut
from booklook.evaluation.rating_scores import RatingScores
from booklook.evaluation.splits import Split
from booklook.models.supplies import Supplies
from booklook.progress import progress
from booklook.snapshot import Snapshot

SOURCES = {  # by target
    "book-crossing-sparse": "movielens-dense",
    "eachmovie-dense": "movielens-dense",
    "movielens-sparse": "eachmovie-dense",
}
READERS, TESTED_SHARE, THINNED_TO = 500, 0.4, 0.1  # 300 readers to train on and 200 to test
KINDS, PRIVATE_ROW, PRIVATE_COLUMN = 8, 2, 5
LEFT_TO_TEST = 20  # ratings of each planted reader

Row = dict[str, Any]
Entrant = tuple[str, dict[str, Any], Snapshot | None]  # a model, its settings and its source


def entrants(source: Snapshot) -> dict[str, Entrant]:
    return {
        "bias": ("bias", {}, None),
        "control": ("kscbt", {"weight": 0}, None),
        "cbt": ("cbt", {}, source),
        "kscbt": ("kscbt", {}, source),
    }


def trials(hold_out: HoldOut, field: Mapping[str, Entrant], seed: int, **case: Any) -> Iterator[Row]:
    for label, (name, settings, source) in field.items():
        model = Contender.named(name, settings | {"seed": seed}).fit(hold_out.training, Supplies(source=source))
        scores = RatingScores(hold_out, predict_all(model, hold_out.queries, hold_out.pairs))
        mae = scores.measure(np.ones(len(hold_out.queries)))["mae"]
        yield case | {"model": label, "mae": mae, "findings": model.findings}


def papers_protocol(folder: Path, seed: int) -> Iterator[Row]:
    for target, origin in SOURCES.items():
        library, source = public(folder, target), as_source(public(folder, origin))
        if target.endswith("dense"):
            library = thinned(library, READERS, THINNED_TO, seed)
        field = entrants(source) | {name: (name, {}, None) for name in ("srack", "ftn", "svd")}
        field |= {"noise": ("kscbt", {}, shuffled(source, seed)), "inverted": ("kscbt", {}, inverted(source))}
        for given in (5, 10, 15):
            hold_out = HoldOut.of(library, Split("given", seed, TESTED_SHARE, given))
            yield from trials(hold_out, field, seed, target=target, given=given)


def planted_sweep(seed: int) -> Iterator[Row]:
    """The target shares all of the source's codebook, or all but one row and one column."""
    codebook = planted_codebook(KINDS, seed)
    source = as_source(planted_library(codebook, 300, 200, 120, seed))
    targets = {"all shared": codebook, "partly shared": with_private(codebook, PRIVATE_ROW, PRIVATE_COLUMN)}
    for (target, own), each in product(targets.items(), (3, 5, 8, 12, 20)):
        library = planted_library(own, 300, 150, each + LEFT_TO_TEST, seed)
        hold_out = HoldOut.of(library, Split(seed=seed, share=LEFT_TO_TEST / (each + LEFT_TO_TEST)))
        yield from trials(hold_out, entrants(source), seed, target=target, ratings=300 * each)


def real_sweep(folder: Path, seed: int) -> Iterator[Row]:
    library, source = public(folder, "movielens-sparse"), as_source(public(folder, "eachmovie-dense"))
    for ratings in (500, 2000, 8000, 32000):
        hold_out = HoldOut.of(library, Split(seed=seed, share=1 - ratings / len(library.ratings)))
        yield from trials(hold_out, entrants(source), seed, target="movielens-sparse", ratings=ratings)


def means(rows: pd.DataFrame, values: str, case: str) -> pd.DataFrame:
    return rows.pivot_table(values, ["target", case], "model", sort=False)


def show(title: str, table: pd.DataFrame, form: str) -> None:
    print(f"\n{title}\n{table.to_string(float_format=form.format, na_rep='-')}", flush=True)


def show_errors(rows: pd.DataFrame, case: str, comparisons: Iterable[tuple[str, str]]) -> None:
    errors = means(rows, "mae", case)
    show("MAE", errors, "{:.4f}")
    changes = pd.DataFrame({f"{one}/{other}": errors[one] / errors[other] - 1 for one, other in comparisons})
    show("Change in MAE", changes, "{:+.1%}")
    used = rows["findings"].map(lambda findings: np.sign(findings.figures.get("source_weight", np.nan)))
    show("Seeds in which validation kept the source", means(rows.assign(used=used), "used", case), "{:.0%}")


def show_matching(rows: pd.DataFrame) -> None:
    """A row or column of the source's codebook is taken for the planted kind that holds its place in the order."""
    found = []
    for row in rows.query("model == 'kscbt' and target == 'partly shared'").itertuples():
        grid = row.findings.grids[0]
        for labels, private in ((grid.row_labels, PRIVATE_ROW), (grid.column_labels, PRIVATE_COLUMN)):
            kinds = np.arange(len(labels)) * KINDS // len(labels)
            matched = np.isin(np.arange(KINDS), kinds[np.array(labels) != ""])
            found.append(
                {
                    "ratings": row.ratings,
                    "of the planted size": len(labels) == KINDS,
                    "shared, and matched": np.delete(matched, private).mean(),
                    "private, but matched": matched[private],
                }
            )
    show("Rows and columns of the partly shared codebook", pd.DataFrame(found).groupby("ratings").mean(), "{:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds codebook/")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(100, 110))
    parser.add_argument("--parts", nargs="+", choices=["papers", "sweep"], default=["papers", "sweep"])
    arguments = parser.parse_args()
    folder, seeds = arguments.data, list(arguments.seeds)
    print(f"Means over the seeds {seeds}")
    if "papers" in arguments.parts:
        with progress("Given 5, 10 and 15"):
            rows = pd.DataFrame(row for seed in seeds for row in papers_protocol(folder, seed))
        comparisons = [(one, other) for one in ("kscbt", "srack") for other in ("cbt", "control", "bias")]
        comparisons += [(one, other) for one in ("noise", "inverted") for other in ("control", "bias")]
        show_errors(rows, "given", comparisons)
    if "sweep" in arguments.parts:
        with progress("Growing the target"):
            rows = pd.DataFrame(row for seed in seeds for row in (*planted_sweep(seed), *real_sweep(folder, seed)))
        show_errors(rows, "ratings", [("kscbt", "control"), ("kscbt", "bias")])
        show_matching(rows)


if __name__ == "__main__":
    main()
