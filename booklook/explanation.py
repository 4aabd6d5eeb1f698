"""Everything that the library can say about one reader and one book."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from booklook.books import Book, resolve
from booklook.features.squares import CONFIGURATIONS, THROUGH
from booklook.graph.cypher_counter import count_squares
from booklook.library import Library
from booklook.lists.evidence import count_visible_squares, gather_evidence
from booklook.lists.reasons import Evidence
from booklook.live import current_snapshot, live_queries
from booklook.models.aspects import Aspect
from booklook.readers import require
from booklook.snapshot import Pairs
from booklook.visibility import UNRESTRICTED, Viewer

if TYPE_CHECKING:
    from booklook.recommender import Recommender

type Squares = dict[str, dict[str, int]]  # by `THROUGH`, then by `CONFIGURATIONS`


class Verdict(NamedTuple):
    model: str
    love: float
    rating: float


@dataclass(frozen=True)
class Explanation:
    evidence: Evidence
    squares: Squares
    verdict: Verdict | None  # None until a model is trained
    aspects: Sequence[Aspect] = ()

    @property
    def warning(self) -> str | None:
        return self.evidence.warning(self.verdict.love if self.verdict else None)

    def as_dict(self) -> dict[str, Any]:
        evidence = self.evidence
        return {
            **evidence.book.as_dict(),
            **(self.verdict._asdict() if self.verdict else dict.fromkeys(Verdict._fields)),
            "reason": evidence.reason(),
            "warning": self.warning,
            "for": [asdict(anchor) for anchor in evidence.anchors_for],
            "against": [asdict(anchor) for anchor in evidence.anchors_against],
            "friends_who_loved": evidence.friends_who_loved,
            "friends_who_did_not": evidence.friends_who_did_not,
            "squares": self.squares,
        } | ({"aspects": [asdict(aspect) for aspect in self.aspects]} if self.aspects else {})


def explain(
    library: Library, reader: str, book_name: str, model: str | None = None, counter: str | None = None
) -> Explanation:
    book = _find(library, reader, book_name)
    recommender = None
    if model or library.trained_models():
        from booklook.recommender import Recommender  # the models are slow to import, and `squares` needs none

        recommender = Recommender.open(library, model, counter)
    return make_case(library, recommender, reader, book, counter)


def make_case(
    library: Library,
    recommender: Recommender | None,
    reader: str,
    book: Book,
    counter: str | None = None,
    *,
    viewer: Viewer = UNRESTRICTED,
) -> Explanation:
    """For a restricted `viewer` it lacks the squares through friends, and the aspects, which quote others' reviews."""
    verdict = Verdict(*recommender.verdict(reader, book.book)) if recommender else None
    evidence = gather_evidence(library.graph, reader, [book], viewer)[book.book]
    if viewer.is_restricted:
        counts = count_visible_squares(library.graph, reader, book.book, viewer)
        return Explanation(evidence, {"everyone": dict(zip(CONFIGURATIONS, counts, strict=True))}, verdict)
    squares = _count(library, reader, book, counter)
    return Explanation(evidence, squares, verdict, recommender.aspects(reader, book.book) if recommender else ())


def squares_between(library: Library, reader: str, book_name: str, counter: str | None = None) -> Squares:
    library.whole_header()
    return _count(library, reader, _find(library, reader, book_name), counter)


def _find(library: Library, reader: str, book_name: str) -> Book:
    library.header()
    require(library.graph, reader)
    return resolve(library.graph, book_name)


def _count(library: Library, reader: str, book: Book, counter: str | None) -> Squares:
    if counter in (None, "cypher"):  # which needs no Snapshot
        [counts] = count_squares(library.graph, reader, [book.book])
    else:
        from booklook.counters import named_counter

        snapshot = current_snapshot(library)
        pair = Pairs(np.zeros(1, int), snapshot.book_rows([book.book]))
        queries = live_queries(library.graph, snapshot, [reader])
        [counts] = named_counter(counter, library.graph, snapshot).count(queries, pair)
    return {
        through: dict(zip(CONFIGURATIONS, eight.tolist(), strict=True))
        for through, eight in zip(THROUGH, counts, strict=True)
    }
