"""Pin Neo4j and its add-ons: python scripts/pin_neo4j.py NEO4J_VERSION GDS_VERSION BROWSER_VERSION"""

import hashlib
import sys
from pathlib import Path

import jgo

LISTS = Path(__file__).parents[1] / "booklook/graph"


def main(neo4j: str, gds: str, browser: str) -> None:
    server = resolve(f"org.neo4j:neo4j:{neo4j}")
    write("jars.txt", server)
    for file, coordinates in {
        "gds-jars.txt": f"org.neo4j.gds:proc:{gds}+org.neo4j.gds:opengds-extension:{gds}",
        "browser-jars.txt": f"org.neo4j.client:neo4j-browser:{browser}",
    }.items():
        # Where both need a library, the server's version serves both.
        write(file, {artifact: line for artifact, line in resolve(coordinates).items() if artifact not in server})


def resolve(coordinates: str) -> dict[tuple[str, ...], str]:
    """Each artifact's line: its path in a Maven repository, its size and its hash."""
    lines = {}
    for jar in jgo.resolve(coordinates):
        path = "/".join([*jar.groupId.split("."), jar.artifactId, jar.version, jar.filename])
        content = jar.resolve().read_bytes()
        lines[jar.groupId, jar.artifactId, jar.classifier] = (
            f"{path} {len(content)} {hashlib.sha256(content).hexdigest()}\n"
        )
    return lines


def write(file: str, lines: dict[tuple[str, ...], str]) -> None:
    (LISTS / file).write_text("".join(sorted(lines.values())))


if __name__ == "__main__":
    main(*sys.argv[1:])
