"""The parts of Neo4j that a library's server gains on first use. Like the server they are GPL, and so fetched."""

import shutil
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

WEB_FOLDER = "web"  # within the server's. Its `browser` folder is served at /browser, with no login.


@dataclass(frozen=True)
class AddOn:
    name: str  # NAME-jars.txt pins its jars, and NAME.conf holds its settings
    title: str
    install: Callable[[list[Path], Path], list[Path]]  # puts jars in a server's folder, and gives their class path

    def fetch(self) -> list[Path]:
        from booklook.graph import jars  # its imports are slow, and most commands find the server running

        return jars.fetch(jars.pinned_jars(f"{self.name}-jars.txt"), self.title)


def _plug_in(jars: list[Path], server_folder: Path) -> list[Path]:
    """Neo4j looks for procedures in `plugins`, but for the rest of Graph Data Science on the class path."""
    plugins = server_folder / "plugins"
    plugins.mkdir(exist_ok=True)
    for earlier in plugins.glob("booklook-*.jar"):
        earlier.unlink()
    for jar in jars:
        shutil.copyfile(jar, plugins / f"booklook-{jar.name}")
    return jars


def _unpack(jars: list[Path], server_folder: Path) -> list[Path]:
    """Neo4j serves one folder of the class path. Unpacked, it can take BookLook's guide beside Browser's own files."""
    web = server_folder / WEB_FOLDER
    for jar in jars:
        with zipfile.ZipFile(jar) as archive:
            archive.extractall(web, [name for name in archive.namelist() if name.startswith("browser/")])
    return [web]


BROWSER = AddOn("browser", "Neo4j Browser", _unpack)
GDS = AddOn("gds", "Graph Data Science", _plug_in)
ADD_ONS = (BROWSER, GDS)
