"""Where a library is served, and how much each caller may ask."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from booklook.errors import BookLookError
from booklook.home import replacing
from booklook.web.limits import READER_RATE, USUAL_HOST, USUAL_PORT

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
ORIGIN = re.compile(r"https?://([a-z\d.-]+|\[[a-f\d:.]+\])(:\d{1,5})?")
URL_FILE = "served-at"


@dataclass(frozen=True)
class Site:
    url: str  # as `origin_of` gives it
    reader_rate: float = READER_RATE  # requests a second; 0 is no limit
    operator_rate: float = 0

    @property
    def host(self) -> str:
        return re.sub(r":\d+$", "", urlsplit(self.url).netloc)

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https:")

    @property
    def is_exposed(self) -> bool:
        return not self.is_secure and self.host not in LOOPBACK_NAMES

    def link(self, token: str) -> str:
        """Browsers never send a fragment, so the token reaches no log, Referer header or link preview."""
        return f"{self.url}/invitation#{token}"


def origin_of(typed: str) -> str:
    """As a browser would write it in an Origin header."""
    if not ORIGIN.fullmatch(url := typed.strip().lower().removesuffix("/")):
        raise BookLookError(f"--url must look like https://books.example.org, with no path, and you gave {typed!r}.")
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def loopback_url(host: str, port: int) -> str:
    if (name := f"[{host}]" if ":" in host else host) not in LOOPBACK_NAMES:
        raise BookLookError(f"To listen on {host}, also give --url, the address at which readers reach the server.")
    return f"http://{name}:{port}"


def remember_url(home: Path, url: str) -> None:
    with replacing(home / URL_FILE) as draft:
        draft.write_text(url)


def last_url(home: Path) -> str:
    file = home / URL_FILE
    return file.read_text() if file.exists() else loopback_url(USUAL_HOST, USUAL_PORT)
