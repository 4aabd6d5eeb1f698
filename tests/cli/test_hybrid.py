import numpy as np

from booklook.invented import DEMO_READER, invent_library
from booklook.loading import load


def test_both_counters_give_the_same_answers_and_caution_makes_lists_safer(booklook, library, tmp_path):
    invented = invent_library(readers=200, books=150)
    load(library, invented, "invented")
    booklook("train", "hybrid", "--set", "folds=3", "--set", "trees=40")
    assert "trees.love" in np.load(library.model_file("hybrid"))

    invented.readers[:20].to_csv(tmp_path / "readers.csv", index=False)
    rated = invented.ratings[:150]
    rated.assign(book=[*rated["book"][:50], *invented.books["book"][:100]]).to_csv(tmp_path / "pairs.csv", index=False)
    for command in (["recommend", "--readers", tmp_path / "readers.csv"], ["predict", tmp_path / "pairs.csv"]):
        assert booklook(*command, "--counter", "cypher") == booklook(*command, "--counter", "matrix")

    bold, safe = (booklook.json("recommend", DEMO_READER, "--caution", caution) for caution in (0, 30))
    assert sum(row["love"] for row in safe) > sum(row["love"] for row in bold)
