"""How to reach a Neo4j database."""

import os
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    uri: str
    password: str | None = field(repr=False)
    username: str = "neo4j"
    database: str = "neo4j"
    # BookLook's own server needs no bookmarks, and a rewritten or repaired store would never reach an earlier one.
    uses_bookmarks: bool = field(default=True, compare=False)

    @classmethod
    def from_environment(cls) -> Address | None:
        """The server that NEO4J_URI selects, if it is set."""
        if not (uri := os.environ.get("NEO4J_URI")):
            return None
        return cls(
            uri,
            os.environ.get("NEO4J_PASSWORD") or None,
            os.environ.get("NEO4J_USERNAME") or cls.username,
            os.environ.get("NEO4J_DATABASE") or cls.database,
        )
