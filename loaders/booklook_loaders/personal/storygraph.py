"""The StoryGraph's export."""

from booklook_loaders.authors import split_names
from booklook_loaders.layout import Layout
from booklook_loaders.personal.service import Service
from booklook_loaders.personal.shelf_names import stated_shelves

LAYOUT = Layout(
    "shelves",
    {
        "title": "title",
        "author": "authors author",
        "isbn": "isbnuid isbn",
        "rating": "starrating",
        "finished": "lastdateread",
        "added": "dateadded",
        "shelf": "readstatus",
        "tags": "tags",
        "review": "review",
    },
    needs="title author rating shelf",
    mark="read status",
)

SERVICE = Service("StoryGraph", LAYOUT, "readstatus isbnuid datesread", stated_shelves, split_names)
