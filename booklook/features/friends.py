"""What a reader's friends think of a book, each weighed by how often the two agree."""

import numpy as np
import scipy.sparse as sp

from booklook.features.columns import Columns
from booklook.numerics.products import values_at
from booklook.snapshot import Pairs, Queries


def friends_votes(queries: Queries) -> sp.csr_array:
    """Queries by books: friends' loves less their hates, each times the trust in that friend."""
    query, friend = queries.community.friends[queries.askers].nonzero()
    trust = _trust(*_agreement(queries, query, friend))
    return (
        sp.csr_array((trust, (query, friend)), (len(queries), len(queries.community.ids)))
        @ queries.community.shelves.votes
    )


def friends_vote(queries: Queries, pairs: Pairs) -> np.ndarray:
    """The same for given pairs, where agreeing about the pair's own book earns no trust."""
    shelves = queries.community.shelves
    friendships = queries.community.friends[queries.askers]
    query, friend = friendships.nonzero()
    balance, shared = _agreement(queries, query, friend)

    numbered = sp.csr_array(
        (np.arange(1, friendships.nnz + 1), friendships.indices, friendships.indptr), friendships.shape
    )
    asked = numbered[pairs.queries].tocoo()  # one entry to each pair and friend
    pair, friendship = asked.row, asked.data - 1
    theirs = np.nan_to_num(shelves.look_up(shelves.signs, asked.col, pairs.books[pair]))
    own = np.nan_to_num(shelves.look_up(shelves.signs, queries.askers[pairs.queries], pairs.books))[pair]
    trust = _trust(balance[friendship] - own * theirs, shared[friendship] - np.abs(own * theirs))
    return np.bincount(pair, trust * theirs, len(pairs))


def friends_reads(queries: Queries) -> sp.csr_array:
    """Queries by books: how much each book has drawn the reader's friends."""
    return queries.derived(_heard)[0]


def friends_columns(queries: Queries, pairs: Pairs) -> Columns:
    counts = np.diff(queries.community.friends.indptr)[queries.askers[pairs.queries]]
    tastes, votes = (values_at(said, pairs.queries, pairs.books) for said in queries.derived(_heard))
    return {
        "friends.count": counts,
        "friends.tastes": tastes,
        "friends.share": tastes / (counts + 2),
        "friends.hates.votes": votes / (tastes + 2),
    }


def _heard(queries: Queries) -> tuple[sp.csr_array, sp.csr_array]:
    """Queries by books: the sums of the friends' tastes, and of their votes."""
    friends, shelves = queries.community.friends, queries.community.shelves
    if not friends.nnz:  # even an empty product takes time for every book
        return (sp.csr_array((len(queries), shelves.shape[1]), dtype=np.float32),) * 2
    friendships = friends[queries.askers]
    return friendships @ shelves.tastes, friendships @ shelves.votes


def _agreement(queries: Queries, query: np.ndarray, friend: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each friendship: agreements less disagreements, and the books that both have judged."""
    votes = queries.community.shelves.votes
    both = votes[queries.askers[query]].multiply(votes[friend])
    return both.sum(axis=1), abs(both).sum(axis=1)


def _trust(balance: np.ndarray, shared: np.ndarray) -> np.ndarray:
    """From -1 to 1. A friend starts at a third, as if the two had agreed on two books of three."""
    return (balance + 1) / (shared + 3)
