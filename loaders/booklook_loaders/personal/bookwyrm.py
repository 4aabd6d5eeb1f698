"""BookWyrm's CSV export."""

import pandas as pd

from booklook_loaders.authors import split_names
from booklook_loaders.layout import Layout
from booklook_loaders.personal.service import Service
from booklook_loaders.personal.shelf_names import named_shelves, shelves_of
from booklook_loaders.sheet import Sheet

LAYOUT = Layout(
    "shelves",
    {
        "title": "title",
        "author": "authortext",
        "goodreads": "goodreadskey",
        "isbn": "isbn10",
        "isbn13": "isbn13",
        "rating": "rating",
        "finished": "finishdate",
        "stopped": "stoppeddate",
        "started": "startdate",
        "added": "shelfdate",
        "shelf": "shelf shelfname",
        "review": "reviewcontent",
    },
    needs="title author rating",
    mark="author_text",
)


def shelves(sheet: Sheet) -> pd.Series:
    """A book can be rated without being shelved, and early exports had no shelves at all."""
    if "shelf" not in sheet:
        sheet.report.assumed.append(f"that dates and ratings tell what was read, as {sheet.name} has no shelf column")
    return shelves_of(sheet, named_shelves(sheet["shelf"]))


SERVICE = Service("BookWyrm", LAYOUT, "authortext openlibrarykey inventaireid", shelves, split_names)
