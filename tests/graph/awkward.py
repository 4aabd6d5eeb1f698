"""A Catalogue that uses every column and state, with text that CSV and Cypher could mangle."""

from itertools import cycle

import pandas as pd

from booklook_loaders.assemble import assemble
from booklook_loaders.format import Draft
from booklook_loaders.report import Report
from booklook_loaders.scale import Scale

ONE_LINE = [
    *("007", "7", "NA", "null", "true", "1e3", "=SUM(A1)", "'quoted", " padded ", "tab\there", "a,b;c|d"),
    *('say "hi"', '"', '""', "back\\slash", "ends in \\", '\\"', "\\n", "📚 Zoë 書", "}) DETACH DELETE n //", "$rows"),
]
MANY_LINES = ["two\nlines", "dos\r\nlines", "mac\rlines", '"\n"', "ends in a line break\n"]
MARKS = [("loves", 9.5), ("hates", 7), ("abandoned", 2), ("abandoned", None), ("read", None)]
MARKS += [("reading", None), ("wants", None), ("dismissed", None)]
TIMES = ["2024-01-31T12:34:56.789012Z", None, "1969-12-31T23:59:59.500000Z"]


def awkward_catalogue(texts=(*ONE_LINE, *MANY_LINES)):
    """Each text is the id of a reader, a book and an edition, and the value of every text property."""
    texts = list(texts)
    others = texts[1:] + texts[:1]

    def repeated(values):
        return [value for value, _ in zip(cycle(values), texts)]

    states, ratings = zip(*repeated(MARKS), strict=True)
    tables = {
        "ratings": {
            "reader": texts,
            "book": others,
            "state": states,
            "rating": ratings,
            "at": pd.to_datetime(repeated(TIMES)),
            "review": texts,
        },
        "readers": {"reader": texts, "location": texts, "age": repeated([30, None])},
        "books": {
            **dict.fromkeys(["book", "title", "publisher", "description"], texts),
            "year": repeated([1815, -700, None]),
            "series": [text if place % 2 else None for place, text in enumerate(texts)],
            "number": repeated([1, 2.5, None]),
        },
        "authors": {"book": texts * 2, "author": texts + others, "position": [0] * len(texts) + [1] * len(texts)},
        "tags": {"book": texts, "tag": others},
        "editions": {"edition": texts, "isbn": repeated(["0141439580", None]), "book": texts},
        "friends": {"reader": texts, "friend": others},
    }
    draft = Draft(Scale(1, 10), {name: pd.DataFrame(columns) for name, columns in tables.items()})
    return assemble(draft, "generic", Report())
