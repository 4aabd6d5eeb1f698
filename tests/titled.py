"""Catalogues whose titles name their series, as real ones do."""

from dataclasses import replace

import pandas as pd

from booklook_loaders.series import series_in
from tests.catalogues import catalogue


def catalogue_with_series(ratings=(), *, books=(), friends=(), tags=()):
    """As `catalogue`; `tags` holds (book, tag)."""
    plain = catalogue(ratings, books=books, friends=friends)
    tagged = pd.DataFrame(tags, columns=["book", "tag"], dtype="str")
    return replace(plain, books=plain.books.assign(**series_in(plain.books["title"])), tags=tagged)
