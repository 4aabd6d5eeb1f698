"""Ways to see all that a graph holds, without the code that is under test."""

from collections import Counter


def ask(library, query, **parameters):
    return [tuple(record) for record in library.graph.driver.execute_query(query, parameters).records]


def contents(library):
    """Every node and relationship, with each property's value and type. Of the Library node, only its scale."""
    nodes = ask(library, "MATCH (n) WHERE NOT n:Library RETURN labels(n), properties(n)")
    relationships = ask(
        library, "MATCH (a)-[r]->(b) RETURN [coalesce(a.id, a.name), type(r), coalesce(b.id, b.name)], properties(r)"
    )
    scale = ask(library, "MATCH (l:Library) RETURN labels(l), l {.scale, .love_above, .format_version}")
    return Counter(repr((kind, sorted(properties.items()))) for kind, properties in nodes + relationships + scale)


def shelves(library):
    return sorted(ask(library, "MATCH (reader:Reader)-[r]->(book:Book) RETURN reader.id, book.id, type(r), r.rating"))
