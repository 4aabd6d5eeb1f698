"""Write a generated, long-tailed library as a generic folder: python benchmarks/long_tail.py SHAPE FOLDER [SEED]

Readers favour two genres, and rate by a book's worth, their own generosity and a hidden taste, so that the models have
something to learn and the trees grow as they do on real ratings.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

GENRES = 40
TASTES = 4
IN_OWN_GENRES = 0.7
BOOKS_TO_AN_AUTHOR = 3
IN_A_SERIES = 0.15  # of the authors
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvw" for vowel in "aeiou"]


@dataclass(frozen=True)
class Shape:
    ratings: int
    readers: int
    books: int
    reader_spread: float  # of the logarithm of how much each reads
    head: float  # the book of rank r is read in proportion to (r + head) ** -tail
    tail: float
    unrated: float  # the share of reads that have no rating


# The dense ones follow goodbooks-10k, where each reader has about 110 books and the first book 23,000 readers. The
# sparse ones follow Book-Crossing, where most readers and most books occur once or twice.
SHAPES = {
    "small": Shape(20_000, 500, 1_500, 0.8, 20, 0.9, 0.1),
    "dense-600k": Shape(600_000, 5_300, 10_000, 0.25, 8, 0.9, 0),
    "dense-6m": Shape(6_000_000, 53_000, 10_000, 0.25, 8, 0.9, 0),
    "sparse-1m": Shape(1_000_000, 100_000, 300_000, 2.0, 4, 0.75, 0.6),
    "sparse-10m": Shape(10_000_000, 1_000_000, 3_000_000, 2.0, 4, 0.75, 0.6),
}


def write_library(shape: Shape, folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    reader_ids, book_ids = (_ids(*ids, random) for ids in (("r", shape.readers), ("b", shape.books)))
    readers, books = _reads(shape, random)
    listeners, friends = random.integers(shape.readers, size=(2, shape.readers // 2))
    tables = {
        "ratings": {
            "reader": reader_ids[readers],
            "book": book_ids[books],
            "rating": _stars(shape, readers, books, random),
        },
        "books": {"book": book_ids, **_descriptions(shape.books, random)},
        "friends": {
            "reader": reader_ids[listeners[listeners != friends]],
            "friend": reader_ids[friends[listeners != friends]],
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, columns in tables.items():
        table = pa.table({heading: pa.array(values, from_pandas=True) for heading, values in columns.items()})
        pyarrow.csv.write_csv(table, folder / f"{name}.csv")


def _ids(prefix: str, count: int, random: np.random.Generator) -> pd.Index:
    """Shuffled, so that their order says nothing of fame."""
    return prefix + pd.Index(random.permutation(count)).astype("str")


def _reads(shape: Shape, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Distinct readers and books, by reader. Book b has rank b, and the genre b % GENRES."""
    activity = random.lognormal(0, shape.reader_spread, shape.readers)
    activity = activity.clip(max=activity.sum() / shape.ratings * min(10_000, shape.books / 3))
    fame = (np.arange(shape.books) + shape.head) ** -shape.tail
    favourites = random.integers(GENRES, size=(shape.readers, 2))
    pairs, readers = np.zeros(0, np.int64), np.arange(shape.readers)  # everyone has a first book
    while len(readers):
        books = random.choice(shape.books, len(readers), p=fame / fame.sum())
        liked = books - books % GENRES + favourites[readers, random.integers(2, size=len(readers))]
        books = np.where((random.random(len(readers)) < IN_OWN_GENRES) & (liked < shape.books), liked, books)
        pairs = np.sort(np.append(pairs, readers * shape.books + books))
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]  # ten times as fast as np.unique
        readers = np.repeat(
            np.arange(shape.readers), random.multinomial(shape.ratings - len(pairs), activity / activity.sum())
        )
    return np.divmod(pairs, shape.books)


def _stars(shape: Shape, readers: np.ndarray, books: np.ndarray, random: np.random.Generator) -> np.ndarray:
    stars = 3.8 + random.normal(0, 0.7, len(readers))
    stars += random.normal(0, 0.4, shape.readers)[readers] + random.normal(0, 0.35, shape.books)[books]
    for _ in range(TASTES):
        stars += 0.25 * random.standard_normal(shape.readers)[readers] * random.standard_normal(shape.books)[books]
    return np.where(random.random(len(stars)) < shape.unrated, np.nan, stars.round().clip(1, 5))


def _descriptions(count: int, random: np.random.Generator) -> dict[str, object]:
    """An author's books share a genre."""
    vocabulary = pd.Index(["".join(random.choice(SYLLABLES, 3)).title() for _ in range(20_000)], dtype="str")

    def phrases(size: int, words: int) -> pd.Index:
        first, *rest = (vocabulary[random.integers(len(vocabulary), size=size)] for _ in range(words))
        return first.str.cat(rest, sep=" ")

    rows, genres = np.divmod(np.arange(count), GENRES)
    pens, numbers = np.divmod(random.permutation(rows.max() + 1)[rows], BOOKS_TO_AN_AUTHOR)
    authors, author_count = pens * GENRES + genres, (pens.max() + 1) * GENRES
    in_series = (random.random(author_count) < IN_A_SERIES)[authors]
    return {
        "title": phrases(count, 3),
        "author": phrases(author_count, 2)[authors],
        "year": 2025 - random.exponential(20, count).astype(int),
        "publisher": vocabulary[random.zipf(1.3, count) % len(vocabulary)],
        "series": phrases(author_count, 2)[authors].where(in_series),
        "number": np.where(in_series, numbers + 1, np.nan),
        "tags": "genre-" + pd.Index(genres).astype("str"),
    }


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in SHAPES:
        sys.exit(f"{__doc__}\nThe shapes are {', '.join(SHAPES)}.")
    write_library(SHAPES[sys.argv[1]], Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 0)
