"""MovieLens in its three layouts (100k, 1M and 10M, and the CSV releases), with films standing in for books."""

from collections.abc import Mapping

import pandas as pd

from booklook_loaders.format import Draft, Format
from booklook_loaders.generic import tag_rows
from booklook_loaders.layout import Layout
from booklook_loaders.ratings import read_ratings
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet

WHOLE_STARS = Scale(1.0, 5.0)
HALF_STARS = Scale(0.5, 5.0)

# The flags that end a row of u.item, in order.
GENRES = (
    *("unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama"),
    *("Fantasy", "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western"),
)
NO_GENRE = ("unknown", "(no genres listed)")

RATING_COLUMNS = {"reader": "userid", "book": "movieid", "rating": "rating", "at": "timestamp"}
FILM_COLUMNS = {"book": "movieid", "title": "title", "tags": "genres"}
ITEM_COLUMNS = dict.fromkeys(["book", "title", "released", "on_video", "link", *GENRES], "")

LAYOUTS = (
    Layout("ratings", RATING_COLUMNS, needs="reader book rating", names="ratings", mark="movieid"),
    Layout("books", FILM_COLUMNS, needs="book title", names="movies", mark="movieid"),
    Layout("ratings", RATING_COLUMNS, names="ratings.dat", row=r"\d+::\d+::[\d.]+::\d+", separator="::"),
    Layout("books", FILM_COLUMNS, names="movies.dat", row=r"\d+::((?!::).)+::[^:]*", separator="::"),
    Layout("ratings", RATING_COLUMNS, names="u.data", row=r"\d+\t\d+\t[1-5]\t\d{9,10}"),
    Layout("books", ITEM_COLUMNS, names="u.item", row=r"\d+\|.*(\|[01]){19}", separator="|"),
)


def read(sheets: Mapping[str, Sheet], scale: Scale | None) -> Draft:
    draft = Draft()
    if ratings := sheets.get("ratings"):
        has_halves = ratings.numbers("rating").isin([0.5, 1.5, 2.5, 3.5, 4.5]).any()
        scale = scale or (HALF_STARS if has_halves else WHOLE_STARS)
        draft.tables["ratings"], draft.scale = read_ratings(ratings, scale)
    if films := sheets.get("books"):
        films.require("book")
        films.keep_first("book")
        # The year stays in the title, where it tells a remake from the original.
        years = films["title"].str.extract(r"\(([0-9]{4})\)[^()]*$")[0].astype("float64")
        draft.tables["books"] = films.rows.assign(title=films.text("title"), year=years)
        tags = _flagged_genres(films) if GENRES[0] in films else tag_rows(films["book"], films["tags"])
        draft.tables["tags"] = tags[~tags["tag"].isin(NO_GENRE)]
    return draft


def _flagged_genres(films: Sheet) -> pd.DataFrame:
    flags = films.rows.melt("book", list(GENRES), var_name="tag", ignore_index=False)
    return flags[flags["value"] == "1"].sort_index(kind="stable")


FORMAT = Format("movielens", LAYOUTS, read)
