"""Time `ease`, `svd` and the hybrid's training beside their peers, on the same split.

A peer's time runs from reading the ratings file to having the answer, with its libraries already imported, and so do
those of `ease` and `svd`. The hybrid's is that of the whole `booklook train` command.
"""

import argparse
from pathlib import Path

import surprise  # noqa: F401  (or the peer's time would include this import)
from judge import BOOK_SETS, Judge
from scratch import ScratchLibrary, timed

from booklook.api import fit
from booklook.invented import invent_library


def warm_up() -> None:
    """Import what is imported on first use, and load the compiled code."""
    library = invent_library()
    fit("ease", library).recommend(library.readers)
    fit("svd", library).predict(library.ratings)


def compare(judge: Judge, data_set: str, task: Path) -> None:
    ratings, scorer = task / "train/ratings.csv", judge.yardstick

    def report(model: str, seconds: float, peer: dict[str, float], detail: str) -> None:
        ratio = seconds / peer["seconds"]
        print(
            f"{data_set} {model}: {seconds:.2f} s, {ratio:.2f} of the peer's {peer['seconds']} s; {detail}", flush=True
        )

    seconds, lists = timed(lambda: fit("ease", ratings).recommend(scorer.read(task / "readers.csv"), 20, variety=False))
    ease = judge.peer(data_set, task, "ease")
    report("ease", seconds, ease, f"NDCG@10 {scorer.score_lists(task, lists)['ndcg@10']:.4f} against {ease['ndcg@10']}")

    seconds, predictions = timed(lambda: fit("svd", ratings).predict(task / "pairs.csv"))
    svd = judge.peer(data_set, task, "svd")
    report("svd", seconds, svd, f"RMSE {scorer.score_predictions(task, predictions)['rmse']:.4f} against {svd['rmse']}")

    with ScratchLibrary(task / "home") as library:
        library.run("load", task / "train")
        seconds, memory = library.run("train", "hybrid")
    report("train hybrid", seconds, ease, f"{memory:.1f} GB at its peak")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path)
    parser.add_argument("--sets", nargs="+", default=BOOK_SETS)
    parser.add_argument("--seed", type=int, default=31)
    arguments = parser.parse_args()
    judge = Judge(arguments.yardstick)
    warm_up()
    for data_set in arguments.sets:
        with judge.task(data_set, arguments.seed) as task:
            compare(judge, data_set, task)


if __name__ == "__main__":
    main()
