"""Each part against the plain way of working it out."""

from itertools import combinations

import numpy as np
import pytest

from benchmarks.transfer_data import as_source
from booklook.evaluation.contenders import Contender
from booklook.invented import invent_library
from booklook.models.transfer import neighbours
from booklook.models.transfer.actl import choose_size
from booklook.models.transfer.codebook import Codebook
from booklook.models.transfer.domain import Domain, Rated, Unit
from booklook.models.transfer.matching import Matching, match_in_order, warped_distances
from booklook.models.transfer.neighbours import Neighbours, deviations, preferences
from booklook.models.transfer.srack import filled_in
from booklook.snapshot import Pairs
from tests.catalogues import catalogue

LIBRARY = as_source(invent_library(readers=40, books=30))
SHELVES = LIBRARY.shelves.rated()


def dense(shelves, values):
    matrix = np.full(shelves.shape, np.nan)
    matrix[shelves.readers, shelves.books] = values
    return matrix


def test_a_readers_kind_follows_bayes_rule():
    codebook = Codebook(np.array([[1.0, -1], [0, 0.5], [-1, 2]]), np.array([0.5, 0.3, 0.2]), np.full(2, 0.5), noise=4)
    kinds, unit = np.arange(SHELVES.shape[1]) % 2, Unit(3, 2)
    errors = dense(SHELVES, unit.standard(SHELVES.ratings))[:, None] - codebook.cells[:, kinds]
    odds = codebook.row_shares * np.exp(-np.nansum(errors**2, axis=2) / (2 * codebook.noise))
    placed = codebook.place_readers(Domain.of(SHELVES, unit), np.eye(2)[kinds])
    np.testing.assert_allclose(placed, odds / odds.sum(axis=1, keepdims=True))


@pytest.mark.parametrize("seed", range(10))
def test_no_matching_in_order_gains_more(seed):
    gains = np.random.default_rng(seed).normal(-0.3, 1, (5, 4))
    partners = match_in_order(gains)
    matched = np.flatnonzero(partners >= 0)
    assert (np.diff(partners[matched]) > 0).all()
    best = max(
        gains[list(rows), list(columns)].sum()
        for size in range(5)
        for rows in combinations(range(5), size)
        for columns in combinations(range(4), size)
    )
    assert gains[partners[matched], matched].sum() == pytest.approx(best)


def test_warping_forgives_a_shift_of_one_place_and_no_more():
    peaks = np.eye(6)[1:4]
    assert warped_distances(peaks[:1], peaks, cap=0.6)[0] == pytest.approx([0, 0, 2 * 0.6 / 6])


def test_rows_are_matched_past_one_that_each_side_has_alone():
    rows = np.random.default_rng(0).normal(size=(7, 6))
    matching = Matching.of(rows[[0, 1, 2, 3, 4, 5]], rows[[0, 2, 3, 6, 4, 5]] + 0.05, threshold=0.2)
    assert matching.rows.tolist() == [0, 2, 3, -1, 4, 5]


@pytest.mark.parametrize(
    ("target", "source", "largest", "chosen"),
    [((16, 8), (64, 64), 64, (16, 8)), ((64, 8), (8, 32), 64, (8, 8)), ((64, 64), (64, 64), 16, (16, 16))],
)
def test_a_codebook_grows_only_while_that_suits_both_domains(target, source, largest, chosen):
    def least_at(best):
        return lambda size: 1 + np.abs(np.log2(size) - np.log2(best)).sum()

    assert choose_size(least_at(target), least_at(source), largest) == chosen


def test_a_like_is_a_rating_above_the_readers_own_mean():
    stars = {"harsh": [1, 1, 1, 1, 1, 3], "kind": [5, 5, 5, 5, 5, 3], "new": [4]}
    ratings = [(reader, f"b{n}", mark) for reader, marks in stars.items() for n, mark in enumerate(marks)]
    assert preferences(as_source(catalogue(ratings)).shelves, 3).tolist() == [*[-1] * 5, 1, *[1] * 5, -1, 1]


def test_neighbours_are_the_likest_other_readers():
    table, readers = dense(SHELVES, deviations(SHELVES, 3.3)), np.arange(SHELVES.shape[0])
    likeness = np.zeros((len(table), len(table)))
    for one, other in combinations(readers, 2):
        known = ~np.isnan(table[[one, other]])
        ours, theirs = table[[one, other]][:, known.all(axis=0)]
        if common := len(ours):
            agreement = np.mean(np.where((ours > 0) == (theirs > 0), 1, -1))
            correlation = ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs)
            trust, overlap = common / (common + 10), common / known.any(axis=0).sum()
            likeness[one, other] = likeness[other, one] = trust * (agreement + correlation) / 2 + (1 - trust) * overlap
    found = Neighbours(SHELVES, 3.3).of(SHELVES, readers, 5).toarray()
    np.testing.assert_allclose(found[found > 0], likeness[found > 0], atol=1e-6)
    np.testing.assert_allclose(np.sort(found)[:, -5:], np.sort(likeness)[:, -5:].clip(0), atol=1e-6)


def test_a_best_seller_is_in_common_only_with_its_most_active_readers(monkeypatch):
    monkeypatch.setattr(neighbours, "WITNESSES", 2)
    ratings = [
        (f"r{reader}", book, 5) for reader in range(5) for book in ["hit", *(f"{reader}{n}" for n in range(reader))]
    ]
    shelves = as_source(catalogue(ratings)).shelves
    assert set(Neighbours(shelves, 3).of(shelves, np.arange(5), 5).indices) == {3, 4}


def test_the_matrix_that_is_never_formed_holds_real_ratings_and_ftns_elsewhere():
    ftn, rated, unit = Contender.named("ftn", {}).fit(LIBRARY), Rated.of(LIBRARY.shelves), Unit(3, 2)
    expected = dense(rated.shelves, rated.shelves.ratings)
    readers, books = np.nonzero(np.isnan(expected))
    guesses = ftn.predict(LIBRARY.queries_of_rows(rated.readers), Pairs(readers, rated.books[books])).rating
    expected[readers, books] = guesses
    filled = filled_in(ftn, rated, unit)
    formed = unit.ratings(filled.values @ np.eye(len(rated.books)))
    # The stored biases of books are a pass behind those that answer.
    np.testing.assert_allclose(formed.clip(1, 5), expected, atol=0.05)
    np.testing.assert_allclose(unit.ratings(filled.transposed.values @ np.eye(len(rated.readers))), formed.T)
    assert filled.transposed.mean_square == pytest.approx(np.mean(unit.standard(formed) ** 2))
