import base64
import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest

from booklook.errors import BookLookError
from booklook.evaluation.comparison import CAUTIONS, compare
from booklook.evaluation.contenders import Contender, line_up
from booklook.evaluation.report import write_report
from booklook.evaluation.splits import Split
from booklook.invented import invent_library
from booklook.models.popular import Popular, PopularSettings
from tests.catalogues import catalogue

LIBRARY = invent_library()


@pytest.fixture(scope="module")
def results():
    return compare(LIBRARY, line_up(["svd"], {}, ["hates"], seed=0), Split(), sweep=True)


class Page(HTMLParser):
    def __init__(self, results, folder):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], ""
        write_report(results, folder / "report.html")
        self.feed((folder / "report.html").read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_models_stand_beside_the_trivial_answers_and_beat_them(results):
    summary = results.summary
    assert list(summary.index) == ["constant", "popular", "svd", "hybrid", "hybrid without hates"]
    assert summary.loc["hybrid", "ndcg@10"] > summary.loc["popular", "ndcg@10"]
    assert summary.loc["svd", "rmse"] < summary.loc["popular", "rmse"] < summary.loc["constant", "rmse"]
    assert summary.loc["constant", "auc"] == 0.5
    assert summary.loc["constant", "rmse"] == pytest.approx(
        Split().divide(LIBRARY.ratings)[1]["rating"].std(), abs=0.01
    )
    assert summary.drop("constant").notna().all(axis=None)


def test_a_variant_differs_from_the_full_model_by_its_feature_group(results):
    full, variant = (results.setup["models"][label] for label in ("hybrid", "hybrid without hates"))
    assert variant == {"settings": full["settings"] | {"without": "hates"}, "caution": full["caution"]}
    difference = results.summary.loc["hybrid without hates"] - results.summary.loc["hybrid"]
    assert results.differences.set_index("metric")["value"].to_dict() == pytest.approx(difference.to_dict())


def test_a_variant_is_compared_at_the_full_models_caution():
    class Wary(Popular):
        def _prepare(self):
            super()._prepare()
            self.caution = self.settings.shrinkage

        def with_caution(self, caution):
            self.caution = caution
            return self

    full = Contender("full", Wary, PopularSettings(shrinkage=3))
    variant = Contender("variant", Wary, PopularSettings(shrinkage=9), variant_of="full")
    assert compare(LIBRARY, [full, variant], Split()).setup["models"]["variant"]["caution"] == 3


def test_the_interval_of_a_difference_is_paired():
    full = Contender.named("popular", {})
    same = compare(LIBRARY, [full, replace(full, label="twin", variant_of="popular")], Split())
    assert same.scores.query("model == 'twin' and metric == 'ndcg@10'").eval("high - low").item() > 0.01
    assert (same.differences.dropna()[["value", "low", "high"]] == 0).all(axis=None)
    assert len(same.differences.dropna()) == 8


def test_caution_lowers_the_share_of_hated_books(results):
    curve = results.cautions.set_index("caution")
    assert tuple(curve.index) == CAUTIONS
    assert curve["hated@10"].iloc[-1] < curve["hated@10"].iloc[0]


def test_the_bands_of_history_add_up_to_the_whole(results):
    bands = results.by_history.query("model == 'svd' and asked > 0")
    assert len(bands) > 1
    assert bands["asked"].sum() == results.setup["readers_asked"]
    assert np.average(bands["ndcg@10"], weights=bands["asked"]) == pytest.approx(results.summary.loc["svd", "ndcg@10"])


def test_agreeing_readers_verdicts_point_the_way_they_were_planted(results):
    loved = results.configurations.groupby("configuration")["loved"]
    rise = loved.last() - loved.first()
    assert rise["LLL"] > 0.3
    assert rise["HHH"] < -0.3


def test_the_report_holds_its_three_plots_and_requests_nothing(results, tmp_path):
    page = Page(results, tmp_path)
    assert page.tags.count("img") == 3
    assert all(address.startswith("data:") for address in page.addresses)
    assert not re.search(r"https?:|url\(|@import", page.text)
    for address in filter(None, (address.partition(",")[2] for address in page.addresses)):
        assert not re.search(rb'href="[^#]', base64.b64decode(address))
    assert f"{results.summary.loc['svd', 'rmse']:.4f}" in page.text


def test_a_name_in_the_report_stays_text(tmp_path):
    name = r"<script>alert(1)</script> $\oops{$"
    page = Page(compare(LIBRARY, [replace(Contender.named("bias", {}), label=name)], Split()), tmp_path)
    assert name in page.text
    assert "script" not in page.tags


def test_what_a_tiny_library_cannot_say_is_left_unsaid(tmp_path):
    strangers = catalogue([(reader, f"{reader}{n}", 5) for reader in "abcdef" for n in range(3)])
    results = compare(strangers, line_up(["popular"], {}, [], seed=0), Split(share=0.4), sweep=True)
    scores = json.loads(json.dumps(results.as_dict(), allow_nan=False))["scores"]
    unsaid = {row["metric"] for row in scores if row["model"] == "popular" and row["value"] is None}
    assert unsaid == {"ndcg@10", "recall@20", "hated@10", "coverage", "auc", "hate_recall"}
    assert Page(results, tmp_path).tags.count("img") == 1


def test_settings_reach_their_own_model_and_the_seed_reaches_all():
    settings = {"svd": {"factors": "7", "seed": 1}, "hybrid": {"without": "tags"}}
    chosen = {one.label: one.settings for one in line_up(["svd", "svd", "als"], settings, ["friends"], seed=9)}
    assert {label: own.seed for label, own in chosen.items()} == dict.fromkeys(chosen, 9) | {"svd": 1}
    assert chosen["svd"].factors == 7 != chosen["als"].factors
    assert chosen["hybrid without friends"].groups_off == {"tags", "friends"}


@pytest.mark.parametrize(
    ("models", "settings", "without", "complaint"),
    [
        (["magic"], {}, [], "no model 'magic'"),
        (["svd"], {"svd": {"magic": 1}}, [], "no setting 'magic'"),
        (["svd"], {"als": {"factors": 1}}, [], "setting for 'als', but the models evaluated are: popular, svd"),
        ([], {}, ["magic"], "no feature group 'magic'"),
        ([], {}, [" "], "has no name"),
    ],
)
def test_a_mistake_in_the_line_up_is_named(models, settings, without, complaint):
    with pytest.raises(BookLookError, match=complaint):
        line_up(models, settings, without, seed=0)
