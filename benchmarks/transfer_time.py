"""Time the transfer models on Book-Crossing: one fit on growing parts of it, then all of `booklook train`."""

import argparse
import time
from pathlib import Path

import numpy as np
from scratch import temporary_library
from transfer_data import as_source, public

from booklook.evaluation.contenders import Contender
from booklook.invented import invent_library
from booklook.models.registry import model_type
from booklook.models.supplies import Supplies
from booklook.snapshot import Snapshot
from booklook_loaders.load import load

MODELS = ["cbt", "kscbt", "ftn", "srack"]
SOURCE = "movielens-dense"
SHARES = (0.125, 0.25, 0.5, 1)  # of the readers


def time_fits(folder: Path, models: list[str]) -> None:
    catalogue = load(folder / "book-crossing")[0]
    whole = Snapshot.from_catalogue(catalogue, catalogue.scale)
    supplies = Supplies(source=as_source(public(folder, SOURCE)))
    lots = np.random.default_rng(0).random(whole.shelves.shape[0])[whole.shelves.readers]
    for name in models:
        contender = Contender.named(name, {})
        contender.fit(as_source(invent_library(readers=40)), supplies)  # imports, and loads the compiled code
        for share in SHARES:
            part = whole.with_shelves(whole.shelves.only(lots < share))
            ratings, began = np.count_nonzero(~np.isnan(part.shelves.ratings)), time.process_time()
            found = contender.fit(part, supplies).findings.figures
            seconds = time.process_time() - began
            size = f", {found['rows']} by {found['columns']}" if found else ""
            each = f"{1e6 * seconds / ratings:.0f} us a rating"
            print(f"fit {name} on {ratings:,} ratings: {seconds:.1f} CPU s, {each}{size}", flush=True)


def time_commands(folder: Path, models: list[str]) -> None:
    with temporary_library() as library:
        library.run("load", folder / "book-crossing")
        for name in models:
            source = ["--source", folder / "codebook" / f"{SOURCE}.csv.gz"] if model_type(name).needs_source else []
            seconds, memory = library.run("train", name, *source)
            print(f"booklook train {name}: {seconds:.1f} s, {memory:.2f} GB at its peak", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds book-crossing/ and codebook/")
    parser.add_argument("--models", nargs="+", default=MODELS)
    arguments = parser.parse_args()
    time_commands(arguments.data, arguments.models)
    time_fits(arguments.data, arguments.models)


if __name__ == "__main__":
    main()
