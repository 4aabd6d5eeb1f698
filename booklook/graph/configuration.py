"""The text of a server's neo4j.conf: BookLook's settings, its add-ons', the user's own, and the ports."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from booklook.errors import BookLookError

LOOPBACK = "127.0.0.1"
# BookLook finds the server by its ports and an empty library by its folder, so it must be the one to choose them.
RESERVED = re.compile(
    r"server\.(bolt|http)\.(enabled|\w+_address)|server\.directories\.(data|transaction\.logs\.root)"
    r"|initial\.dbms\.default_database"
)


def configuration(own_file: Path, ports: dict[str, int], add_ons: Sequence[str] = ()) -> str:
    own = own_file.read_text(encoding="utf-8-sig", errors="replace").splitlines() if own_file.exists() else []
    own_names = set(map(_name, own))
    if reserved := sorted(filter(RESERVED.fullmatch, own_names)):
        raise BookLookError(f"BookLook sets {reserved[0]} itself. Remove it from {own_file}.")
    shipped = "".join(files("booklook.graph").joinpath(f"{name}.conf").read_text() for name in ["neo4j", *add_ons])
    defaults = shipped.replace("HTTP_ADDRESS", http_address(ports)).splitlines()
    addresses = [
        f"server.{name}.{kind}_address={LOOPBACK}:{port}"
        for name, port in ports.items()
        for kind in ("listen", "advertised")
    ]
    # Neo4j refuses a setting that is given twice.
    kept = [line for line in defaults if not _name(line) or _name(line) not in own_names]
    return "\n".join([*kept, *addresses, *own, ""])


def http_address(ports: dict[str, int]) -> str:
    return f"http://{LOOPBACK}:{ports['http']}"


def _name(line: str) -> str:
    return line.partition("=")[0].strip()
