import json

import pandas as pd
import pytest

from booklook import api
from booklook.invented import invent_library
from booklook.loading import export, load


def untimed(scores):
    return [row for row in scores if not row["metric"].endswith("seconds")]


def test_the_graph_gives_the_same_figures_as_the_tables_that_were_loaded(booklook, library, tmp_path):
    invented = invent_library(readers=80, books=60)
    invented.ratings["at"] = pd.date_range("2024", periods=len(invented.ratings), freq="h", tz="UTC", unit="us")
    load(library, invented, "invented")
    output, report = tmp_path / "results.json", tmp_path / "report.html"
    options = "--split", "last", "--seed", 4, "--set", "squares.classifier=svm", "--output", output, "--report", report
    printed = booklook.json("evaluate", "squares", *options)

    expected = api.evaluate(invented, "squares", split="last", seed=4, settings={"squares": {"classifier": "svm"}})
    assert printed["setup"] == expected.setup
    assert untimed(printed["scores"]) == untimed(expected.as_dict()["scores"])
    assert json.loads(output.read_text()) == printed
    assert "classifier=svm" in report.read_text()
    assert not list(library.home.glob("models/*"))


def test_the_table_gives_each_figure_with_its_interval(booklook, club):
    rows = booklook.json("evaluate", "bias", "--share", 0.3)["scores"]
    [rmse] = [row for row in rows if (row["model"], row["metric"]) == ("bias", "rmse")]
    assert "{value:.4f} [{low:.4f}, {high:.4f}]".format(**rmse) in booklook("evaluate", "bias", "--share", 0.3)


@pytest.fixture
def percents(tmp_path):
    ratings = invent_library(seed=1, readers=40, books=30).ratings[["reader", "book", "rating"]]
    ratings.assign(rating=20 * ratings["rating"]).to_csv(path := tmp_path / "source.csv", index=False)
    return path


def test_training_with_a_source_reports_on_it_and_stores_none_of_it(booklook, club, percents):
    assert "--source-scale 1-10" in booklook.error("train", "kscbt", "--source", percents)
    assert "no use to svd" in booklook.error("train", "svd", "--source", percents)
    assert "needs a source" in booklook.error("train", "cbt")
    before, options = export(club), ("--source", percents, "--source-scale", "20-100", "--set", "largest=4")
    own, constant = booklook.json("train", "kscbt", *options)
    assert set(own) - set(constant) >= {"cells_shared", "rmse_with_source", "rmse_without_source", "rows", "columns"}
    assert f"{own['rmse_with_source']:.3f}" in booklook("train", "kscbt", *options)
    assert export(club).ratings.equals(before.ratings)
    percents.unlink()
    assert booklook.json("recommend", "ann", "--model", "kscbt")[0]["book"] in ("pers", "mill")


def test_given_n_with_a_source_shows_the_mae_and_draws_the_codebooks(booklook, club, percents, tmp_path):
    source, report = ("--source", percents, "--source-scale", "20-100"), tmp_path / "report.html"
    printed = booklook("evaluate", "kscbt", "--split", "given", "--given", 3, *source, "--report", report)
    for words in ("holds out 15 ratings by 5 readers", "keeps 3 ratings", "MAE", "rmse with source"):
        assert words in printed
        assert words in report.read_text()
    assert 'alt="The codebooks of kscbt"' in report.read_text()


def test_a_split_by_time_needs_dates(booklook, club):
    assert "needs dates" in booklook.error("evaluate", "bias", "--split", "time")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("svd", "library is empty"),
        ("magic", "no model 'magic'"),
        ("svd --set factors=3", "MODEL.NAME=VALUE"),
        ("svd --set svd.factors=many", "takes a whole number"),
        ("--without magic", "no feature group 'magic'"),
        ("svd --share 1", "between 0 and 1"),
        ("svd --share nan", "between 0 and 1"),
        ("svd --seed -1", "0 or more"),
        ("svd --given 5", "Choose the split `given`"),
        ("svd --split given --given 0", "At least 1 rating"),
        ("svd kscbt", "kscbt needs a source"),
        ("svd kscbt --set kscbt.weight=0", "library is empty"),
        ("svd srack --source nowhere", "no use to popular or svd or srack"),
        ("cbt --source nowhere", "In the source"),
        ("svd --source-scale 1-10", "goes with a file"),
        ("svd rbm --device abacus", "no device 'abacus'"),
        ("svd --output nowhere/results.json", "cannot be written"),
        ("svd --report .", "cannot be written"),
        ("svd --output same --report ./same", "the same file"),
    ],
)
def test_a_mistake_is_refused_before_the_library_is_even_read(booklook, arguments, complaint):
    assert complaint in booklook.error("evaluate", *arguments.split())
