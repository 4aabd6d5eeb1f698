"""SRACK: with no source to hand, fill in the library's own ratings and transfer from those."""

from dataclasses import replace

import numpy as np
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from booklook.models.transfer.codebook import Clustering, Size
from booklook.models.transfer.domain import Domain, Rated, Unit
from booklook.models.transfer.ftn import Ftn, FtnSettings
from booklook.models.transfer.kscbt import Kscbt
from booklook.models.transfer.source import Source
from booklook.models.transfer.validation import Validation


class Srack(Kscbt):
    name = "srack"
    needs_source = False

    def _source(self, validation: Validation) -> Source:
        # Without the ratings that will judge it, or the source would seem to help by knowing the answers.
        ftn = Ftn(FtnSettings(self.settings.seed)).learn(validation.seen)
        return FilledSource(filled_in(ftn, validation.rated, validation.unit), self.settings.seed)


class FilledSource(Source):
    def start(self, size: Size, target: Domain) -> Clustering:
        """The target has the same readers and books, so they start as the kinds that they are here."""
        return replace(super().start(size, target), books=self._clustering(size).books)


def filled_in(ftn: Ftn, rated: Rated, unit: Unit) -> Domain:
    """The real rating where there is one and FTN's elsewhere, as a product of thin matrices plus a sparse one."""
    readers, books = ftn.factors(rated.readers, rated.books)
    each_reader, each_book = np.ones((len(readers), 1)), np.ones((len(books), 1))
    readers, books = np.hstack([readers, -unit.centre * each_reader]) / unit.spread, np.hstack([books, each_book])
    shelves, ratings = rated.shelves, unit.standard(rated.shelves.ratings)
    guesses = np.einsum("ij,ij->i", readers[shelves.readers], books[shelves.books])
    values = _product(readers, books) + aslinearoperator(shelves.matrix(ratings - guesses))
    squares = np.sum((readers.T @ readers) * (books.T @ books)) + np.sum(ratings**2 - guesses**2)
    return Domain(values, _product(each_reader, each_book), squares / (len(readers) * len(books)))


def _product(readers: np.ndarray, books: np.ndarray) -> LinearOperator:
    return aslinearoperator(readers) @ aslinearoperator(books.T)
