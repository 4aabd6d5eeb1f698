"""Amazon's reviews as the McAuley lab published them in 2014, 2018 and 2023, and the metadata of their products."""

import re
from collections.abc import Mapping

import pandas as pd

from booklook_loaders import isbn
from booklook_loaders.authors import split_at_commas
from booklook_loaders.columns import map_distinct, matches, mend, missing_if_empty, patch, replace
from booklook_loaders.entities import ENTITY, unescaped
from booklook_loaders.format import Draft, Format
from booklook_loaders.layout import Layout
from booklook_loaders.review_sites import read_reviews
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet

# What 2014 and 2018 call asin, 2023 calls parent_asin. Its own asin names one binding or colour, and has no metadata.
EARLY_COLUMNS = {
    "reader": "reviewerID",
    "book": "asin",
    "rating": "overall rating",
    "at": "unixReviewTime reviewTime",
    "review": "reviewText",
}
LATE_COLUMNS = {
    "reader": "user_id",
    "book": "parent_asin",
    "rating": "rating",
    "at": "timestamp sort_timestamp",
    "review": "text",
}
EARLY_PRODUCTS = {"book": "asin", "title": "title", "author": "brand", "tags": "category"}
LATE_PRODUCTS = {"book": "parent_asin", "title": "title", "author": "store", "tags": "categories"}

# The files of ratings alone have no header. In 2014 the reader comes first, and in 2018 the product.
READER = r'"?A[0-9A-Z]{7,}"?[,;\t] ?'
ASIN = r'"?(B[0-9A-Z]{9}|\d{6,9}[\dX])"?[,;\t] ?'
READER_FIRST = dict.fromkeys(["reader", "book", "rating", "at"], "")
BOOK_FIRST = dict.fromkeys(["book", "reader", "rating", "at"], "")

EARLY_REVIEWS = Layout("ratings", EARLY_COLUMNS, needs="reader book rating", mark="reviewerid", any_spelling=True)
LATE_REVIEWS = Layout("ratings", LATE_COLUMNS, needs="reader book rating", mark="parent_asin", any_spelling=True)
LAYOUTS = (
    EARLY_REVIEWS,
    LATE_REVIEWS,
    Layout("books", LATE_PRODUCTS, needs="book title author|tags", mark="parent_asin"),
    Layout("books", EARLY_PRODUCTS, needs="book title", mark="also_buy"),
    Layout("ratings", READER_FIRST, row=f"{READER}{ASIN}.+", starts_at_top=True),
    Layout("ratings", BOOK_FIRST, row=f"{ASIN}{READER}.+", starts_at_top=True),
)

# Only the markup that Amazon adds, for links and videos: "<grin>" is the reviewer's own.
MARKUP = r'</?(?:a|div|input|span)(?: [\w-]+="[^"]*")* ?/?>'
LINE_BREAK = r"<br ?/?>"
LATE_MARKUP = r"\[\[(?:VIDEOID:\w+|ASIN:\w+ ?([^\]]*))\]\]"
WRITTEN_DATE = r"^(\d\d?) (\d\d?), (\d{4})$"
BOOK_DEPARTMENT = r"^(Books|Kindle Store|Audible)\b"
DEPARTMENT = r"^[^|]*(\|Kindle eBooks)?"  # the bar after it stays, so that no comma is taken for a separator
AUTHOR_PAGE = r"^Visit Amazon's (.+) Page$"
OTHER_ROLE = re.compile(r"(?<![^,()])[^,()]++\((?![^()]*Author)[^()]*\)")


def read(sheets: Mapping[str, Sheet], scale: Scale | None) -> Draft:
    for sheet in sheets.values():
        # Saved as a number, an ASIN that is an ISBN loses its leading zeros.
        sheet.rows["book"] = mend(sheet["book"], r"^\d{7,9}$", lambda asin: isbn.restore(asin) or asin)
    if reviews := sheets.get("ratings"):
        times = replace(reviews["at"], WRITTEN_DATE, r"\3-\1-\2")
        reviews.rows = reviews.rows.assign(at=times, review=_plain(reviews["review"]))
    return read_reviews(sheets, scale, _describe)


def _describe(products: Sheet) -> pd.DataFrame:
    credits, categories = _plain(products["author"]), _plain(products["tags"])
    # The field that credits a book's authors holds any other product's maker.
    is_book = matches(categories, BOOK_DEPARTMENT) | matches(credits, rf"{AUTHOR_PAGE}|\(Author\b")
    return products.rows.assign(
        # The 2018 crawl took a script for some titles.
        title=_plain(products["title"].mask(matches(products["title"], r"\.getTime\(\)"))),
        author=map_distinct(replace(credits.where(is_book), AUTHOR_PAGE, r"\1"), _authors),
        tags=missing_if_empty(replace(categories, DEPARTMENT)),
        isbn=products["book"].where(is_book & matches(products["book"], r"^\d{9}[\dX]$")),
    )


def _authors(credits: str) -> str:
    """The names in `Ann Lee (Author), Bo Li (Illustrator)   Format: Kindle Edition`, without the illustrator's."""
    names = OTHER_ROLE.sub("", re.sub(r"^by\s+|(?<!\s)\s*+(Format:|& \d+ more).*", "", credits))
    return "".join(f"{name};" for name in split_at_commas(re.sub(r"\([^()]*\)", "", names)))


def _plain(texts: pd.Series) -> pd.Series:
    # Three searches that each begin with a known character take less time than one for them all.
    return patch(texts, matches(texts, ENTITY) | matches(texts, "<.") | matches(texts, LATE_MARKUP), _without_markup)


def _without_markup(texts: pd.Series) -> pd.Series:
    """Entities come last, so that an escaped tag stays the text that it was."""
    for pattern, replacement in ((LINE_BREAK, "\n"), (MARKUP, ""), (LATE_MARKUP, r"\1")):
        texts = replace(texts, pattern, replacement)
    return missing_if_empty(unescaped(texts).str.strip())


FORMAT = Format("amazon", LAYOUTS, read)
