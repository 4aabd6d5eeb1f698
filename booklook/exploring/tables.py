"""A query's answer as plain values, which print the same in a table, JSON, CSV and a DataFrame."""

from dataclasses import dataclass
from typing import Any, Self

import neo4j
import pandas as pd
from neo4j.graph import Node, Path, Relationship

from booklook.exploring.named_queries import named_queries


@dataclass(frozen=True)
class QueryTable:
    columns: list[str]
    rows: list[dict[str, Any]]

    @classmethod
    def from_records(cls, columns: list[str], records: list[neo4j.Record]) -> Self:
        return cls(columns, [{name: _plain(value) for name, value in record.items()} for record in records])

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=self.columns)

    def flat(self) -> QueryTable:
        """With each list joined into one cell."""
        return QueryTable(self.columns, [{name: _joined(cell) for name, cell in row.items()} for row in self.rows])

    def tidy_rows(self) -> list[dict[str, Any]]:
        """For a person to read: no column that is empty throughout, and no decimals in one of whole numbers."""
        rows: list[dict[str, Any]] = [{} for _ in self.rows]
        for name in self.columns:
            cells = [_joined(row[name]) for row in self.rows]
            known = [cell for cell in cells if cell is not None]
            is_whole = all(isinstance(cell, float) and cell.is_integer() for cell in known)
            for row, cell in zip(rows, cells, strict=True) if known else ():
                row[name] = int(cell) if is_whole and cell is not None else cell
        return rows


def list_queries() -> QueryTable:
    rows = [
        {
            "name": query.name,
            "group": query.group,
            "purpose": query.title,
            "parameters": [parameter.name for parameter in query.parameters],
        }
        for query in named_queries().values()
    ]
    return QueryTable(list(rows[0]), rows)


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        return _drawn(value)
    if isinstance(value, Node):
        return _caption(value)
    if isinstance(value, Relationship):
        return value.type
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value


def _drawn(path: Path) -> str:
    """(ann)-[LOVES]->(Emma)<-[HATES]-(bob)"""
    text = f"({_caption(path.start_node)})"
    for link, node in zip(path.relationships, path.nodes[1:], strict=True):
        text += f"-[{link.type}]->" if link.end_node == node else f"<-[{link.type}]-"
        text += f"({_caption(node)})"
    return text


def _caption(node: Node) -> str:
    if "Book" in node.labels:
        return node.get("title") or f"book {node['id']}"
    return node.get("name") or node["id"]


def _joined(cell: Any) -> Any:
    return "; ".join(map(str, cell)) or None if isinstance(cell, list) else cell
