"""The mean squared error of `anr` on Amazon reviews, beside the biases, `svd`, DeepCoNN and D-Attn.

A tenth of the ratings is the test. The networks stop by a ninth of the rest, which makes the split 80/10/10.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from text_baselines import BASELINES, BaselineSettings

from booklook.evaluation.contenders import Contender
from booklook.evaluation.splits import Split
from booklook.models.supplies import Supplies
from booklook.reviews import ReviewTable
from booklook.shelves import Shelves
from booklook.snapshot import Snapshot
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.frames import load_tables

SETS = ["Musical_Instruments_5.json.gz", "Magazine_Subscriptions_5.json.gz", "kindle-12k.csv.gz"]
MODELS = ["bias", "svd", "anr", "anr, pretrained", *BASELINES]


def contender(label: str, seed: int, arguments: argparse.Namespace) -> Contender:
    neural = {"seed": seed, "validation": 1 / 9}
    if label in BASELINES:
        return Contender(label, BASELINES[label], BaselineSettings(**neural, filters=arguments.filters))
    if label == "anr, pretrained":
        return Contender.named("anr", neural | {"vectors": arguments.vectors})
    return Contender.named(label, neural if label == "anr" else {"seed": seed})


def measure(catalogue: Catalogue, seed: int, arguments: argparse.Namespace) -> list[dict[str, object]]:
    """Every held-out rating is asked about, also those whose reader or book has no other."""
    whole = Snapshot.from_catalogue(catalogue, catalogue.scale)
    seen, answers = (
        Shelves.from_table(part, whole.community.ids, whole.books["book"])
        for part in Split(seed=seed, share=0.1).divide(catalogue.ratings)
    )
    training, supplies = whole.with_shelves(seen), Supplies(ReviewTable(catalogue.ratings), device=arguments.device)
    rows = [{"model": "the mean", "mse": np.mean((seen.ratings.mean() - answers.ratings) ** 2), "seconds": 0}]
    for label in arguments.models:
        began = time.perf_counter()
        model = contender(label, seed, arguments).fit(training, supplies)
        seconds = time.perf_counter() - began
        errors = model.predict(*training.ask_about(answers)).rating - answers.ratings
        rows.append({"model": label, "mse": np.mean(errors**2), "seconds": seconds})
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--models", nargs="+", default=MODELS, choices=MODELS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[41, 42, 43])
    parser.add_argument("--vectors", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--filters", type=int, default=BaselineSettings.filters)
    parser.add_argument("--drop-copies", action="store_true", help="Keep one of a reader's identical reviews.")
    parser.add_argument("--device")
    arguments = parser.parse_args()
    for name in arguments.sets:
        catalogue, _ = load_tables({"ratings": arguments.folder / name}, None)
        if arguments.drop_copies:
            catalogue = replace(catalogue, ratings=catalogue.ratings.drop_duplicates(["reader", "review"]))
        rows = pd.DataFrame(row for seed in arguments.seeds for row in measure(catalogue, seed, arguments))
        by_model = rows.groupby("model", sort=False)
        by_seed = by_model["mse"].agg(lambda errors: " ".join(f"{error:.4f}" for error in errors))
        print(
            name,
            by_model.mean().round({"mse": 4, "seconds": 0}).assign(by_seed=by_seed).to_string(),
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    main()
