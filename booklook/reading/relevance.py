"""Score items by topic, independently of their length: Rocchio feedback and latent semantic analysis on TF-IDF.

The filter's log odds are a sum over an item's words, so they grow with its length. Only its word counts are used here.
"""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from booklook.reading.text_filter import TextFilter
from booklook.reading.tokens import WORD_NUMBERS, word_numbers

WORDS_PER_ITEM = 100  # the first distinct words; the time is proportional to this
LATENT_DIMENSIONS = 8
BASIS_SIZE = 16_000  # items times dimensions in the subspace iteration, which is exact for up to 126 items
POWER_ITERATIONS = 2
WORD_SCORE_WEIGHT = 0.5  # relative to the latent score, which misses a topic that few items have
PRIOR_ITEM_COUNT = 2  # shrinks the centroid of a class that has few items
EPSILON = 1e-6  # smaller magnitudes are float32 rounding errors


def score_relevance(text_filter: TextFilter, items: Sequence[str]) -> np.ndarray:
    """Return a score for the tokens of each of `items`. Scores are comparable only within one call."""
    if not (text_filter.items.any() and any(items)):
        return np.zeros(len(items))
    words, matrix = _build_occurrence_matrix(items)
    document_frequency = matrix.sum(axis=0)
    idf = np.log((len(items) + 1) / document_frequency)
    background = document_frequency * idf / (document_frequency @ idf)

    # Each row is an item's unit TF-IDF vector, minus the expected vector of an item of the same length.
    norms = np.sqrt(matrix @ idf**2)
    matrix.data = idf[matrix.indices] / norms.repeat(np.diff(matrix.indptr))
    expected = aslinearoperator(matrix.sum(axis=1)[:, None]) @ aslinearoperator(background[None])
    vectors = aslinearoperator(matrix) - expected

    query = np.zeros(len(words), np.float32)
    weights = np.sqrt(text_filter.items / (text_filter.items + PRIOR_ITEM_COUNT)) * (-1, 1)
    for weight, counts in zip(weights, text_filter.words[:, words] * idf, strict=True):
        if counts.sum() > 0:
            query += weight * (counts / counts.sum() - background)
    word_scores = _standardise_scores(vectors @ query)
    return _standardise_scores(_compute_latent_scores(vectors, word_scores)) + WORD_SCORE_WEIGHT * word_scores


def _build_occurrence_matrix(items: Sequence[str]) -> tuple[np.ndarray, sp.csr_array]:
    """Return the word numbers that occur in `items`, and the matrix of items by those words."""
    numbers = [word_numbers(tokens)[:WORDS_PER_ITEM] for tokens in items]
    columns, offsets = np.concatenate(numbers), np.cumsum([0, *map(len, numbers)], dtype=np.int32)
    is_used = np.bincount(columns, minlength=WORD_NUMBERS) > 0
    indices = (np.cumsum(is_used, dtype=np.int32) - 1)[columns]
    return np.flatnonzero(is_used), sp.csr_array((np.ones(len(columns), np.float32), indices, offsets))


def _compute_latent_scores(vectors: LinearOperator, word_scores: np.ndarray) -> np.ndarray:
    """Return each item's cosine with the query, up to a factor, in the leading eigenvectors of the Gram matrix.

    An item can score without sharing a word with the query. The fixed iteration count bounds the time of a request.
    """
    gram = vectors @ vectors.T
    item_count = len(word_scores)
    dimensions = min(item_count, max(BASIS_SIZE // item_count, 2 * LATENT_DIMENSIONS))
    basis = np.random.default_rng(0).standard_normal((item_count, dimensions), np.float32)
    for _ in range(POWER_ITERATIONS):
        basis = np.linalg.qr(gram @ basis).Q
    left, singular_values, _ = np.linalg.svd(gram @ basis, full_matrices=False)
    eigenvectors = left[:, :LATENT_DIMENSIONS]
    embeddings = eigenvectors * singular_values[:LATENT_DIMENSIONS]
    return embeddings @ (word_scores @ eigenvectors) / np.linalg.norm(embeddings, axis=1).clip(EPSILON)


def _standardise_scores(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean()) / scores.std() if scores.std() > EPSILON else np.zeros_like(scores)
