"""Readers, books and authors as py2neo objects. This is the only module that imports py2neo.

They only read. py2neo would save without the library's lock, and could leave a reader both loving and hating a book.
"""

import re
from typing import Any, NoReturn

import py2neo
from py2neo.ogm import INCOMING, OUTGOING, Model, Property, RelatedObjects

from booklook.errors import BookLookError
from booklook.graph.address import Address
from booklook.graph.runner import cypher


def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise BookLookError("These objects only read. Change the library with `booklook rate`, `befriend` or `load`.")


class _ReadOnlyGraph(py2neo.Graph):
    """Every transaction is a read, so the server itself refuses a write that gets past the objects."""

    def auto(self, readonly: bool = True) -> py2neo.Transaction:
        return super().auto(readonly=True)

    def begin(self, readonly: bool = True) -> py2neo.Transaction:
        return super().begin(readonly=True)


class _RelatedObjects(RelatedObjects):
    add = remove = clear = _refuse

    def __init__(self, subject: Model, direction: int, relationship_type: str, related_class: type[Model]) -> None:
        super().__init__(subject, subject.__node__, direction, relationship_type, related_class)
        self._outgoing = direction == OUTGOING

    def __db_pull__(self, tx: py2neo.Transaction) -> None:
        """One query, where py2neo's own way takes another for each object."""
        rows = tx.run(
            cypher("objects/related"), node=self.node.identity, type=self.relationship_type, outgoing=self._outgoing
        )
        self._related_objects[:] = [(self.related_class.wrap(node), properties) for node, properties in rows]

    def __repr__(self) -> str:
        return repr(list(self))


class _Related:
    """An attribute that is read from the graph when it is first used."""

    def __init__(self, direction: int, relationship_type: str, class_name: str) -> None:
        self._direction, self._type, self._class_name = direction, relationship_type, class_name

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, subject: Model | None, owner: type) -> Any:
        if subject is None:
            return self
        related = _RelatedObjects(subject, self._direction, self._type, globals()[self._class_name])
        return vars(subject).setdefault(self._name, related)


class _ReadOnlyModel(Model):
    __setattr__ = __db_merge__ = __db_push__ = __db_delete__ = _refuse

    def __hash__(self) -> int:
        return hash(self.__primaryvalue__)


class Reader(_ReadOnlyModel):
    __primarykey__ = "id"

    id = Property()
    age = Property()
    location = Property()

    loves = _Related(OUTGOING, "LOVES", "Book")
    hates = _Related(OUTGOING, "HATES", "Book")
    read = _Related(OUTGOING, "READ", "Book")
    reading = _Related(OUTGOING, "READING", "Book")
    wants = _Related(OUTGOING, "WANTS", "Book")
    dismissed = _Related(OUTGOING, "DISMISSED", "Book")
    friends = _Related(OUTGOING, "FRIEND_OF", "Reader")
    followers = _Related(INCOMING, "FRIEND_OF", "Reader")


class Book(_ReadOnlyModel):
    __primarykey__ = "id"

    id = Property()
    title = Property()
    year = Property()
    publisher = Property()
    description = Property()

    authors = _Related(INCOMING, "WROTE", "Author")
    loved_by = _Related(INCOMING, "LOVES", "Reader")
    hated_by = _Related(INCOMING, "HATES", "Reader")

    def __repr__(self) -> str:
        return f"<Book id={self.id!r} title={self.title!r}>"


class Author(_ReadOnlyModel):
    __primarykey__ = "name"

    name = Property()

    books = _Related(OUTGOING, "WROTE", "Book")


class Objects:
    """Finds the objects by their keys, over a connection of its own."""

    def __init__(self, address: Address) -> None:
        # py2neo reads this variable for itself, and then fails on a routing address that it takes as an argument.
        py2neo.NEO4J_URI = py2neo.NEO4J_URI and re.sub("^neo4j", "bolt", py2neo.NEO4J_URI)
        self._graph = _ReadOnlyGraph(
            address.uri, name=address.database, auth=(address.username, address.password or "")
        )

    def close(self) -> None:
        self._graph.service.connector.close()

    def reader(self, id: str) -> Reader:
        return Reader.match(self._graph, id).first()

    def book(self, id: str) -> Book:
        return Book.match(self._graph, id).first()

    def author(self, name: str) -> Author | None:
        return Author.match(self._graph, name).first()
