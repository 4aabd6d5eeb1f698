"""Download a public data set."""

import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path

import pooch

from booklook.errors import BookLookError
from booklook.home import cache_folder, replacing
from booklook.progress import progress

CHUNK_BYTES = 1 << 20
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class DataSet:
    url: str
    blob_ids: dict[str, str]  # of each file, as git computes them
    credit: str


DATA_SETS = {
    "goodbooks": DataSet(
        "https://raw.githubusercontent.com/zygmuntz/goodbooks-10k/6dd165b555a7b47b2dd36743a425776e641ff50c",
        {
            "books.csv": "d694afdf5f555b51c1128c6ff562b6e54a7f75e3",
            "tags.csv": "65b5424eeec23554e9b034933e438cd12017a985",
            "book_tags.csv": "f82218f199850f533568eaf22529b5df1c545412",
            "to_read.csv": "bd19bb1ed6b9fb20f15c42e0af23e413aeaf1c04",
            "ratings.csv": "0d245a10acfe3c89b2e4004cdbc805b99771ac5d",
        },
        "goodbooks-10k is by Zygmunt Zając (https://github.com/zygmuntz/goodbooks-10k), "
        "under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/).",
    )
}


def download(name: str, mirror: str | None = None) -> Path:
    """The folder that holds the data set, once every file in it is whole. `mirror` is a URL or a folder."""
    data_set, folder = DATA_SETS[name], cache_folder() / "data" / name
    for file_name, expected in data_set.blob_ids.items():
        file = folder / file_name
        if not (file.is_file() and blob_id(file) == expected):
            _download_file(f"{(mirror or data_set.url).rstrip('/')}/{file_name}", file, expected)
    return folder


def blob_id(file: Path) -> str:
    with file.open("rb") as content:
        header = f"blob {file.stat().st_size}\0".encode()
        return hashlib.file_digest(content, lambda: hashlib.sha1(header)).hexdigest()


def _download_file(origin: str, file: Path, expected: str) -> None:
    way_out = "Run the command again to continue, or name another copy with --from URL or --from FOLDER."
    try:
        with progress(f"Fetching {file.name}"), replacing(file) as draft:
            if origin.startswith(("http://", "https://")):
                pooch.HTTPDownloader(timeout=PATIENCE_SECONDS, chunk_size=CHUNK_BYTES)(origin, draft, None)
            else:
                shutil.copyfile(Path(origin).expanduser(), draft)
            if blob_id(draft) != expected:
                raise BookLookError(f"The {file.name} that arrived is not the published one. {way_out}")
    except OSError as error:  # which those of requests are too
        raise BookLookError(f"Could not fetch {file.name} ({error}). {way_out}") from error
