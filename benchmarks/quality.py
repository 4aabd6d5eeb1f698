"""The hybrid, through the command line, beside the best peer on the same splits."""

import argparse
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from judge import BOOK_SETS, SCALES, Judge
from scratch import ScratchLibrary

UNSEEN_SHARE = 0.15  # of the readers who are asked for a list


def make_lists(judge: Judge, library: ScratchLibrary, task: Path, options: list[str]) -> pd.DataFrame:
    output = task / "lists.csv"
    library.run(
        "recommend", "--readers", task / "readers.csv", "--top", 20, "--no-variety", "--output", output, *options
    )
    return judge.yardstick.read(output)


def calibration_error(judge: Judge, task: Path, predictions: pd.DataFrame) -> float:
    """Over ten bins of equal width."""
    gaps = predictions["love"] - judge.yardstick.read(task / "answers.csv")["love"]
    return gaps.groupby((10 * predictions["love"]).clip(upper=9).astype(int)).sum().abs().sum() / len(gaps)


def unseen_ratio(judge: Judge, task: Path, usual: pd.DataFrame, scale: list[str], options: list[str]) -> float:
    """Train without some readers, load them afterwards, and compare their NDCG with that of their `usual` lists."""
    apart = task / "unseen"
    shutil.copytree(task / "train", apart / "train")
    shutil.copy(task / "answers.csv", apart)
    unseen = judge.yardstick.read(task / "readers.csv").sample(frac=UNSEEN_SHARE, random_state=0)
    unseen.to_csv(apart / "readers.csv", index=False)
    for file in (apart / "train/ratings.csv", apart / "train/friends.csv"):
        if file.exists():
            rows = judge.yardstick.read(file)
            rows[~rows.filter(["reader", "friend"]).isin(set(unseen["reader"])).any(axis=1)].to_csv(file, index=False)
    with ScratchLibrary(apart / "home") as library:
        library.run("load", apart / "train", *scale)
        library.run("train", "hybrid")
        library.run("load", task / "train", *scale)
        lists = make_lists(judge, library, apart, options)
    when_unseen, when_seen = (judge.yardstick.score_lists(apart, each)["ndcg@10"] for each in (lists, usual))
    return when_unseen / when_seen


def measure(
    judge: Judge, data_set: str, task: Path, seed: int, arguments: argparse.Namespace
) -> dict[str, dict[str, float]]:
    """Scores by contender."""
    scale, options = SCALES.get(data_set, []), [] if arguments.caution is None else ["--caution", arguments.caution]
    with ScratchLibrary(task / "home") as library:
        library.run("load", task / "train", *scale)
        library.run("train", "hybrid")
        lists = make_lists(judge, library, task, options)
        library.run("predict", task / "pairs.csv", "--output", task / "predictions.csv")
    predictions = judge.yardstick.read(task / "predictions.csv")
    hybrid = judge.yardstick.score_lists(task, lists) | judge.yardstick.score_predictions(task, predictions)
    hybrid["ece"] = calibration_error(judge, task, predictions)
    if seed in arguments.unseen:
        hybrid["unseen"] = unseen_ratio(judge, task, lists, scale, options)
    peers = [name for name in judge.tuned[data_set] if name in (arguments.peers or judge.tuned[data_set])]
    return {"hybrid": hybrid} | {name: judge.peer(data_set, task, name) for name in peers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path)
    parser.add_argument("--sets", nargs="+", default=BOOK_SETS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[31, 32, 33])
    parser.add_argument("--peers", nargs="+", help="by default, all")
    parser.add_argument("--caution")
    parser.add_argument("--unseen", nargs="+", type=int, default=[], help="seeds on which to test unseen readers too")
    arguments = parser.parse_args()
    judge = Judge(arguments.yardstick)
    for data_set in arguments.sets:
        runs = []
        for seed in arguments.seeds:
            with judge.task(data_set, seed) as task:
                runs.append(pd.DataFrame(measure(judge, data_set, task, seed, arguments)).T)
            print(data_set, "seed", seed, json.dumps(runs[-1].loc["hybrid"].dropna().round(4).to_dict()), flush=True)
        means = pd.concat(runs).groupby(level=0, sort=False).mean()
        print(means.filter(["ndcg@10", "hated@10", "rmse", "auc", "ece", "unseen"]).round(4).replace(np.nan, "-"))
        peers = means.drop("hybrid")
        ranker, predictor = peers["ndcg@10"].idxmax(), peers["rmse"].idxmin()
        for metric, peer in (("ndcg@10", ranker), ("hated@10", ranker), ("rmse", predictor)):
            print(
                f"{data_set} {metric}: {means.loc['hybrid', metric] / means.loc[peer, metric]:.3f} of {peer}",
                flush=True,
            )


if __name__ == "__main__":
    main()
