"""The Library node: what a database says about the library in it."""

import uuid
from dataclasses import dataclass
from typing import Any

from booklook.errors import BookLookError
from booklook.graph.runner import Graph, Writer
from booklook_loaders.scale import Scale

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Header:
    id: str  # ties models and caches to this library
    epoch: int  # rises with each change that a Snapshot cache must not outlive: a load, a forgotten reader
    scale: Scale | None
    unfinished_loads: list[str]

    @classmethod
    def from_node(cls, node: dict[str, Any]) -> Header:
        scale = Scale(*node["scale"]) if "scale" in node else None
        return cls(node["id"], node["epoch"], scale, node.get("unfinished_loads", []))

    @property
    def stamp(self) -> str:
        return f"{self.id}/{self.epoch}"

    @property
    def warning(self) -> str | None:
        """What to do about an unfinished load, if there is one."""
        if not self.unfinished_loads:
            return None
        return (
            f"The load of {self.unfinished_loads[0]} has not finished. Unless it is still running, run that "
            "`booklook load` again, or `booklook db keep-partial` to accept the library as it is."
        )


def read_header(graph: Graph) -> Header | None:
    """None for an empty database. One that is not BookLook's to use is refused."""
    node, occupied = graph.read("store/get_library")[0]
    if node is None or "format_version" not in node:
        if occupied:
            raise BookLookError(
                f"The database {graph.address.database!r} holds data that is not a BookLook library, and BookLook "
                "needs a whole database. Point NEO4J_URI or NEO4J_DATABASE at an empty one."
            )
        return None
    if node["format_version"] > FORMAT_VERSION:
        raise BookLookError(
            f"This library has format {node['format_version']}, and this BookLook reads up to {FORMAT_VERSION}. "
            "Upgrade BookLook."
        )
    return Header.from_node(node)


def create_header(graph: Graph, properties: dict[str, Any]) -> None:
    graph.write("store/create_library", properties=properties)


def new_header(first_load: str, scale: Scale | None) -> dict[str, Any]:
    """A library is born with its first load unfinished, so that no moment shows it as whole too early."""
    return {
        "id": uuid.uuid4().hex,
        "format_version": FORMAT_VERSION,
        "revision": 0,
        "epoch": 0,
        "unfinished_loads": [first_load],
        **(_scale_properties(scale) if scale else {}),
    }


def set_scale(graph: Writer, scale: Scale) -> None:
    graph.write("store/set_scale", **_scale_properties(scale))


def _scale_properties(scale: Scale) -> dict[str, Any]:
    return {"scale": [float(scale.low), float(scale.top)], "love_above": scale.love_above}
