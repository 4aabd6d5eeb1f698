import numpy as np
import pytest
from sklearn.naive_bayes import MultinomialNB

from booklook.reading.events import Event, Recording, events_of
from booklook.reading.learner import Learner
from booklook.reading.relevance import score_relevance
from booklook.reading.text_filter import TextFilter
from booklook.reading.tokens import WORD_NUMBERS, count_words, tokenise, word_numbers

CLOSE_READ = events_of(Recording(1000, 230, [(0, 0.2), (60, 0.45), (120, 0.7), (190, 1)]))
SKIP = events_of(Recording(1000, 3, [(0, 0.2)]))
SHIPS, CAKES = tokenise("Ships sail the open sea"), tokenise("Cakes need flour and sugar")


def test_a_recording_becomes_events_in_their_order():
    scrolls = [(0, 0.2), (2, 0.4), (3, 0.45), (70, 0.6), (80, 0.45), (81, 0.3), (90, 0.6)]
    names = [event.name for event in events_of(Recording(1000, 95, scrolls, [75]))]
    assert names == ["SCROLLED_FAST", "SCROLLED_SLOWLY", "SELECTED", "WENT_BACK", "SKIMMED", "LEFT_EARLY"]


def test_dwell_time_is_judged_against_the_length():
    assert [events_of(Recording(words, 30))[0] for words in (100, 3000)] == [Event.LINGERED, Event.GLANCED]


def test_words_are_found_in_any_script():
    assert tokenise("CAFÉ, café!") == tokenise("cafe\u0301")
    assert count_words("Война и мир 红楼梦") == 6


@pytest.mark.parametrize("habit", [[], [SKIP] * 100, [CLOSE_READ] * 100])
def test_a_close_read_is_interest_and_a_skip_is_not_whatever_came_before(habit):
    learner = Learner()
    for events in habit:
        learner.learn("", events)
    flung = events_of(Recording(1000, 4, [(0, 0.2), (1, 0.6), (2, 1)]))
    assert [learner.behaviour.interest(events) > 0.5 for events in (CLOSE_READ, SKIP, flung)] == [True, False, False]


def test_the_verdict_teaches_the_filter_and_survives_storage():
    learner = Learner.loads(None)
    learner.learn(SHIPS, CLOSE_READ)
    learner.learn(CAKES, SKIP)
    stored = Learner.loads(learner.dumps())
    sea, nothing, sugar = stored.scores([tokenise("the sea"), "", tokenise("sugar")])
    assert sea > nothing > sugar
    assert stored.behaviour.interest(SKIP) == learner.behaviour.interest(SKIP)


def test_feedback_overrides_the_events_and_teaches_a_fast_readers_habits():
    learner, skim = Learner(), events_of(Recording(1000, 60, [(0, 0.2), (15, 0.6), (40, 1)]))
    assert learner.behaviour.interest(skim) < 0.5
    for _ in range(10):
        assert learner.learn(SHIPS, skim, feedback=True).interested
        learner.learn(CAKES, SKIP)
    assert learner.behaviour.interest(skim) > 0.5


def test_a_lesson_can_be_taken_back():
    learner = Learner()
    learner.learn(CAKES, SKIP)
    before = [*learner.scores([SHIPS, CAKES]), learner.behaviour.interest(CLOSE_READ)]
    learner.unlearn(SHIPS, learner.learn(SHIPS, CLOSE_READ))
    assert [*learner.scores([SHIPS, CAKES]), learner.behaviour.interest(CLOSE_READ)] == pytest.approx(before)


def test_without_its_factor_the_filter_is_multinomial_naive_bayes():
    random, text_filter = np.random.default_rng(0), TextFilter()
    items = [tokenise(" ".join(map(str, random.integers(50, size=12)))) for _ in range(20)]
    counts = np.array([np.bincount(word_numbers(item), minlength=WORD_NUMBERS) for item in items])
    for number, item in enumerate(items[:10]):
        text_filter.learn(item, number % 2 == 1)
    plain = MultinomialNB(alpha=text_filter.settings.smoothing).fit(counts[:10], np.arange(10) % 2)
    expected = np.diff(plain.predict_joint_log_proba(counts[10:])).ravel()
    assert text_filter.log_odds(items[10:]) - text_filter.log_factor == pytest.approx(expected)


def test_the_factor_rises_after_a_miss_and_falls_after_a_false_interest():
    text_filter = TextFilter()
    assert text_filter.learn(SHIPS, True) > 0
    assert text_filter.learn(SHIPS, True) == 0
    assert text_filter.learn(CAKES, False) < 0


@pytest.mark.parametrize("texts", [[], [""], ["tide"], ["tide", "tide"], ["", "tide", "…"], ["oven", "flour"]])
def test_a_list_without_evidence_has_equal_scores(texts):
    learner = Learner()
    learner.learn(tokenise("tide harbour"), [], False)
    with np.errstate(divide="raise", invalid="raise"):
        scores = score_relevance(learner.filter, [tokenise(text) for text in texts])
    assert scores.tolist() == [0] * len(texts)
