"""Which known books are worth comparing with a wanted one, in a time that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice

from booklook_loaders.described import Work
from booklook_loaders.names import name_handles, parse_names
from booklook_loaders.titles import Title

# What more books or names than this have in common singles out none of them.
CROWD_OF_BOOKS = 100
CROWD_OF_NAMES = 300


class Nearby:
    def __init__(self) -> None:
        self._works: list[Work] = []
        self._by_identifier: dict[str, list[Work]] = defaultdict(list)
        self._by_title: dict[str, set[int]] = defaultdict(set)
        self._by_author: dict[str, set[int]] = defaultdict(set)

    def add(self, work: Work) -> None:
        for identifier in work.identifiers:
            self._by_identifier[identifier].append(work)
        for key in (key for title in (work.title, work.original_title) if title for key in _title_keys(title)):
            self._by_title[key].add(len(self._works))
        for key in _author_keys(work):
            self._by_author[key].add(len(self._works))
        self._works.append(work)

    def by_identifier(self, wanted: Work) -> list[Work]:
        groups = (self._by_identifier.get(identifier, []) for identifier in wanted.identifiers)
        return [work for group in groups if len(group) <= CROWD_OF_BOOKS for work in group]

    def by_title_and_author(self, wanted: Work) -> list[Work]:
        """Those that share a part of the title and of a name: by that part of the title, and then as they came."""
        by_authors = [self._by_author[key] for key in _author_keys(wanted) if key in self._by_author]
        places: list[int] = []
        for key in filter(self._by_title.__contains__, _title_keys(wanted.title)):
            places += sorted({place for written in by_authors for place in _few_in_both(self._by_title[key], written)})
        return [self._works[place] for place in dict.fromkeys(places)]


def in_a_crowd(names: Iterable[str]) -> set[str]:
    """The names that share a surname or a middle name with very many of the others."""
    handles = {text: set(name_handles(name)) for text, name in parse_names(names).items()}
    counts = Counter(handle for own in handles.values() for handle in own)
    return {text for text, own in handles.items() if any(counts[handle] > CROWD_OF_NAMES for handle in own)}


def _few_in_both(one: set[int], other: set[int]) -> list[int]:
    smaller, larger = (one, other) if len(one) < len(other) else (other, one)
    both = list(islice(filter(larger.__contains__, smaller), CROWD_OF_BOOKS + 1))
    return both if len(both) <= CROWD_OF_BOOKS else []


def _title_keys(title: Title) -> list[str]:
    """The last two still tell apart the books of a crowd, such as the volumes of a long manga."""
    keys = [title.whole, title.main, title.subtitle, title.without_formula, title.adventure]
    keys += [title.whole and f"={title.whole}", title.main and f"{title.main}#{title.volume}"]
    return [key for key in dict.fromkeys(keys) if key]


def _author_keys(work: Work) -> set[str]:
    return {key for name in work.authors for key in (*name_handles(name), "".join(name))}
