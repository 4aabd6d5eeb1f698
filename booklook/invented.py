"""A small invented library with planted tastes, for the demo and the tests."""

from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np
import pandas as pd

from booklook.invented_names import FIRST_NAMES, GENRES, SURNAME_ENDS, SURNAME_STARTS
from booklook_loaders.assemble import assemble
from booklook_loaders.catalogue import Catalogue
from booklook_loaders.format import Draft
from booklook_loaders.report import Report
from booklook_loaders.scale import Scale

DEMO_READER = FIRST_NAMES[0].lower()
DEMO_TASTE = {"fantasy": 1.0, "mystery": 0.6, "romance": -1.0}
DEMO_RATINGS = 25
DEMO_FRIENDS = 4

SCALE = Scale(1, 5)
USUAL_STARS = 3.3
MOOD = 0.5  # the noise in a rating, in stars
BOOKS_PER_AUTHOR = 5
MOST_BOOKS = 900  # the word lists hold titles and authors' names for no more
DIVISIVE_SHARE = 0.05


@dataclass(frozen=True)
class Invention:
    """A library, and the truth that was planted in it."""

    catalogue: Catalogue
    books: pd.DataFrame  # by book: title, author, genre, series, number, year, quality, fame, divisive
    tastes: pd.DataFrame  # readers by genres: above 0 for one they like, below 0 for one they dislike
    stars: pd.DataFrame  # readers by books, read or not: the rating before noise, rounding and the scale's limits


def invent_library(seed: int = 0, readers: int = 400, books: int = 300) -> Catalogue:
    return invent(seed, readers, books).catalogue


def invent(seed: int = 0, readers: int = 400, books: int = 300) -> Invention:
    if readers < 1 or not 1 <= books <= MOST_BOOKS:
        raise ValueError(f"expected at least 1 reader and 1 to {MOST_BOOKS} books, got {readers} and {books}")
    random = np.random.default_rng(seed)
    described = _books(random, books)
    tastes = _tastes(random, readers)
    stars, appeal = _stars_and_appeal(random, tastes, described)
    rows = described.reset_index()
    tables = {
        "ratings": _shelves(random, stars, appeal, described),
        "books": rows,
        "authors": rows.assign(position=0),
        "tags": rows.assign(tag=rows["genre"]),
        "readers": tastes.index.to_frame(),
        "friends": _friendships(random, tastes),
    }
    return Invention(assemble(Draft(SCALE, tables), "generic", Report()), described, tastes, stars)


def _books(random: np.random.Generator, count: int) -> pd.DataFrame:
    """Each author keeps to one genre, and about half begin with a series. Its volumes are consecutive rows."""
    surnames = random.permutation([start + end for start in SURNAME_STARTS for end in SURNAME_ENDS])
    titles = {genre: iter(_titles(random, genre)) for genre in GENRES}
    series_places = {genre: list(random.permutation(words.places)) for genre, words in GENRES.items()}
    rows = []
    for place, surname in enumerate(surnames[: -(-count // BOOKS_PER_AUTHOR)]):
        genre, author = list(GENRES)[place % len(GENRES)], f"{random.choice(FIRST_NAMES)} {surname}"
        volumes = random.integers(3, BOOKS_PER_AUTHOR + 1) if series_places[genre] and random.random() < 0.5 else 0
        series = GENRES[genre].series.format(place=series_places[genre].pop()) if volumes else None
        years = random.integers(1965, 2008) + random.integers(1, 4, BOOKS_PER_AUTHOR).cumsum()
        talent, fame = random.normal(0, 0.3), random.lognormal(0, 0.7)
        for number, year in enumerate(years, 1):
            in_series = {"series": series, "number": number} if number <= volumes else {}
            rows.append(
                {"title": next(titles[genre]), "author": author, "genre": genre, "year": year}
                | {"quality": talent + random.normal(0, 0.3), "fame": fame * random.lognormal(0, 0.7)}
                | {"series": None, "number": np.nan}
                | in_series
            )
    books = pd.DataFrame(rows[:count], pd.Index([f"b{number:03}" for number in range(1, count + 1)], name="book"))
    famous = books["fame"][books["series"].isna()].nlargest(round(DIVISIVE_SHARE * count))
    return books.assign(divisive=books.index.isin(famous.index))


def _titles(random: np.random.Generator, genre: str) -> list[str]:
    words = GENRES[genre]
    titles = [
        pattern.format(quality=quality, thing=thing, place=place)
        for pattern in words.patterns
        for quality in words.qualities
        for thing in words.things
        for place in words.places
    ]
    return list(dict.fromkeys(random.permutation(titles).tolist()))


def _tastes(random: np.random.Generator, count: int) -> pd.DataFrame:
    """Everyone has a favourite genre, a second one, and one that they cannot stand."""
    strengths = np.pad(list(DEMO_TASTE.values()), (0, len(GENRES) - len(DEMO_TASTE)))
    ids = pd.Index([_reader_id(number) for number in range(count)], name="reader")
    tastes = pd.DataFrame(random.permuted(np.tile(strengths, (count, 1)), axis=1), ids, list(GENRES))
    tastes.loc[DEMO_READER] = [DEMO_TASTE.get(genre, 0.0) for genre in GENRES]
    return tastes


def _reader_id(number: int) -> str:
    """mira, and once the first names run out, mira.a to mira.z, then mira.aa."""
    namesakes, name = divmod(number, len(FIRST_NAMES))
    initials = ""
    while namesakes:
        namesakes, letter = divmod(namesakes - 1, len(ascii_lowercase))
        initials = ascii_lowercase[letter] + initials
    return f"{FIRST_NAMES[name].lower()}.{initials}".rstrip(".")


def _stars_and_appeal(
    random: np.random.Generator, tastes: pd.DataFrame, books: pd.DataFrame
) -> tuple[pd.DataFrame, np.ndarray]:
    """What each reader would think of each book, and how likely they are to pick it up."""
    authors, names = pd.factorize(books["author"])
    for_genre = tastes[books["genre"]].to_numpy()
    for_author = random.normal(0, 0.3, (len(tastes), len(names)))[:, authors]
    generosity = random.normal(0, 0.35, (len(tastes), 1))
    generosity[0] = 0  # the demo's reader
    # Everyone has heard of a divisive book. Its genre's readers adore it, and the rest wonder why.
    divisive = books["divisive"].to_numpy()
    liking = for_author + np.where(divisive, np.where(for_genre > 0, 1.4, -1.0), 1.1 * for_genre)
    stars = USUAL_STARS + generosity + books["quality"].to_numpy() + liking
    appeal = books["fame"].to_numpy() * np.exp(np.where(divisive, 0.5, 1.6 * for_genre.clip(0) + for_author))
    return pd.DataFrame(stars, tastes.index, books.index), appeal


def _shelves(random: np.random.Generator, stars: pd.DataFrame, appeal: np.ndarray, books: pd.DataFrame) -> pd.DataFrame:
    ratings = np.round(stars.to_numpy() + random.normal(0, MOOD, stars.shape)).clip(SCALE.low, SCALE.top)
    rated = np.round(random.lognormal(3.27, 0.55, (len(stars), 1)))
    rated[0] = DEMO_RATINGS
    turns = _reading_order(random, appeal, ratings > SCALE.love_above, books["number"].to_numpy())
    # The next few books in line are read but not rated, and the few after those are wanted.
    read = rated + random.poisson(1.5, rated.shape)
    wanted = read + random.poisson(2, rated.shape)
    states = np.select(
        [turns >= read, turns >= rated, ratings > SCALE.love_above], ["wants", "read", "loves"], default="hates"
    )
    shelved = np.nonzero(turns < wanted)
    return pd.DataFrame(
        {
            "reader": stars.index[shelved[0]],
            "book": stars.columns[shelved[1]],
            "state": states[shelved],
            "rating": np.where(turns < rated, ratings, np.nan)[shelved],
        }
    )


def _reading_order(
    random: np.random.Generator, appeal: np.ndarray, loved: np.ndarray, numbers: np.ndarray
) -> np.ndarray:
    """Each book's turn with each reader. A sequel follows the volume before it: soon, if they loved that."""
    waits = random.exponential(1 / appeal)
    for sequel in np.flatnonzero(numbers > 1):
        waits[:, sequel] = waits[:, sequel - 1] + waits[:, sequel] * np.where(loved[:, sequel - 1], 0.08, 1)
    return waits.argsort(axis=1).argsort(axis=1)


def _friendships(random: np.random.Generator, tastes: pd.DataFrame) -> pd.DataFrame:
    """Mostly between like-minded readers, and mostly mutual."""
    pairs = []
    for reader, taste in enumerate(tastes.to_numpy()):
        closeness = 3 * tastes.to_numpy() @ taste + random.gumbel(size=len(tastes))
        closest = np.argsort(-closeness)
        for friend in closest[closest != reader][: random.poisson(2) if reader else DEMO_FRIENDS]:
            pairs.append((tastes.index[reader], tastes.index[friend]))
            if random.random() < 0.8:
                pairs.append((tastes.index[friend], tastes.index[reader]))
    return pd.DataFrame(pairs, columns=["reader", "friend"])
