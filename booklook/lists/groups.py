"""Choose a book for a group: the one that its harder-to-please members are likeliest to love."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from booklook.batches import DECIMALS, predict_all
from booklook.books import describe, name_columns
from booklook.errors import BookLookError, ForbiddenError, NotFoundError
from booklook.graph.runner import Graph
from booklook.kept_model import KeptModel
from booklook.lists.filters import NO_FILTERS, Filters
from booklook.lists.members import MAX_READ, check_members
from booklook.lists.ranker import SPARE_CANDIDATES, disappoints
from booklook.lists.rules import ListRules
from booklook.lists.sight import Sight, sees_all
from booklook.live import Circles, sight_of
from booklook.models.contract import Model
from booklook.numerics.bars import Bars
from booklook.numerics.cells import Cells
from booklook.progress import note
from booklook.shelves import BEGUN
from booklook.snapshot import Pairs, Queries
from booklook.visibility import UNRESTRICTED, Viewer, mask_stars
from booklook_loaders.shelves import State

QUANTILE = 0.2  # four members in five have at least a book's score as their chance of love
CANDIDATES = 150
MOST_PROPOSERS = 40
RANK_DAMPING = 20  # so that a book on many members' lists beats one at the top of a few


def pick(
    graph: Graph,
    kept: KeptModel,
    members: Sequence[str],
    top: int = 10,
    *,
    max_read: float = MAX_READ,
    variety: bool = True,
    filters: Filters = NO_FILTERS,
    viewer: Viewer = UNRESTRICTED,
) -> pd.DataFrame:
    """Columns `rank`, `book`, `title`, `author`, `score`, `expected_loves`, `likely_dislikes`, `read` and `members`.

    A pick is shown to the whole group, so it uses what every member may see, and is the same whoever asks. `viewer`
    decides only which books a shortlist may name and, if they are a reader, who may be a member.
    """
    members = check_members(members, max_read)
    if filters.from_pile or filters.new_authors:
        raise BookLookError("A group has no one pile or set of authors. Give a shortlist instead.")
    if viewer.id and not set(members) <= set(viewer.circle):
        raise ForbiddenError("A pick is for you and your friends. Name yourself, and only friends who have accepted.")
    circles = Circles.read(graph, members, mutual=True)
    if unknown := sorted(set(members) - circles.friends.keys()):
        raise NotFoundError(
            f"Members who are not in the library: {len(unknown)}, such as {unknown[0]!r}. Check the ids."
        )
    views = kept.knowing([*(book for member in members for book in circles.books_of(member)), *(filters.among or ())])
    model = views.get_model(*(Viewer(member, tuple(circles.friends[member])) for member in members))
    friends_in_group = {member: sorted(set(circles.friends[member]).intersection(members)) for member in members}
    queries = replace(circles, friends=friends_in_group).queries(model.snapshot, members)
    queries = queries.with_shelves(mask_stars(queries.community.shelves, model.snapshot.scale))
    if filters.among is None:
        viewer = Viewer.from_group(members)
    sees = sight_of(graph, model.snapshot, viewer)
    picks = Group(model, queries, filters, variety=variety, sees=sees).rank(top, max_read)
    if len(picks) < min(top, top if filters.among is None else len(filters.among)):
        note(f"Books that pass the filters and --max-read {max_read:g}: {len(picks):,}. For more, loosen one of them.")
    ids = model.snapshot.book_ids(picks.pop("book").to_numpy())
    books = describe(graph, ids, viewer=viewer)
    picks = picks.set_axis(ids).loc[[book.book for book in books]].reset_index(drop=True)
    return pd.DataFrame(
        {"rank": picks.index + 1, **name_columns(books), **picks.round(DECIMALS), "members": len(members)}
    )


class Group:
    def __init__(
        self, model: Model[Any], queries: Queries, filters: Filters, *, variety: bool = True, sees: Sight = sees_all
    ) -> None:
        self._sees = sees
        self._model, self._queries, self._is_shortlist = model, queries, filters.among is not None
        self._variety = variety and not self._is_shortlist  # a shortlist is the group's own choice
        self._rules = ListRules(model.snapshot, filters, variety=self._variety, sees=sees)
        histories = queries.histories
        self._read, self._votes, self._dismissed = (
            model.snapshot.contents.spread(Cells.of(histories.matrix(values))).matrix(histories.shape)
            for values in (histories.are(*BEGUN), histories.signs, histories.are(State.DISMISSED))
        )
        self._readers = (self._read > 0).sum(axis=0)

    def rank(self, top: int, max_read: float) -> pd.DataFrame:
        """`book` is a row of the Snapshot's books."""
        allowed, size = self._allowed(max_read), max(CANDIDATES, SPARE_CANDIDATES * top)
        while True:
            is_all = self._is_shortlist or size >= allowed.sum()
            books = np.flatnonzero(allowed) if is_all else self._candidates(allowed, size)
            judged = self._judge(books[self._sees(books)])
            places = self._rules.choose(judged["book"].to_numpy(), top)
            if is_all or len(places) == top:
                return judged.iloc[places].reset_index(drop=True)
            size *= SPARE_CANDIDATES

    def _allowed(self, max_read: float) -> np.ndarray:
        rules, histories, size = self._rules, self._queries.histories, len(self._queries)
        is_vouched_for = ~rules.unproven | (histories.loves.sum(axis=0) > 0)
        allowed = rules.admitted & is_vouched_for & (self._readers / size <= max_read)
        if not self._is_shortlist:
            allowed &= (self._read + self._dismissed > 0).sum(axis=0) / size <= max_read
        if self._variety:
            not_ready = rules.out_of_turn(histories, self._read)
            know_the_story = (self._read @ self._model.snapshot.contents.adaptations > 0).sum(axis=0)
            allowed &= (not_ready / size < QUANTILE) & (know_the_story / size <= max_read)
        return allowed

    def _candidates(self, allowed: np.ndarray, size: int) -> np.ndarray:
        """The books that stand highest in the members' own lists. Of a large group, a sample says as much."""
        proposers = self._queries[:: -(-len(self._queries) // MOST_PROPOSERS)]
        lists = self._model.shortlist(proposers, Bars.in_every_row(~allowed, len(proposers)), size).pairs
        ranks = np.arange(len(lists)) - np.searchsorted(lists.queries, lists.queries)
        support = np.bincount(lists.books, 1 / (RANK_DAMPING + ranks))
        return np.argsort(-support, kind="stable")[:size]

    def _judge(self, books: np.ndarray) -> pd.DataFrame:
        """A member who has rated or dismissed a book counts by that, and the model speaks for the rest."""
        votes, dismissed = self._votes[:, books].toarray(), self._dismissed[:, books].toarray()
        chances = (votes > 0).astype(float)
        members, places = np.nonzero((votes == 0) & (dismissed == 0))
        chances[members, places] = predict_all(self._model, self._queries, Pairs(members, books[places])).love
        judged = {
            "book": books,
            "score": np.quantile(chances, QUANTILE, axis=0, method="lower"),
            "expected_loves": chances.sum(axis=0),
            "likely_dislikes": disappoints(chances).sum(axis=0),
            "read": self._readers[books],
        }
        return pd.DataFrame(judged).sort_values(["score", "expected_loves", "book"], ascending=[False, False, True])
