"""What readers get over HTTP, on a holdout: what withholding small groups costs, and whether warnings predict hates."""

import argparse
import shutil
from itertools import batched, permutations
from pathlib import Path

import pandas as pd
from judge import BOOK_SETS, Judge
from scratch import ScratchLibrary

from booklook.lists.offers import with_reasons
from booklook.progress import collected_notes
from booklook.recommender import Recommender
from booklook.service import Service
from booklook.visibility import Viewer

TOP = 10
CLUB_SIZES = (8, 32, 128)
FRIEND_GROUP_SIZE = 4  # in a club, everyone in a group is a friend of the others in it


def score_lists(judge: Judge, task: Path, library: ScratchLibrary) -> dict[str, float]:
    """NDCG@10 without the variety rules: as served, as the command line gives it, and by popularity."""
    readers, service = judge.yardstick.read(task / "readers.csv")["reader"].tolist(), Service(library)
    rows = [
        (reader, offer.rank, offer.book.book)
        for reader in readers
        for offer in service.recommend(reader, TOP, viewer=reader, variety=False, reasons=False)
    ]
    lists = {"served": pd.DataFrame(rows, columns=["reader", "rank", "book"])}
    for model in ("hybrid", "popular"):
        lists[model] = Recommender.open(library, model).recommend_all(readers, TOP, variety=False)
    return {name: judge.yardstick.score_lists(task, rows)["ndcg@10"] for name, rows in lists.items()}


def score_warnings(judge: Judge, task: Path, library: ScratchLibrary) -> dict[str, float]:
    """Among the books in default lists that have a held-out rating, the share hated with and without a warning."""
    answers = judge.yardstick.read(task / "answers.csv").set_index(["reader", "book"])["love"].to_dict()
    service, rows = Service(library), []
    for reader in judge.yardstick.read(task / "readers.csv")["reader"]:
        offers = service.recommend(reader, TOP, viewer=reader, reasons=False)
        if rated := [offer for offer in offers if (reader, offer.book.book) in answers]:
            viewer = Viewer.read(library.graph, reader)
            for offer in with_reasons(library.graph, reader, rated, viewer):
                rows.append((offer.warning is not None, not answers[reader, offer.book.book]))
    hated = pd.DataFrame(rows, columns=["is_warned", "is_hated"]).groupby("is_warned")["is_hated"]
    counts, shares = (figures.reindex([True, False]) for figures in (hated.size(), hated.mean()))
    return {"warned": counts[True], "hated if warned": shares[True], "unwarned": counts[False], "hated": shares[False]}


def write_club(judge: Judge, task: Path, size: int, seed: int) -> Path:
    """A task with only `size` of the readers, in groups of friends."""
    club = task / f"club-{size}"
    (club / "train").mkdir(parents=True)
    readers = judge.yardstick.read(task / "readers.csv")["reader"].sample(size, random_state=seed)
    for name in ("readers.csv", "answers.csv", "train/ratings.csv"):
        rows = judge.yardstick.read(task / name)
        rows[rows["reader"].isin(readers)].to_csv(club / name, index=False)
    shutil.copy(task / "train/books.csv", club / "train")
    friends = [pair for group in batched(readers, FRIEND_GROUP_SIZE, strict=True) for pair in permutations(group, 2)]
    pd.DataFrame(friends, columns=["reader", "friend"]).to_csv(club / "train/friends.csv", index=False)
    return club


def report(judge: Judge, name: str, task: Path, *, with_warnings: bool) -> None:
    with ScratchLibrary(task / "home") as library, collected_notes():
        library.run("load", task / "train")
        for model in ("popular", "hybrid"):
            library.run("train", model)
        scores = score_lists(judge, task, library) | (score_warnings(judge, task, library) if with_warnings else {})
    print(name, *(f"{key} {value:.4g};" for key, value in scores.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path)
    parser.add_argument("--sets", nargs="+", default=BOOK_SETS)
    parser.add_argument("--seed", type=int, default=31)
    arguments = parser.parse_args()
    judge = Judge(arguments.yardstick)
    for data_set in arguments.sets:
        with judge.task(data_set, arguments.seed) as task:
            report(judge, data_set, task, with_warnings=True)
            for size in CLUB_SIZES if data_set == "goodbooks" else ():
                report(judge, f"club of {size}", write_club(judge, task, size, arguments.seed), with_warnings=False)


if __name__ == "__main__":
    main()
