"""The queries that a user runs by name, as the comments at the head of their files describe them."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

import neo4j

from booklook.errors import BookLookError
from booklook.graph.runner import Graph, cypher, names_in

GROUPS = ("explore", "analytics")
# Files that the product runs too, and that users know by another name: name -> (group, file).
BORROWED = {"eight-counts": ("explore", "squares/count")}
SUBJECTS = {"reader": "reader", "other_reader": "reader", "book": "book", "other_book": "book", "books": "book"}
PARAMETER = re.compile(
    r"(?m)(?:^// |  )\$(?P<name>\w+): (?P<about>.+?)(?: \(default (?P<default>[^)]+)\))?\.?(?=  \$|$)"
)


@dataclass(frozen=True)
class Parameter:
    name: str
    about: str
    default: Any = None

    @property
    def subject(self) -> str | None:
        """'reader' or 'book', if the parameter names one."""
        return SUBJECTS.get(self.name)

    @property
    def is_list(self) -> bool:
        return self.name == "books"

    def holding(self, id: str | None) -> Any:
        """Its value when it names this one reader or book."""
        return [id] if self.is_list else id


@dataclass(frozen=True)
class NamedQuery:
    name: str
    group: str
    file: str  # as `Graph.read` takes it

    @property
    def text(self) -> str:
        return cypher(self.file)

    @property
    def title(self) -> str:
        return self.text.splitlines()[0].removeprefix("// ")

    @property
    def needs(self) -> str:
        """The sentence that explains an empty answer, if the file has one."""
        return found[1] if (found := re.search(r"(?m)^// (It needs .+)", self.text)) else ""

    @property
    def parameters(self) -> list[Parameter]:
        return [
            Parameter(found["name"], found["about"], json.loads(found["default"] or "null"))
            for found in PARAMETER.finditer(self.text)
        ]

    @property
    def defaults(self) -> dict[str, Any]:
        return {parameter.name: parameter.default for parameter in self.parameters if parameter.default is not None}


class Answer(NamedTuple):
    values: dict[str, Any]  # of the parameters
    columns: list[str]
    records: list[neo4j.Record]


@cache
def named_queries() -> Mapping[str, NamedQuery]:
    """By group, and then by name."""
    queries = [NamedQuery(file.partition("/")[2], group, file) for group in GROUPS for file in names_in(group)]
    queries += [NamedQuery(name, group, file) for name, (group, file) in BORROWED.items()]
    return {query.name: query for query in sorted(queries, key=lambda query: (GROUPS.index(query.group), query.name))}


def find_query(name: str) -> NamedQuery:
    if query := named_queries().get(name):
        return query
    near = [known for known in named_queries() if name and name in known] or get_close_matches(name, named_queries())
    guess = f"Did you mean {' or '.join(near[:3])}? " if near else ""
    raise BookLookError(f"There is no query {name!r}. {guess}`booklook query` lists them all.")


def example_values(graph: Graph, query: NamedQuery, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """A value for every parameter: the one given, or its default, or a reader or book that gives an answer."""
    values = query.defaults | dict(given or {})
    return values if _has_subjects(query, values) else answer(graph, query, values).values


def answer(graph: Graph, query: NamedQuery, given: Mapping[str, Any]) -> Answer:
    """The first that has rows, as examples are tried for the readers and books not given; or else the first of all."""
    empty = []
    for values in _candidates(graph, query, query.defaults | dict(given)):
        if (found := Answer(values, *graph.read_table(query.file, **values))).records:
            return found
        empty.append(found)
    return empty[0]


def _has_subjects(query: NamedQuery, values: dict[str, Any]) -> bool:
    return all(parameter.name in values for parameter in query.parameters if parameter.subject)


def _candidates(graph: Graph, query: NamedQuery, values: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Start from the reader or book that was given, or else from each of a few good ones, and find the rest nearby."""
    if _has_subjects(query, values):
        yield values
        return
    subjects = [parameter for parameter in query.parameters if parameter.subject]
    first, *rest = sorted(subjects, key=lambda parameter: parameter.name not in values)
    if first.name in values:
        starts = values[first.name] if first.is_list else [values[first.name]]
    else:
        starts = _good_ids(graph, SUBJECTS[first.name])
    for start in starts or [None]:
        found = {first.name: first.holding(start)}
        for parameter in rest:
            found[parameter.name] = parameter.holding(
                _near(graph, SUBJECTS[parameter.name], SUBJECTS[first.name], start)
            )
        yield found | values


def _near(graph: Graph, wanted: str, known: str, start: str | None) -> str | None:
    """A reader or book that shares a square with `start`, or failing that any other."""
    [nearby] = graph.read("examples/nearby", **{"reader": None, "book": None, known: start})
    others = [nearby[wanted]] if nearby[wanted] else _good_ids(graph, wanted)
    return next((other for other in others if (wanted, other) != (known, start)), None)


def _good_ids(graph: Graph, subject: str) -> list[Any]:
    return [row["id"] for row in graph.read(f"examples/{subject}s")]
