"""A feed's bytes, from the web or from a file, within a time and a size."""

import asyncio
import gzip
import io
import ipaddress
import socket
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

import httpx

from booklook.errors import BookLookError
from booklook.reading.feeds.limits import FEED_MEGABYTES, FETCH_SECONDS, LARGEST_FEED, MOST_REDIRECTS
from booklook.reading.feeds.markup import web_link
from booklook_loaders.files import GZIP, opened

_tls = cache(httpx.create_ssl_context)  # reading the certificates takes longer than most fetches


class FeedError(BookLookError):
    """What is wrong with one feed."""


@dataclass(frozen=True)
class Document:
    data: bytes
    base: str = ""  # what its links are relative to
    content_type: str | None = None
    etag: str | None = None
    modified: str | None = None


def read_file(path: Path) -> Document:
    with opened(path) as file:
        return Document(within_limit(file.read(LARGEST_FEED + 1)))


def download(address: str, etag: str | None = None, modified: str | None = None) -> Document | None:
    """None if the feed has not changed since it gave that `etag` or time."""
    headers = {
        "User-Agent": f"BookLook/{version('booklook')}",
        "Accept-Encoding": "gzip",
        "If-None-Match": etag,
        "If-Modified-Since": modified,
    }
    sent = {name.encode(): value.encode("latin-1") for name, value in headers.items() if value}
    loop = asyncio.new_event_loop()  # asyncio.run would wait for a look-up that hangs, past any time-out
    try:
        # httpx's own time-outs start afresh with each byte, so a slow drip would never end.
        return loop.run_until_complete(asyncio.wait_for(_follow(address, sent), FETCH_SECONDS))
    except TimeoutError:
        raise FeedError(f"It took more than {FETCH_SECONDS:g} seconds. Try again later.") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        cause = str(error).rstrip(".") or "the connection broke"
        raise FeedError(f"It cannot be fetched ({cause}). Check the address.") from None
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


def within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST_FEED:
        raise FeedError(f"It has more than {FEED_MEGABYTES} MB. Look for a shorter feed.")
    return data


async def _follow(address: str, headers: dict[bytes, bytes]) -> Document | None:
    """httpx would follow redirects anywhere, and read their bodies whatever their size."""
    async with httpx.AsyncClient(headers=headers, timeout=None, verify=_tls()) as client:
        request = first = client.build_request("GET", address)
        for _ in range(MOST_REDIRECTS + 1):
            response = await client.send(request, stream=True)
            try:
                if not response.next_request:
                    return await _read(response)
            finally:
                await response.aclose()
            request = response.next_request
            await _check_redirect(first.url, request.url)
    raise FeedError(f"It redirects more than {MOST_REDIRECTS} times. Check the address.")


async def _check_redirect(origin: httpx.URL, target: httpx.URL) -> None:
    """The operator may name a host on their own network. A stranger's server may not."""
    if not web_link(str(target)):
        raise FeedError("It redirects to something other than a web address. Check the address.")
    if target.host == origin.host:
        return
    try:
        found = await asyncio.get_running_loop().getaddrinfo(target.raw_host, None)
    except socket.gaierror:  # only a proxy could reach it
        return
    if not all(ipaddress.ip_address(place[0]).is_global for *_, place in found):
        raise FeedError(f"It redirects to {target.host}, on a private network. If you trust that, add it instead.")


async def _read(response: httpx.Response) -> Document | None:
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return None
    if not response.is_success:
        phrase = httpx.codes.get_reason_phrase(response.status_code)
        raise FeedError(f"Its server answered {response.status_code} {phrase}. Check the address, or try later.")
    body = io.BytesIO()
    async for chunk in response.aiter_raw():  # httpx would unpack a chunk to any size
        body.write(chunk)
        if body.tell() > LARGEST_FEED:
            break
    headers = httpx.Headers(response.headers.raw, encoding="latin-1")
    # Any part of a private feed's address but its host can hold a key, which a relative link must not give to readers.
    base = response.url.copy_with(userinfo=b"", raw_path=b"/", fragment=None)
    data = _unpacked(within_limit(body.getvalue()))
    return Document(data, str(base), headers.get("content-type"), headers.get("etag"), headers.get("last-modified"))


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(GZIP):
        return data
    try:
        return within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FEED + 1))
    except EOFError, zlib.error, gzip.BadGzipFile:
        raise FeedError("It arrived damaged. Try again later.") from None
