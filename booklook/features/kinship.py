"""What the reader made of other books by the same author, in the same series or from the same publisher."""

import numpy as np
import scipy.sparse as sp

from booklook.features.columns import Columns, balance, mean, of_books
from booklook.numerics.bars import Bars
from booklook.numerics.cells import compact
from booklook.numerics.products import top_product
from booklook.shelves import Shelves
from booklook.snapshot import Pairs, Snapshot


class Kinship:
    def __init__(self, snapshot: Snapshot) -> None:
        books = snapshot.books
        self._kin = {name: books[name].to_numpy() for name in ("author", "series", "publisher")}
        self._numbers, self._years = books["number"].to_numpy(), books["year"].to_numpy()
        authors = self._kin["author"]
        credited = np.flatnonzero(authors >= 0)
        self._authors_audiences = np.bincount(authors + 1, snapshot.audiences)[authors + 1] * (authors >= 0)
        self._authors_books = np.bincount(authors + 1)[authors + 1] * (authors >= 0)
        self._shares = (snapshot.audiences + 0.5) / (self._authors_audiences + 10)
        shape = len(books), authors.max() + 1
        self._to_authors = compact(
            sp.csr_array((np.ones(len(credited), np.float32), (credited, authors[credited])), shape)
        )
        self._to_books = compact(
            sp.csr_array((self._shares[credited], (authors[credited], credited)), shape[::-1], np.float32)
        )

    def best(self, histories: Shelves, barred: Bars, size: int) -> sp.csr_array:
        """The best-known books of the reader's authors."""
        return top_product(histories.tastes @ self._to_authors, self._to_books, size, barred)

    def columns(self, histories: Shelves, residuals: np.ndarray, pairs: Pairs) -> Columns:
        columns = {
            "authors.audience": of_books(self._authors_audiences, pairs.books),
            "authors.books": of_books(self._authors_books, pairs.books),
            "authors.share_of_audience": of_books(self._shares, pairs.books, 0.05),
            **self._dates(histories, pairs),
        }
        for name, kin in self._kin.items():
            shared = _Shared(kin, histories, pairs)
            loves, hates = shared.sum(histories.signs > 0), shared.sum(histories.signs < 0)
            columns |= {
                f"authors.{name}.tastes": shared.sum(histories.taste_weights),
                f"authors.{name}.loves": loves,
                f"authors.hates.{name}.balance": balance(loves, hates, 1),
                f"authors.hates.{name}.residual": shared.sum(np.nan_to_num(residuals)) / (loves + hates + 1),
            }
            if name == "author":
                rated, stars = shared.sum(~np.isnan(histories.ratings)), shared.sum(np.nan_to_num(histories.ratings))
                columns["authors.hates.author.mean_rating"] = mean(stars, rated)
                # Whoever has read an author's obscure books has read the famous ones.
                columns["authors.author.share_read"] = shared.sum(self._shares[histories.books])
            if name == "series":
                columns |= self._volumes(shared, histories, pairs)
        return columns

    def _volumes(self, series: _Shared, histories: Shelves, pairs: Pairs) -> Columns:
        read, asked = self._numbers[histories.books], of_books(self._numbers, pairs.books, np.nan)
        return {
            "authors.series.number": asked,
            "authors.series.past_last": asked - series.largest(read),
            "authors.series.past_first": asked + series.largest(-read),
        }

    def _dates(self, histories: Shelves, pairs: Pairs) -> Columns:
        years = of_books(self._years, pairs.books, np.nan)
        usual, latest = _medians_and_largest(self._years[histories.books], histories)[:, pairs.queries]
        return {
            "authors.year": years,
            "authors.year.past_usual": years - usual,
            "authors.year.past_last": years - latest,
        }


def _medians_and_largest(values: np.ndarray, histories: Shelves) -> np.ndarray:
    """Of each reader's values, leaving out NaN."""
    ordered = np.append(values[np.lexsort((values, histories.readers))], np.nan)  # each reader's NaNs come last
    counts = np.bincount(histories.readers[~np.isnan(values)], minlength=histories.shape[0])
    places = histories.starts[:-1] + np.array([(counts - 1) // 2, counts // 2, counts - 1])
    lower, upper, largest = ordered[np.where(counts > 0, places, -1)]
    return np.array([(lower + upper) / 2, largest])


class _Shared:
    """Joins each pair to its reader's entries of the same kin."""

    def __init__(self, kin: np.ndarray, histories: Shelves, pairs: Pairs) -> None:
        readers, asked = histories.shape[0], of_books(kin, pairs.books, -1).astype(np.int64)
        shelved, wanted = (
            kin[histories.books].astype(np.int64) * readers + histories.readers,
            asked * readers + pairs.queries,
        )
        keys, self._groups = np.unique(shelved, return_inverse=True)
        places = keys.searchsorted(wanted)
        self._places = np.where((asked >= 0) & (np.append(keys, -1)[places] == wanted), places, -1)
        self._size = len(keys) + 1  # the last is empty, for pairs with no kin

    def sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._groups, values, self._size)[self._places]

    def largest(self, values: np.ndarray) -> np.ndarray:
        found = np.full(self._size, np.nan)
        np.fmax.at(found, self._groups, values)
        return found[self._places]
