"""The reading models beside their baselines: python benchmarks/reading.py DATA [--tuning]

DATA holds reading/yow.csv.gz and news/bbc.csv.gz. The settings were chosen on what --tuning shows: every third reader
of the Yow study, and seeds 0 to 4. Without it, the figures come from the other readers and from seeds 100 to 109.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from simulated_readers import NOISE, drifting, rare, stream
from sklearn.metrics import f1_score, roc_auc_score

from booklook.reading.relevance import score_relevance
from booklook.reading.replay.scores import summarise
from booklook.reading.replay.totals import replay_totals
from booklook.reading.text_filter import TextFilter
from booklook.reading.tokens import tokenise
from booklook_loaders.visit_log import read_visit_log

TUNING_SEEDS, REPORTED_SEEDS = range(5), range(100, 110)
LENGTHS = (30, 100, None)  # words of an article that an item keeps; None keeps all
LIST_SIZES = (1000, 40)
FEEDBACK_COUNTS = ((1, 0), (0, 1), (50, 0), (0, 50), (10, 40))  # More, Less


def behaviour(file, tuning):
    visits, _ = read_visit_log(file)
    is_for_tuning = visits["reader"].isin(sorted(visits["reader"].unique())[::3])
    if tuning:
        return pd.DataFrame({"tuning readers": summarise(replay_totals(visits[is_for_tuning]))})
    scored = replay_totals(visits)
    return pd.DataFrame({"not used in tuning": summarise(scored[~is_for_tuning]), "all readers": summarise(scored)})


def f1s(tokens, items):
    """The factor changes no count, so the same filter without it is plain Naive Bayes."""
    text_filter, log_odds, factors = TextFilter(), [], []
    for article, feedback in zip(items.articles, items.feedback, strict=True):
        log_odds.append(text_filter.log_odds([tokens[article]])[0])
        factors.append(text_filter.log_factor)
        text_filter.learn(tokens[article], feedback)
    guesses = {
        "adjusted": np.greater(log_odds, 0),
        "plain": np.greater(log_odds, factors),
        "always": np.ones(len(log_odds), bool),
    }
    return {name: f1_score(items.liked, guess) for name, guess in guesses.items()}


def text(file, seeds):
    news = pd.read_csv(file).drop_duplicates("text")
    tokens, topics = [tokenise(article) for article in news["title"] + "\n" + news["text"]], news["topic"].to_numpy(str)
    runs = pd.DataFrame(
        {"feedback": kind, "interests": interests.__name__, "seed": seed}
        | f1s(tokens, stream(topics, interests, NOISE[kind], seed))
        for kind, interests, seed in product(NOISE, (rare, drifting), seeds)
    )
    both = runs.groupby(["feedback", "seed"], as_index=False).mean(numeric_only=True).assign(interests="both")
    runs = pd.concat([runs, both]).assign(gain=lambda runs: runs["adjusted"] - runs["plain"])
    groups = runs.groupby(["feedback", "interests"])
    return (
        groups[["adjusted", "plain", "always", "gain"]]
        .mean()
        .assign(standard_error=groups["gain"].sem(), seeds_won=groups["gain"].agg(lambda gains: (gains > 0).sum()))
    )


def measure_orders(text_filter, tokens, lengths, is_relevant):
    """`tokens` are in random order, which stands for newest first: a date says nothing about a topic."""
    orders = {
        "by topic": score_relevance(text_filter, tokens),
        "log odds": text_filter.log_odds(tokens),
        "newest first": -np.arange(len(tokens)),
    }
    for name, scores in orders.items():
        yield {
            "order": name,
            "auc": roc_auc_score(is_relevant, scores),
            "precision@10": is_relevant[np.argsort(-scores, kind="stable")[:10]].mean(),
            "length correlation": abs(spearmanr(scores, lengths).statistic),
        }


def measure_ranking(file, seeds):
    """More goes to one topic and Less to the others. With only Less, it goes to one topic, which should sink."""
    news, rows = pd.read_csv(file).drop_duplicates("text"), []
    for seed in seeds:
        random = np.random.default_rng(seed)
        articles = news.sample(frac=1, random_state=random)
        words = [text.split()[: random.choice(LENGTHS)] for text in articles["text"]]
        tokens = np.array(
            [tokenise(" ".join([title, *each])) for title, each in zip(articles["title"], words, strict=True)]
        )
        lengths, topics = np.array([len(each) for each in words]), articles["topic"].to_numpy(str)
        for topic, (more_count, less_count) in product(np.unique(topics), FEEDBACK_COUNTS):
            is_relevant, text_filter = (topics == topic) == (more_count > 0), TextFilter()
            unlisted = random.permutation(np.arange(max(LIST_SIZES), len(topics)))
            for feedback, count in ((True, more_count), (False, less_count)):
                for index in unlisted[is_relevant[unlisted] == feedback][:count]:
                    text_filter.learn(tokens[index], feedback)
            for size in LIST_SIZES:
                results = measure_orders(text_filter, tokens[:size].tolist(), lengths[:size], is_relevant[:size])
                rows += [{"items": size, "More": more_count, "Less": less_count} | result for result in results]
    return pd.DataFrame(rows).groupby(["items", "More", "Less", "order"], sort=False).mean().unstack().sort_index()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tuning", action="store_true")
    arguments = parser.parse_args()
    print("AUC for interest on the Yow study")
    print(behaviour(arguments.data / "reading/yow.csv.gz", arguments.tuning).round(3).to_string())
    print("\nF1 with simulated readers of BBC news")
    seeds = TUNING_SEEDS if arguments.tuning else REPORTED_SEEDS
    print(text(arguments.data / "news/bbc.csv.gz", seeds).round(3).to_string())
    print("\nThe order of a list of BBC news of mixed lengths")
    print(measure_ranking(arguments.data / "news/bbc.csv.gz", seeds).round(2).to_string())


if __name__ == "__main__":
    main()
