"""`rbm` beside the yardstick's `bias` peer; and both networks' training beside their plain versions."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from judge import Judge
from plain_aspects import PlainAspectReader
from plain_rbm import PlainMachine
from scratch import ScratchLibrary, timed

from booklook.api import fit
from booklook_loaders.frames import load_tables

SETS = ["movielens-100k", "goodbooks", "book-crossing"]
TOO_SPARSE_FOR_PLAIN = ["book-crossing"]  # its dense batches take over five minutes
PLAIN = {
    "rbm": ("booklook.models.neural.rbm.model.Machine", PlainMachine),
    "anr": ("booklook.models.neural.anr.model.AspectReader", PlainAspectReader),
}


def compare_errors(judge: Judge, data_set: str, seeds: list[int]) -> None:
    errors = []
    for seed in seeds:
        with judge.task(data_set, seed) as task:
            predictions = fit("rbm", task / "train", seed=seed).predict(task / "pairs.csv")
            ours = judge.yardstick.score_predictions(task, predictions)["rmse"]
            errors.append((ours, judge.peer(data_set, task, "bias")["rmse"]))
    ours, peers = np.array(errors).T
    ratios = np.round(ours / peers, 4)
    print(f"{data_set}: RMSE {ours.mean():.4f} against {peers.mean():.4f}; by seed, {ratios} of it", flush=True)


def time_command(model: str, data: Path, home: Path) -> None:
    with ScratchLibrary(home) as library:
        library.run("load", data)
        seconds, memory = library.run("train", model, "--device", "cpu")
    print(f"  booklook train {model}: {seconds:.0f} s, {memory:.1f} GB at its peak", flush=True)


def compare_speeds(model: str, data: Path, **settings: int) -> None:
    """Whole fits, of the same number of epochs."""
    catalogue, _ = load_tables({"ratings": data}, None)

    def timed_fit() -> float:
        return timed(lambda: fit(model, catalogue, device="cpu", **settings))[0]

    fast = min(timed_fit() for _ in range(2))  # the first also imports
    with patch(*PLAIN[model]):
        plain = timed_fit()
    print(f"  fit: {fast:.1f} s, against {plain:.1f} s for the plain version: {plain / fast:.1f} times", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path)
    parser.add_argument("--reviews", type=Path, help="A file of reviews, to time `anr` on.")
    parser.add_argument("--sets", nargs="*", default=SETS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[41, 42, 43])
    arguments = parser.parse_args()
    judge = Judge(arguments.yardstick)
    for data_set in arguments.sets:
        compare_errors(judge, data_set, arguments.seeds)
        with judge.task(data_set, arguments.seeds[0]) as task:
            time_command("rbm", task / "train", task / "home")
            if data_set not in TOO_SPARSE_FOR_PLAIN:
                compare_speeds("rbm", task / "train", epochs=20, patience=20)
    if arguments.reviews:
        print(arguments.reviews.name)
        with TemporaryDirectory() as home:
            time_command("anr", arguments.reviews, Path(home))
        compare_speeds("anr", arguments.reviews, pretraining=1, epochs=1)


if __name__ == "__main__":
    main()
