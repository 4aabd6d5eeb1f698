"""The books' side of a clustering, as it is stored and as it answers."""

import numpy as np

from booklook.archive import Arrays
from booklook.models.book_vectors import BookVectors
from booklook.models.transfer.codebook import Clustering, Codebook
from booklook.models.transfer.domain import Domain, Rated, Unit
from booklook.snapshot import Pairs, Queries, Snapshot


def codebook_parameters(snapshot: Snapshot, rated: Rated, clustering: Clustering, unit: Unit) -> Arrays:
    codebook = clustering.codebook
    return {name: np.asarray(values) for name, values in vars(codebook).items()} | {
        "unit": np.array([unit.centre, unit.spread]),
        "placed": snapshot.books["book"].iloc[rated.books],
        # Less the shares, so that a book with no vector is of each kind by its share.
        "memberships": (clustering.books - codebook.column_shares).astype(np.float32),
    }


class StoredCodebook:
    def __init__(self, snapshot: Snapshot, parameters: Arrays) -> None:
        self._codebook = Codebook(*(parameters[name] for name in ("cells", "row_shares", "column_shares", "noise")))
        self._unit = Unit(*parameters["unit"])
        self._books = BookVectors(snapshot, parameters["placed"], parameters["memberships"])

    def ratings(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        """For pairs that are not on the shelves. A reader's kind is found from the history in the query."""
        codebook, rated = self._codebook, Rated.of(queries.histories)
        readers = np.tile(codebook.row_shares, (len(queries), 1))
        readers[rated.readers] = codebook.place_readers(Domain.of(rated.shelves, self._unit), self._kinds(rated.books))
        asked = Clustering(codebook, readers, self._kinds(pairs.books))
        return self._unit.ratings(asked.predict(pairs.queries, np.arange(len(pairs))))

    def _kinds(self, books: np.ndarray) -> np.ndarray:
        return self._books.vectors[self._books.rows(books)] + self._codebook.column_shares
