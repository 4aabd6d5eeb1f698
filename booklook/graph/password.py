"""Give a new server its password."""

import hashlib
import secrets
from pathlib import Path

from booklook.home import replacing

HASH_ROUNDS = 1024


def set_initial_password(server_folder: Path) -> str:
    """Write what `neo4j-admin dbms set-initial-password` would, without the second that Java takes to start."""
    password, salt = secrets.token_hex(16), secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    with replacing(server_folder / "data/dbms/auth.ini") as draft:
        draft.write_text(f"neo4j:SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}:\n")
    return password
