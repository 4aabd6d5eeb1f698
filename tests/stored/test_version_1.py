"""Models of format 1 must open, and answer as they did. Never make these files again: add the next version's."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from booklook.archive import read_archive
from booklook.loading import load
from booklook.model_file import read_model
from booklook.models.registry import MODELS
from booklook.recommender import Recommender
from booklook.visibility import restrict_snapshot
from booklook_loaders.load import load as read_files

STORED = Path(__file__).with_name("v1")


def stored_library():
    """The export, with the reviews that `anr` was trained on."""
    catalogue = read_files(STORED / "export")[0]
    ratings, genres = catalogue.ratings, catalogue.tags.set_index("book")["tag"]
    return replace(
        catalogue, ratings=ratings.assign(review=ratings["state"].astype("str") + ratings["book"].map(genres))
    )


@pytest.fixture
def restored(library):
    load(library, stored_library(), "the export")
    shutil.copytree(STORED / "models", library.home / "models")
    its_id = read_archive(library.model_file("hybrid"))[0]["library"]
    library.graph.driver.execute_query("MATCH (library:Library) SET library.id = $id", id=its_id)
    return library


def test_every_model_answers_as_it_did(restored):
    expected = pd.concat(map(pd.read_csv, STORED.glob("predictions*.csv")), ignore_index=True)
    assert set(expected["model"]) == set(restored.trained_models()) == set(MODELS)
    for model, rows in expected.groupby("model"):
        answers = Recommender.open(restored, model).predict(rows)
        pd.testing.assert_frame_equal(answers, rows.drop(columns="model"), atol=1e-3, obj=model)


def test_every_model_ignores_parameters_of_withheld_books(restored):
    """It answers as if those books had other ids, which its file cannot know."""
    snapshot = restored.snapshot()
    is_withheld = np.arange(len(snapshot.books)) % 3 == 0
    restricted = restrict_snapshot(snapshot, is_withheld)
    ids = snapshot.books["book"]
    renamed = replace(restricted, books=snapshot.books.assign(book=ids.mask(is_withheld, ids + "?")), is_unlearned=None)
    question = snapshot.ask_about(snapshot.shelves.only(snapshot.shelves.readers < 3))
    for name in MODELS.keys() - {"anr"}:  # which looks up a history's reviews by id
        stored = read_model(restored, name)
        actual, expected = (
            stored.restore(restored.graph, each, "matrix").predict(*question).love for each in (restricted, renamed)
        )
        np.testing.assert_array_equal(actual, expected, err_msg=name)
