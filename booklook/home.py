"""Where a library keeps its files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock

from booklook.errors import is_disk_full


def default_home() -> Path:
    return Path(os.environ.get("BOOKLOOK_HOME") or platformdirs.user_data_dir("booklook")).expanduser().resolve()


def cache_folder() -> Path:
    """Downloads that all of the user's libraries share."""
    return Path(os.environ.get("BOOKLOOK_CACHE") or platformdirs.user_cache_dir("booklook")).expanduser().resolve()


def private_folder(path: Path) -> Path:
    """Make sure that `path` exists. A new one is closed to other users, as it will hold readers' shelves."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def get_inode(path: Path) -> str | None:
    """The device and inode numbers, which a rename keeps and a copy does not. None if `path` does not exist."""
    try:
        status = path.stat()
    except FileNotFoundError, NotADirectoryError:
        return None
    return f"{status.st_dev}:{status.st_ino}"


def delete_with_draft(path: Path) -> None:
    """Delete `path`, and the draft of it that a killed `replacing` leaves."""
    for file in (path, _get_draft_path(path)):
        file.unlink(missing_ok=True)


def _get_draft_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a private file to write, which then takes the place of `path` in one step."""
    private_folder(path.parent)
    # One fixed name under a lock, so that a killed writer leaves no stray copy of readers' data for good.
    draft = _get_draft_path(path)
    with FileLock(path.with_name(f".{path.name}.lock")):
        try:
            draft.touch(mode=0o600)
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(path)
        except OSError as error:
            if is_disk_full(error):
                error.filename = str(path)  # a failed write does not name its file
            raise
        finally:
            draft.unlink(missing_ok=True)
