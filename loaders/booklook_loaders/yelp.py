"""The Yelp Open Dataset, with businesses standing in for books."""

from collections.abc import Mapping

from booklook_loaders.format import Draft, Format
from booklook_loaders.layout import Layout
from booklook_loaders.review_sites import read_reviews
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet

REVIEWS = Layout(
    "ratings",
    {"reader": "user_id", "book": "business_id", "rating": "stars", "at": "date", "review": "text"},
    needs="reader book rating",
    names="review.json yelp_academic_dataset_review.json",
    mark="business_id",
    any_spelling=True,
)
BUSINESSES = Layout(
    "books",
    {"book": "business_id", "title": "name", "tags": "categories"},
    needs="book title",
    names="business.json yelp_academic_dataset_business.json",
    mark="business_id",
)


def read(sheets: Mapping[str, Sheet], scale: Scale | None) -> Draft:
    return read_reviews(sheets, scale, describe=lambda businesses: businesses.rows)


FORMAT = Format("yelp", (REVIEWS, BUSINESSES), read)
