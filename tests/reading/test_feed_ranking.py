"""Which items a reader's list holds, and their order by topic."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from booklook.loading import load
from booklook.reading.feeds import ranking, subscriptions, visits
from booklook.reading.learner import Learner
from booklook.reading.tokens import tokenise
from tests.catalogues import catalogue
from tests.graph.contents import ask
from tests.reading.publisher import entry, rss

TOPICS, LENGTHS = ("law", "sea", "food", "stars"), (30, 120, 600)


def generate_text(topic, length, random):
    """A quarter of the words belong to `topic`. Both they and the common words follow Zipf's law."""

    def draw_words(prefix, vocabulary_size, word_count):
        weights = 1 / np.arange(1, vocabulary_size + 1)
        return [f"{prefix}{word}" for word in random.choice(vocabulary_size, word_count, p=weights / weights.sum())]

    words = draw_words(topic, 300, length // 4) + draw_words("common", 3000, length - length // 4)
    return " ".join(random.permutation(words))


@pytest.fixture
def add_feed(library, tmp_path):
    load(library, catalogue([("ann", "emma", 5)]), "one reader")

    def add(name, entries):
        (tmp_path / name).write_bytes(rss(*entries, title=name))
        subscriptions.add(library.graph, str(tmp_path / name))

    return add


def get_headlines(library):
    return ranking.rank(library.graph, "ann", 1000).headlines


def test_the_order_follows_the_topic_and_not_the_length(library, add_feed):
    random = np.random.default_rng(0)
    kinds = [(topic, length) for topic in TOPICS for length in LENGTHS] * 8
    texts = [generate_text(*kind, random) for kind in kinds]
    add_feed("mixed", [entry(str(index), text, day=index) for index, text in enumerate(texts)])
    ids = {int(headline.title): headline.id for headline in get_headlines(library)}

    def assert_order(is_law_first, scenario):
        topics, lengths = map(np.array, zip(*(kinds[int(row.title)] for row in get_headlines(library)), strict=True))
        positions, is_law = np.arange(len(topics)), topics == "law"
        assert roc_auc_score(is_law != is_law_first, positions) > 0.95, scenario
        assert abs(np.corrcoef(positions, np.log(lengths))[0, 1]) < 0.5, scenario

    for feedback in (False, True):
        for index in range(len(LENGTHS)):  # the first items are on law
            visits.give_feedback(library.graph, "ann", ids[index], feedback)
            assert_order(feedback, (feedback, kinds[index]))
            visits.delete_visit(library.graph, "ann", ids[index])

    for more_count, less_count in ((50, 0), (0, 50), (10, 40)):
        learner = Learner()
        for index in range(more_count + less_count):
            topic = TOPICS[1 + index % 3] if 0 < more_count <= index else "law"
            learner.learn(tokenise(generate_text(topic, random.choice(LENGTHS), random)), [], index < more_count)
        ask(library, "MATCH (state:ReadingState) SET state.learner = $learner", learner=learner.dumps())
        assert_order(more_count > 0, (more_count, less_count))


def test_a_busy_feed_does_not_displace_a_quiet_one(library, add_feed, monkeypatch):
    monkeypatch.setattr(ranking, "ITEMS_RANKED", 4)
    add_feed("quiet", [entry(f"Quiet {day}", day=day) for day in (1, 2, 3)])
    add_feed("busy", [entry(f"Busy {day}", day=day) for day in range(10, 20)])
    expected = ["Busy 19", "Busy 18", "Busy 17", "Busy 16", "Quiet 3", "Quiet 2"]
    assert [headline.title for headline in get_headlines(library)] == expected


def test_an_article_in_two_feeds_is_listed_once_and_not_after_a_visit(library, add_feed):
    article, notice = {"day": 5, "link": "https://gazette.example/comets"}, {"link": "https://gazette.example/"}
    add_feed("summaries", [entry("Comets", "A comet", **article), entry("Notice", day=2, **notice), entry("Untitled")])
    add_feed("full", [entry("Comets", "A comet is back", **article), entry("Notice", day=1, **notice)])
    headlines = get_headlines(library)
    assert [(headline.title, headline.feed) for headline in headlines[1:]] == [
        ("Comets", "full"),
        ("Notice", "summaries"),
        ("Notice", "full"),
    ]
    visits.give_feedback(library.graph, "ann", headlines[1].id, True)
    assert sorted(headline.title for headline in get_headlines(library)) == ["Notice", "Notice", "Untitled"]
