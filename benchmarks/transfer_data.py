"""Targets and sources for the transfer benchmarks: public ones, spoiled ones, and ones with a planted codebook."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from booklook.snapshot import Snapshot
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.frames import load_tables
from booklook_loaders.load import load
from booklook_loaders.scale import Scale

FIVE_STARS = Scale(1, 5)
MOOD = 0.4  # the noise in a planted rating


@cache
def public(folder: Path, name: str) -> Catalogue:
    return load(folder / "codebook" / f"{name}.csv.gz", scale=FIVE_STARS)[0]


def thinned(library: Catalogue, readers: int, share: float, seed: int) -> Catalogue:
    """That share of the ratings of that many readers."""
    ratings = library.ratings
    chosen = ratings["reader"].drop_duplicates().sample(readers, random_state=seed)
    return replace(library, ratings=ratings[ratings["reader"].isin(chosen)].sample(frac=share, random_state=seed))


def as_source(library: Catalogue) -> Snapshot:
    return Snapshot.from_catalogue(library, FIVE_STARS)


def shuffled(source: Snapshot, seed: int) -> Snapshot:
    ratings = np.random.default_rng(seed).permutation(source.shelves.ratings)
    return source.with_shelves(replace(source.shelves, ratings=ratings))


def inverted(source: Snapshot) -> Snapshot:
    return source.with_shelves(
        replace(source.shelves, ratings=source.scale.low + source.scale.top - source.shelves.ratings)
    )


def planted_codebook(kinds: int, seed: int) -> np.ndarray:
    """Graded generosity and quality, and tastes that neither explains."""
    tastes, grades = np.random.default_rng([seed, 0]).normal(0, 0.75, (kinds, kinds)), np.linspace(-0.7, 0.7, kinds)
    tastes -= tastes.mean(axis=0)
    tastes -= tastes.mean(axis=1, keepdims=True)
    return (3 + np.add.outer(grades, grades) + tastes).clip(FIVE_STARS.low, FIVE_STARS.top)


def planted_library(codebook: np.ndarray, readers: int, books: int, each: int, seed: int) -> Catalogue:
    """Each reader rates `each` books. Reader and book n are of kind n, modulo the number of kinds."""
    random = np.random.default_rng([seed, readers, each])
    rows = np.repeat(np.arange(readers), each)
    columns = random.random((readers, books)).argsort(axis=1)[:, :each].ravel()
    stars = random.normal(codebook[rows % codebook.shape[0], columns % codebook.shape[1]], MOOD)
    ratings = pd.DataFrame({"reader": rows, "book": columns, "rating": stars.clip(FIVE_STARS.low, FIVE_STARS.top)})
    return load_tables({"ratings": ratings}, FIVE_STARS)[0]


def with_private(codebook: np.ndarray, row: int, column: int) -> np.ndarray:
    """One kind of reader and one kind of book, as generous and as good as before, with the opposite tastes."""
    grades = codebook.mean(axis=1, keepdims=True) + codebook.mean(axis=0) - codebook.mean()
    private = np.zeros(codebook.shape, bool)
    private[row] = private[:, column] = True
    return np.where(private, 2 * grades - codebook, codebook).clip(FIVE_STARS.low, FIVE_STARS.top)
