"""Each compiled routine beside the plain dense algebra that it stands for, on seeded random matrices."""

import numpy as np
import pytest
import scipy.sparse as sp

from booklook.numerics.bars import Bars
from booklook.numerics.least_squares import improve
from booklook.numerics.neighbour_ridge import neighbour_ridge
from booklook.numerics.products import product_at, top_dense_product, top_product


@pytest.fixture(params=range(12))
def random(request):
    return np.random.default_rng(request.param)


def whole_numbers(random, shape, lowest=-1):
    """Small ones, so that sums are exact and ties are many; sparse or dense by chance."""
    return (random.integers(lowest, 3, shape) * (random.random(shape) < random.choice([0.03, 0.4]))).astype(np.float32)


def test_top_products_are_the_largest_allowed_with_ties_to_the_lower_column(random):
    rows, inner, width, count = random.integers(1, [150, 30, 200, 25])
    left, right = whole_numbers(random, (rows, inner)), whole_numbers(random, (inner, width))
    barred = random.random((rows, width)) < 0.2
    usual = random.integers(0, 3, width).astype(np.int8)
    bars = Bars(usual, sp.csr_array(np.where(barred, usual == 0, -usual).astype(np.float32)))
    product = left @ right * ~barred
    for found in (
        top_product(sp.csr_array(left), sp.csr_array(right), count, bars),
        top_dense_product(left, right, count, bars),
    ):
        for row in range(rows):
            best = [column for column in np.argsort(-product[row], kind="stable")[:count] if product[row, column] > 0]
            entries = slice(*found.indptr[row : row + 2])
            assert found.indices[entries].tolist() == best
            assert found.data[entries].tolist() == product[row, best].tolist()


def test_product_at(random):
    left, right = whole_numbers(random, (9, 40)), whole_numbers(random, (20, 40))
    rows, columns = random.integers(0, 9, 300), random.integers(-1, 20, 300)
    expected = np.where(columns >= 0, (left @ right.T)[rows, columns], 0)
    assert product_at(sp.csr_array(left), sp.csr_array(right), rows, columns).tolist() == expected.tolist()


def test_each_column_is_a_ridge_regression_on_its_neighbours(random):
    matrix = whole_numbers(random, (120, 80), lowest=0)
    weights = neighbour_ridge(sp.csr_array(matrix), neighbours=7, ridge=2, dropout=0.3)
    gram = matrix.T @ matrix
    for column in range(80):
        entries = slice(*weights.indptr[column : column + 2])
        near = weights.indices[entries]
        assert column not in near
        assert len(near) == min(7, np.count_nonzero(np.delete(gram[column], column)))
        system = gram[np.ix_(near, near)] + np.diag(2 + 0.3 * gram[near, near])
        np.testing.assert_allclose(weights.data[entries], np.linalg.solve(system, gram[near, column]), atol=1e-5)


def test_with_every_book_as_a_neighbour_it_is_the_closed_form_of_ease(random):
    matrix = (random.random((200, 12)) < 0.5).astype(np.float32)
    inverse = np.linalg.inv(matrix.T @ matrix + 5 * np.eye(12))
    closed_form = np.eye(12) - inverse / np.diag(inverse)
    np.testing.assert_allclose(neighbour_ridge(sp.csr_array(matrix), 11, 5, 0).toarray(), closed_form.T, atol=1e-5)


def test_enough_steps_reach_the_least_squares(random):
    weights = sp.csr_array(whole_numbers(random, (70, 30), lowest=0))
    targets, fixed = random.normal(size=weights.nnz), random.normal(size=(30, 6))
    ridges = random.uniform(0.5, 3, (70, 6))
    found = improve(random.normal(size=(70, 6)).astype(np.float32), weights, targets, fixed, ridges, steps=15)
    for row in range(70):
        entries = slice(*weights.indptr[row : row + 2])
        met = fixed[weights.indices[entries]]
        system = met.T * weights.data[entries] @ met + np.diag(ridges[row])
        np.testing.assert_allclose(found[row], np.linalg.solve(system, targets[entries] @ met), atol=1e-4)
