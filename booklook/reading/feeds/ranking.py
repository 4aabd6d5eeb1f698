"""The items that one reader is offered, and the one that they open."""

from dataclasses import dataclass

import numpy as np

from booklook import readers
from booklook.errors import NotFoundError
from booklook.graph.runner import Graph
from booklook.reading.feeds.limits import ITEMS_RANKED
from booklook.reading.feeds.markup import safe_html, web_link
from booklook.reading.feeds.records import Item, ReadingState
from booklook.reading.learner import Learner
from booklook.reading.relevance import score_relevance

GONE = "There is no such item. Its feed may have been removed, or have newer ones in its place."


@dataclass(frozen=True)
class Headline:
    id: str
    title: str
    opening: str
    words: int
    published: float
    feed: str


@dataclass(frozen=True)
class Ranking:
    headlines: list[Headline]
    total: int
    is_recording: bool
    is_personal: bool  # or else it is by date alone


@dataclass(frozen=True)
class Article:
    item: Item
    feed: str
    feedback: bool | None


def rank(graph: Graph, reader: str, top: int, skip: int = 0) -> Ranking:
    """Of the newest items that the reader has not visited, the likeliest to interest them; of equals, the newer."""
    if not (found := graph.read("reading/unread_items", reader=reader, limit=ITEMS_RANKED)):
        readers.require(graph, reader)
    [[stored, ids, tokens]] = found
    state = ReadingState(**stored or {})
    learner = Learner.loads(state.learner)
    order = np.argsort(-score_relevance(learner.filter, tokens), kind="stable")
    chosen = [ids[index] for index in order[skip : skip + top]]
    rows = {row["id"]: row for row in graph.read("reading/describe_items", ids=chosen)}
    headlines = [Headline(**rows[id_]) for id_ in chosen if id_ in rows]
    return Ranking(headlines, len(ids), state.recording, is_personal=bool(learner.filter.items.any()))


def article(graph: Graph, reader: str, item: str) -> Article:
    if not (found := graph.read("reading/get_item", reader=reader, item=item)):
        raise NotFoundError(GONE)
    [[stored, feed, feedback]] = found
    # Again, since the item may have come from an export, or through an older sanitiser.
    safe = {"html": safe_html(stored["html"]), "link": web_link(stored.get("link", ""))}
    return Article(Item(**stored | safe), feed, feedback)
