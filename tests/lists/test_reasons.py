"""Every figure in a reason is counted again from the ratings."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from booklook.books import describe
from booklook.invented import invent_library
from booklook.lists.evidence import gather_evidence
from booklook.loading import load
from booklook.recommender import Recommender
from booklook.training import train
from tests.catalogues import catalogue

SENTENCE = re.compile(r"(\d+) readers? who, like you, (.+?) (loved|didn't love) this(?:; (\d+) (?:did|didn't))?\.")
OPINION = re.compile(r"(loved|didn't love) (.+?)(?: and (?=didn't love)|$)")
STATES = {"loved": "loves", "didn't love": "hates"}


def test_every_reason_is_true(library):
    invented = invent_library(seed=3, readers=120, books=60)
    load(library, invented, "invented")
    ids = dict(zip(invented.books["title"], invented.books["book"], strict=True))
    who = invented.ratings.groupby(["book", "state"])["reader"].agg(set).to_dict()
    books = describe(library.graph, list(ids.values()))

    anchors_quoted = set()
    for reader in invented.readers["reader"][:6]:
        friends = set(invented.friends.query("reader == @reader")["friend"])
        for book, evidence in gather_evidence(library.graph, reader, books).items():
            assert set(evidence.friends_who_loved) == friends & who.get((book, "loves"), set())
            assert set(evidence.friends_who_did_not) == friends & who.get((book, "hates"), set())
            if not (sentence := SENTENCE.match(evidence.reason())):
                continue
            most, shared, verdict, rest = sentence.groups()
            camps = [who[ids[title], STATES[verb]] for verb, title in OPINION.findall(shared)]
            assert all(reader in camp for camp in camps)
            like_minded = set.intersection(*camps) - {reader}
            counts = {state: len(like_minded & who.get((book, state), set())) for state in STATES.values()}
            assert counts.pop(STATES[verdict]) == int(most)
            assert list(counts.values()) == [int(rest or 0)]
            anchors_quoted.add(len(camps))
    assert anchors_quoted == {1, 2}


def test_reason_quotes_the_strongest_evidence(library):
    """Of the 27 who loved Gatsby, 5 didn't love Gulliver. 6 others loved a little-known book."""
    ratings = [("ann", "gatsby", 5), ("ann", "gulliver", 1), ("ann", "obscure", 5)]
    ratings += [(f"fan{index}", "gatsby", 5) for index in range(400)]
    ratings += [(f"fan{index}", "target", 5 if index < 21 else 1) for index in range(27)]
    ratings += [(f"fan{index}", "gulliver", 1) for index in range(5)]
    ratings += [(f"other{index}", book, 5) for index in range(6) for book in ("obscure", "target")]
    books = [(book, book.title(), None) for book in ("gatsby", "gulliver", "obscure", "target")]
    load(library, catalogue(ratings, books=books), "planted")
    [evidence] = gather_evidence(library.graph, "ann", describe(library.graph, ["target"])).values()
    assert evidence.reason() == "21 readers who, like you, loved Gatsby loved this; 6 didn't."
    assert [anchor.anchor for anchor in evidence.anchors_for] == ["gatsby", "obscure", "gulliver"]


def test_warnings_agree_with_chances_and_predict_hates(library):
    invented = invent_library(seed=11, readers=200, books=60)
    is_held_out = np.random.default_rng(0).random(len(invented.ratings)) < 0.3
    load(library, replace(invented, ratings=invented.ratings[~is_held_out].reset_index(drop=True)), "invented")
    train(library, "svd", {})
    recommender = Recommender.open(library)
    readers = invented.readers["reader"][:60]
    lists = pd.concat(recommender.recommend(reader, 20).assign(reader=reader) for reader in readers)
    assert lists["love"][lists["warning"].notna()].max() < 0.7
    judged = lists.merge(invented.ratings[is_held_out].dropna(subset="rating"))
    hated_shares = (judged["state"] != "loves").groupby(judged["warning"].notna()).mean()
    assert hated_shares[True] >= 2 * hated_shares[False]
