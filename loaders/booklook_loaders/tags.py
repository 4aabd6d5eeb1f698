"""From the names that readers give their shelves to tags that say what a book is about."""

import numpy as np
import pandas as pd

from booklook_loaders.columns import is_among, matches, replace

MOST_TAGS = 10
LEAST_SHARE = 0.05  # of the votes for the book's strongest tag

# A shelf with one of these words in its name describes the reader's dealings with a book, not the book.
HOUSEKEEPING = (
    r"(re-?|un)?reads?|(re-?)?reading|tbr|currently|(un)?finish(ed)?|dnf|abandon(ed)?|gave-up|hold|maybe|next|"
    r"own(ed|s)?|have|buy|bought|purchased?|borrow(ed)?|wish(list)?|want|my|i|mine|library|(book)?shel(f|ves|fari)|"
    r"favou?rite?s?|favou?rit\w+|faves?|favs?|best|loved|stars?|recommend\w*|reviewed|challenge|default|"
    r"audio\w*|audible|e-?books?|kindle|nook|kobo|calibre|ibooks|pdf|epub|overdrive|netgalley|arcs?|paperbacks?|hard(cover|back)s?|"
    r"(book-?)?club|book-group|stand-?alones?|(19|20)\d\d|1001"
)
EMPTY = r"books?|novels?|series|trilogy|general|other|all|english|first-in-(a-)?series|part-of-a-series|[^\pL]*"
SYNONYMS = {
    "nonfiction": "non-fiction",
    "ya": "young-adult",
    "sci-fi": "science-fiction",
    "scifi": "science-fiction",
    "sf": "science-fiction",
    "classic": "classics",
    "children": "childrens",
    "children-s": "childrens",
    "kids": "childrens",
    "humour": "humor",
    "dystopian": "dystopia",
    "mysteries": "mystery",
    "thrillers": "thriller",
    "memoirs": "memoir",
    "biographies": "biography",
    "vampire": "vampires",
    "graphic-novel": "graphic-novels",
    "comic": "comics",
    "cómics": "comics",
    "chicklit": "chick-lit",
    "chic-lit": "chick-lit",
    "picture-book": "picture-books",
    "general-fiction": "fiction",
}


def clean_shelf_names(names: pd.Series, authors: pd.Series) -> pd.Series:
    """The tag that each shelf stands for; missing if it is housekeeping or an author's name."""
    names = names.str.lower().str.replace("_", "-").str.strip("-")
    useless = matches(names, f"(^|-)({HOUSEKEEPING})(-|$)|^({EMPTY})$") | is_among(_letters(names), _letters(authors))
    return replace(names, r"^(children-s|childrens|kids|ya)-books$", r"\1").replace(SYNONYMS).mask(useless)


def strongest_tags(votes: pd.DataFrame) -> pd.DataFrame:
    """From rows of book, tag and count, each book's few best-supported tags, strongest first."""
    votes = votes[np.isfinite(votes["count"]) & (votes["count"] > 0)]
    totals = votes.groupby(["book", "tag"], as_index=False)["count"].sum()
    totals = totals[totals["count"] >= LEAST_SHARE * totals.groupby("book")["count"].transform("max")]
    return totals.sort_values(["book", "count"], ascending=[True, False]).groupby("book").head(MOST_TAGS)


def _letters(names: pd.Series) -> pd.Series:
    return replace(names.str.lower(), r"[^\pL]+")
