import gzip
import socket
import threading
import time

import pytest

from booklook.reading.feeds import download as module
from booklook.reading.feeds.download import FeedError, download, read_file
from tests.reading.publisher import answer, entry, publishing, rss

FEED = rss(entry("One"))


@pytest.fixture
def site():
    with publishing() as site:
        yield site


def forever(opening, piece, pause):
    def send(handler):
        handler.wfile.write(opening)
        while True:
            handler.wfile.write(piece)
            time.sleep(pause)

    return send


def test_a_packed_feed_comes_through_a_redirect_whose_body_is_not_read(site):
    site.pages["old"] = forever(b"HTTP/1.0 301 Moved\r\nLocation: /new/feed\r\n\r\n", b"x" * 1000, 0.001)
    site.pages["new/feed"] = answer(body=gzip.compress(FEED), Content_Encoding="gzip")
    assert download(site.url + "old").data == FEED


def test_an_addresss_secrets_stay_out_of_the_base_of_its_links(site):
    site.pages["secret/feed"] = FEED
    assert download(site.url.replace("//", "//ann:secret@") + "secret/feed?key=secret").base == site.url
    assert site.requests[0]["Authorization"].startswith("Basic ")


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\n\r\n", b"HTTP/1.0 200 OK\r\nX: "], ids=["body", "headers"])
def test_a_slow_drip_runs_out_of_time(site, monkeypatch, opening):
    monkeypatch.setattr(module, "FETCH_SECONDS", 0.2)
    site.pages["feed"] = forever(opening, b"x", 0.01)
    with pytest.raises(FeedError, match=r"more than 0\.2 seconds"):
        download(site.url + "feed")


def test_a_look_up_that_hangs_is_not_waited_for(monkeypatch):
    released, ended = threading.Event(), threading.Event()

    def hang(*_, **__):
        released.wait(30)
        ended.set()
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", hang)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(module, "FETCH_SECONDS", 0.5)
    with pytest.raises(FeedError, match="more than"):
        download("http://gazette.invalid/feed")
    assert not ended.is_set()
    released.set()
    assert ended.wait(30)


def test_too_much_is_refused_however_it_comes(site, monkeypatch, tmp_path):
    monkeypatch.setattr(module, "LARGEST_FEED", 10_000)
    packed = gzip.compress(b" " * 10_001)
    site.pages["endless"] = forever(b"HTTP/1.0 200 OK\r\n\r\n", b"x" * 1000, 0)
    site.pages["packed"] = answer(body=packed, Content_Encoding="gzip")
    for name in site.pages:
        with pytest.raises(FeedError, match="MB"):
            download(site.url + name)
    (tmp_path / "feed.gz").write_bytes(packed)
    with pytest.raises(FeedError, match="MB"):
        read_file(tmp_path / "feed.gz")


def test_each_fault_is_named(site, tmp_path):
    (tmp_path / "feed").write_bytes(FEED)
    site.pages["feed"] = FEED
    faults = {
        "answered 503 Service Unavailable": answer(503),
        "more than 5 times": answer(302, Location="/faulty"),
        "other than a web address": answer(302, Location=(tmp_path / "feed").as_uri()),
        "private network": answer(302, Location=f"http://localhost:{site.server_port}/feed"),
        "damaged": answer(body=gzip.compress(FEED)[:-9]),
        "cannot be fetched": answer(body=FEED, Content_Length="99999"),
    }
    for fault, page in faults.items():
        site.pages["faulty"] = page
        with pytest.raises(FeedError, match=fault):
            download(site.url + "faulty")
