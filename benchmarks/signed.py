"""The hybrid on the SIGformer paper's Amazon Music split: python benchmarks/signed.py YARDSTICK FOLDER

It learns from train.txt alone, and makes a list for each reader with a love in test.txt.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from judge import Judge

from booklook.api import fit


def main(judge: Judge, folder: Path, task: Path) -> None:
    train, test = (
        pd.read_csv(folder / name, sep=r"\s+", names=["reader", "book", "rating"]) for name in ("train.txt", "test.txt")
    )
    readers = test.loc[test["rating"] >= 4, ["reader"]].drop_duplicates()
    (task / "train").mkdir()
    train.to_csv(task / "train/ratings.csv", index=False)
    test.assign(love=test["rating"] >= 4).to_csv(task / "answers.csv", index=False)
    readers.to_csv(task / "readers.csv", index=False)

    hybrid = fit("hybrid", train)
    contenders = {
        "popular": fit("popular", train).recommend(readers, 20),
        f"hybrid, default caution {hybrid.model.caution:g}": hybrid.recommend(readers, 20),
        "hybrid, caution 0": hybrid.recommend(readers, 20, caution=0),
    }
    scores = {name: judge.yardstick.score_lists(task, lists) for name, lists in contenders.items()}
    print(pd.DataFrame(scores).T[["recall@20", "ndcg@20", "hated@10"]].round(4))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        main(Judge(Path(sys.argv[1])), Path(sys.argv[2]), Path(scratch))
