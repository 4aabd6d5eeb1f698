"""Who may use a served library.

An invitation is a file named by the hash of its token. Checking a token is then one small read, with no cache that
could outlive a revocation, and it works while Neo4j is away.
"""

import hashlib
import json
import secrets
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from booklook.home import private_folder

FOLDER = "invitations"
TOKEN_BYTES = 32  # too many to guess, so a fast hash is enough


@dataclass(frozen=True)
class Caller:
    reader: str | None  # None for the operator

    @property
    def is_operator(self) -> bool:
        return self.reader is None


OPERATOR = Caller(None)


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def erase_invitations(home: Path) -> None:
    """Only folders that are named like a library's id go, as `home` may hold its owner's files too."""
    for folder in (home / FOLDER).glob("[0-9a-f]" * 32):
        shutil.rmtree(folder)


class Invitations:
    def __init__(self, home: Path, library_id: str) -> None:
        """NEO4J_URI lets one folder serve several libraries, and the ann of one is not the ann of another."""
        self._folder = home / FOLDER / library_id

    def issue(self, reader: str | None) -> str:
        """A new token for a reader, or with None for the operator. It cannot be had again."""
        token = new_token()
        draft = private_folder(self._folder) / f"{hash_of(token)}.draft"
        draft.touch(mode=0o600)
        draft.write_text(json.dumps({"reader": reader}))
        draft.replace(draft.with_suffix(".json"))
        return token

    def holder(self, token: str) -> Caller | None:
        return _read(self._folder / f"{hash_of(token)}.json")

    def revoke(self, reader: str | None) -> int:
        """End all of one holder's tokens, and count them."""
        files = [file for file in self._folder.glob("*.json") if _read(file) == Caller(reader)]
        for file in files:
            file.unlink(missing_ok=True)
        return len(files)

    def revoke_token(self, token: str) -> None:
        (self._folder / f"{hash_of(token)}.json").unlink(missing_ok=True)

    def holders(self) -> list[tuple[str | None, int]]:
        """Each holder with their number of tokens: the operator, then the readers in order."""
        counts = Counter(caller.reader for file in self._folder.glob("*.json") if (caller := _read(file)))
        return sorted(counts.items(), key=lambda pair: pair[0] or "")


def _read(file: Path) -> Caller | None:
    try:
        return Caller(json.loads(file.read_bytes())["reader"])
    except FileNotFoundError, json.JSONDecodeError:  # revoked, or cut short by a crash
        return None
