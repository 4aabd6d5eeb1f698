"""The few books of a library that an import could mean. They are reached by id and author, so no other is read."""

from collections import defaultdict
from dataclasses import dataclass, replace

import pandas as pd

from booklook.graph.runner import Graph
from booklook.text import fold
from booklook.visibility import MIN_STRANGERS
from booklook_loaders.catalogue import GOODREADS, PERSONAL, table
from booklook_loaders.columns import is_among
from booklook_loaders.names import namesakes
from booklook_loaders.nearby import in_a_crowd

# Imports keep their ids apart, so that no catalogue that is loaded later can collide with them.
IMPORTED = "import:"
COLUMNS = ["book", "title", "original_title", "year", "series", "number", "source", "credits"]
STEM_LETTERS = 4  # two spellings of a word mostly share one end, as Colour and Color do
MOST_STEMS = 500  # past this, reading all of an author's books is quicker than trying each stem on each


@dataclass(frozen=True)
class Candidates:
    books: pd.DataFrame  # for `describe_works`, the most read first
    authors: list[str]  # the library's names for those wanted
    keepers: dict[str, list[str]]  # the readers who have each hidden book

    def seen_by(self, graph: Graph, readers: set[str]) -> Candidates:
        """Less what only others' hidden books have. Even a borrowed spelling would give those away."""
        hidden = pd.Series([book for book, owners in self.keepers.items() if readers.isdisjoint(owners)], dtype="str")
        books = self.books[~is_among(self.books["book"], hidden)]
        return replace(self, books=books, authors=seen_authors(graph, self.authors, readers))


def seen_authors(graph: Graph, names: list[str], readers: set[str]) -> list[str]:
    [[seen]] = graph.read("store/seen_authors", names=names, readers=list(readers), min_owners=MIN_STRANGERS)
    return sorted(seen)


def find_candidates(graph: Graph, wanted: pd.DataFrame) -> Candidates:
    identifiers, stems = _identified(graph, wanted), _stems_by_author(graph, wanted)
    authors = [{"name": name, "stems": list(own) if len(own) <= MOST_STEMS else [""]} for name, own in stems.items()]
    [[by_author]] = graph.read("store/books_by_author", authors=authors)
    [[rows]] = graph.read("store/get_candidates", books=list({*identifiers, *by_author}))
    found = pd.DataFrame(rows, columns=COLUMNS, dtype=object)
    books = table("books", found).assign(
        authors=[[name for _, name in sorted(credits, key=lambda pair: pair[0] or 0)] for credits in found["credits"]],
        identifiers=[identifiers.get(book, []) for book in found["book"].tolist()],
    )
    imported = books["book"][books["source"] == PERSONAL].tolist()
    [[keepers]] = graph.read("store/get_keepers", books=imported, min_owners=MIN_STRANGERS)
    return Candidates(books, sorted(stems), dict(keepers))


def _identified(graph: Graph, wanted: pd.DataFrame) -> dict[str, list[str]]:
    """Each book that a wanted identifier names, with those that do."""
    identifiers = {identifier for own in wanted["identifiers"] for identifier in own}
    goodreads = [identifier for identifier in identifiers if identifier.startswith(GOODREADS)]
    [[rows]] = graph.read(
        "store/books_by_edition",
        editions=[*goodreads, *(IMPORTED + edition for edition in goodreads)],
        isbns=list(identifiers.difference(goodreads)),
        books=wanted["book"].tolist(),
    )
    named = defaultdict(list)
    for name, book in rows:
        named[book].append(name.removeprefix(IMPORTED))
    return named


def _stems_by_author(graph: Graph, wanted: pd.DataFrame) -> dict[str, set[str]]:
    """For each of the library's authors who is wanted, the ends of the words in the wanted titles."""
    spellings = _spellings(graph, {name for names in wanted["authors"] for name in names})
    stems: dict[str, set[str]] = defaultdict(set)
    titles = fold(wanted["title"].str.replace(r"\s*[:(].*", "", regex=True)).tolist()
    for main_title, title, names in zip(titles, fold(wanted["title"]).tolist(), wanted["authors"], strict=True):
        # A title of short words alone, such as "It", could be any of its author's.
        own = _stems(title) if _stems(main_title) else {""}
        for spelling in (spelling for name in names for spelling in spellings[name]):
            stems[spelling] |= own
    return stems


def _spellings(graph: Graph, names: set[str]) -> dict[str, list[str]]:
    """A name in a crowd is taken only as it is spelled, since comparing each with each could take hours."""
    [[stored]] = graph.read("store/author_names")
    crowded = in_a_crowd(names)
    known = crowded.intersection(stored)
    return namesakes(names - crowded, stored) | {name: [name] if name in known else [] for name in crowded}


def _stems(title: str) -> set[str]:
    return {
        end
        for word in title.split()
        if len(word) >= STEM_LETTERS and not word.isdigit()
        for end in (word[:STEM_LETTERS], word[-STEM_LETTERS:])
    }
