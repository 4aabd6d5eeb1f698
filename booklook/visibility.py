"""The disclosure policy: which books, counts and ratings may reach a viewer.

A stranger is a reader who is neither the viewer nor their mutual friend. Strangers' verdicts reach a viewer only in
groups of `MIN_STRANGERS` or more. A smaller group is treated exactly like an empty one, so its absence discloses
nothing either. Queries apply the policy through `Viewer.parameter`, and models through `restrict_snapshot`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from booklook.graph.runner import Graph
from booklook.shelves import Shelves
from booklook.snapshot import Snapshot
from booklook.verdicts import usual_rating
from booklook_loaders.scale import Scale

MIN_STRANGERS = 5
NO_ID = ""  # which no reader can have


@dataclass(frozen=True)
class Viewer:
    """The person who will see a result."""

    id: str = NO_ID
    friends: tuple[str, ...] = ()  # mutual
    min_strangers: int = MIN_STRANGERS  # behind a count, or else it covers only the viewer and `friends`
    min_owners: int = MIN_STRANGERS  # strangers with an imported book, unless the viewer or two `friends` have it

    @classmethod
    def read(cls, graph: Graph, reader: str) -> Viewer:
        return cls(reader, tuple(read_mutual_friends(graph, [reader]).get(reader, ())))

    @classmethod
    def from_group(cls, members: Sequence[str]) -> Viewer:
        """A viewer who sees only books that every member may see. One other owner may be a member's friend."""
        return cls(friends=tuple(members), min_owners=MIN_STRANGERS + 1)

    @property
    def is_restricted(self) -> bool:
        return self.min_strangers > 0

    @property
    def circle(self) -> tuple[str, ...]:
        """The ids of the readers who are not strangers."""
        return self.id, *self.friends

    @property
    def parameter(self) -> dict[str, Any]:
        """The value of `$viewer` in Cypher."""
        return vars(self) | {"circle": self.circle}


UNRESTRICTED = Viewer(min_strangers=0, min_owners=0)  # the command line and Python, which have the whole database
VISITOR = Viewer()  # has no account and no friends
HTTP_OPERATOR = Viewer(min_owners=0)  # finds every book, but their site may show the counts to anyone


def read_mutual_friends(graph: Graph, readers: Sequence[str] | None = None) -> dict[str, list[str]]:
    """The sorted mutual friends of each of `readers`, or of every reader. A reader with none is left out."""
    [[rows]] = graph.read("club/get_all_mutual_friends" if readers is None else "club/get_mutual_friends", ids=readers)
    return {reader: sorted(friends) for reader, friends in rows}


def count_raters(snapshot: Snapshot) -> np.ndarray:
    """For each book, the number of readers who loved or hated it."""
    return np.bincount(snapshot.shelves.books.compress(snapshot.shelves.signs != 0), minlength=len(snapshot.books))


def find_withheld_books(snapshot: Snapshot, rater_counts: np.ndarray, circles: Sequence[Sequence[str]]) -> np.ndarray:
    """A mask of the books that have fewer than `MIN_STRANGERS` raters outside one of `circles`.

    `rater_counts` has one count for each book. Each circle holds the ids of a viewer and their mutual friends.
    """
    is_withheld = rater_counts < MIN_STRANGERS
    sizes = [len(circle) for circle in circles]
    rows = snapshot.reader_finder.positions([reader for circle in circles for reader in circle])
    circle_indices = np.repeat(np.arange(len(circles)), sizes)[rows >= 0]
    readers, columns = np.unique(rows[rows >= 0], return_inverse=True)
    membership = sp.csr_array((np.ones(len(columns)), (circle_indices, columns)), (len(circles), len(readers)))
    shelves = snapshot.shelves.of_readers(readers)
    is_borderline = (shelves.signs != 0) & (rater_counts[shelves.books] < MIN_STRANGERS + max(sizes))
    inside = sp.coo_array(membership @ shelves.matrix(is_borderline))
    is_withheld[inside.col[rater_counts[inside.col] - inside.data < MIN_STRANGERS]] = True
    return is_withheld


def mask_stars(shelves: Shelves, scale: Scale) -> Shelves:
    """`shelves` with the default rating for each love and hate, as a friend may learn a verdict but not its stars."""
    love, hate = (usual_rating(scale, is_love=is_love) for is_love in (True, False))
    ratings = np.select([shelves.signs > 0, shelves.signs < 0], [love, hate], np.nan)
    return replace(shelves, ratings=ratings.astype(np.float32))


def restrict_snapshot(snapshot: Snapshot, is_withheld: np.ndarray, known_readers: Sequence[str] = ()) -> Snapshot:
    """The Snapshot in which the books that `is_withheld` marks have no strangers' entries and no learned parameters.

    Those books keep the loves and hates of `known_readers`, with the default rating in place of their stars.
    """
    shelves = snapshot.shelves
    is_affected = is_withheld[shelves.books]
    if is_affected.any():
        is_known = np.isin(shelves.readers, snapshot.reader_finder.positions(list(known_readers)))
        ratings = np.where(is_affected, mask_stars(shelves, snapshot.scale).ratings, shelves.ratings)
        shelves = replace(shelves, ratings=ratings).only(~is_affected | (is_known & (shelves.signs != 0)))
    return replace(snapshot.with_shelves(shelves), is_unlearned=is_withheld)
