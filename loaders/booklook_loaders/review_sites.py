"""What the data of Amazon and Yelp have in common: reviews of one to five stars, and a file about their subjects."""

from collections.abc import Callable, Mapping

import pandas as pd

from booklook_loaders.columns import is_among
from booklook_loaders.format import Draft
from booklook_loaders.generic import read_books
from booklook_loaders.ratings import read_ratings
from booklook_loaders.report import counted
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet

STARS = Scale(1.0, 5.0)


def read_reviews(sheets: Mapping[str, Sheet], scale: Scale | None, describe: Callable[[Sheet], pd.DataFrame]) -> Draft:
    """`describe` gives the site's subjects as the rows of a generic books file."""
    draft = Draft()
    if reviews := sheets.get("ratings"):
        draft.tables["ratings"], draft.scale = read_ratings(reviews, scale or STARS)
    if books := sheets.get("books"):
        books.require("book")
        if reviews:
            _keep_reviewed(books, reviews)
        books.rows = describe(books)
        draft.tables |= read_books(books)
    return draft


def _keep_reviewed(books: Sheet, reviews: Sheet) -> None:
    """The metadata covers millions of products, however few of them the reviews are about."""
    reviewed = is_among(books["book"], reviews["book"])
    if others := int((~reviewed).sum()):
        books.report.unused.append(f"{counted(others, 'row')} of {books.name} with no review in {reviews.name}")
        books.rows = books.rows[reviewed]
