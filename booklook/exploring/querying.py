"""Run a named query with the values that a user gave."""

from collections.abc import Iterable, Mapping
from typing import Any

from booklook.books import describe, resolve
from booklook.errors import BookLookError
from booklook.exploring.named_queries import NamedQuery, Parameter, answer, find_query
from booklook.exploring.tables import QueryTable
from booklook.graph.runner import Graph
from booklook.library import Library
from booklook.progress import note
from booklook.readers import require

LARGEST_NUMBER = 1_000_000_000


def run_query(library: Library, name: str, given: Mapping[str, Any]) -> tuple[QueryTable, dict[str, Any]]:
    """The answer, and the value that each parameter took. A given value may be text, as on the command line."""
    query = find_query(name)
    parameters = {parameter.name: parameter for parameter in query.parameters}
    if unknown := [name for name in given if name not in parameters]:
        raise BookLookError(f"{query.name} has no parameter {unknown[0]!r}. {_usage(query)}")
    library.whole_header()
    graph = library.graph
    checked = {name: _checked(graph, parameters[name], value) for name, value in given.items() if value is not None}
    values, columns, records = answer(graph, query, checked)
    for parameter in query.parameters:
        if parameter.subject and parameter.name not in checked:
            _note_example(graph, parameter, values[parameter.name])
    table = QueryTable.from_records(columns, records)
    if not table.rows:
        note(f"The query found nothing. {query.needs}".strip())
    return table, values


def _usage(query: NamedQuery) -> str:
    return f"It takes {'; '.join(f'{each.name} ({each.about})' for each in query.parameters) or 'none'}."


def _checked(graph: Graph, parameter: Parameter, value: Any) -> Any:
    several = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if parameter.is_list:
        return list(dict.fromkeys(_one(graph, parameter, str(item)) for item in several))
    if len(several) != 1:
        raise BookLookError(f"{parameter.name} takes one value, and you gave {len(several)}.")
    return _one(graph, parameter, str(several[0]))


def _one(graph: Graph, parameter: Parameter, text: str) -> Any:
    if parameter.subject == "reader":
        require(graph, text)
        return text
    if parameter.subject == "book":
        return resolve(graph, text).book
    try:
        if 1 <= (number := int(text)) <= LARGEST_NUMBER:
            return number
    except ValueError:
        pass
    raise BookLookError(f"{parameter.name} must be a whole number from 1 to {LARGEST_NUMBER:,}, and you gave {text!r}.")


def _note_example(graph: Graph, parameter: Parameter, value: Any) -> None:
    id = value[0] if parameter.is_list else value
    if id is None:
        note(f"The library has no {parameter.subject} to use as an example for {parameter.name}.")
        return
    titled = [book for book in describe(graph, [id]) if book.title] if parameter.subject == "book" else []
    note(f"Using {parameter.name}={id}{f' ({titled[0]})' if titled else ''} as an example.")
