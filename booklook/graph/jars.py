"""Fetch Neo4j. It is GPL, so BookLook downloads it and runs it as its own process, and never bundles it."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pooch
from filelock import FileLock
from jgo.constants import MAVEN_CENTRAL_URL

from booklook.errors import BookLookError
from booklook.home import cache_folder
from booklook.progress import progress

PARALLEL_DOWNLOADS = 6


@dataclass(frozen=True)
class Jar:
    path: str  # within a Maven repository
    size: int
    sha256: str

    def is_in(self, folder: Path) -> bool:
        file = folder / self.path
        return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == self.sha256


def pinned_jars(list_file: str = "jars.txt") -> list[Jar]:
    lines = files("booklook.graph").joinpath(list_file).read_text().splitlines()
    return [Jar(path, int(size), sha256) for path, size, sha256 in map(str.split, lines)]


def fetch(jars: list[Jar], title: str = "Neo4j") -> list[Path]:
    """The jars' places in the cache, after downloading any that is missing or damaged."""
    folder = cache_folder() / "jars"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / f".{title}.lock"):  # one to a title, so that fetching an add-on holds up no other server
        if missing := [jar for jar in jars if not jar.is_in(folder)]:
            _download(missing, folder, title)
    return [folder / jar.path for jar in jars]


def _download(jars: list[Jar], folder: Path, title: str) -> None:
    repository = (os.environ.get("BOOKLOOK_MAVEN_URL") or MAVEN_CENTRAL_URL).rstrip("/")
    pooch.get_logger().setLevel("WARNING")
    hashes = {jar.path: jar.sha256 for jar in jars}
    source = pooch.create(folder / f".{title}.incoming", f"{repository}/", registry=hashes, retry_if_failed=2)

    def download(jar: Jar) -> int:
        (folder / jar.path).parent.mkdir(parents=True, exist_ok=True)
        Path(source.fetch(jar.path, downloader=pooch.HTTPDownloader(timeout=120))).replace(folder / jar.path)
        return jar.size

    size = sum(jar.size for jar in jars)
    pool = ThreadPoolExecutor(PARALLEL_DOWNLOADS)
    try:
        with progress(f"Downloading {title} ({size / 1e6:.0f} MB, once)", size) as advance:
            for downloaded in pool.map(download, jars):
                advance(downloaded)
    except (OSError, ValueError) as error:  # pooch raises ValueError for a wrong hash
        raise BookLookError(
            f"Could not download {title} ({error}). Run the command again to continue, "
            "or set BOOKLOOK_MAVEN_URL to a Maven mirror."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(source.path, ignore_errors=True)
