"""`booklook serve` as a process, on a Neo4j of its own that goes away and comes back."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from booklook import upkeep
from booklook.errors import BookLookError
from booklook.graph.server import ANY_PORTS
from booklook.library import Library
from booklook.loading import load
from booklook.training import train
from booklook.web.site import last_url, loopback_url
from tests.web.club import PATIENCE_SECONDS, Client, eventually, two_camps


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Its server takes new ports at each start, as when another program has the usual ones."""
    monkeypatch.setattr("booklook.graph.server.USUAL_PORTS", ANY_PORTS)
    with Library(tmp_path / "home") as library:
        try:
            load(library, two_camps(), "the club")
            yield library
        finally:
            library.server.stop()


@contextmanager
def serve(log, stdout=subprocess.PIPE):
    command = [sys.executable, "-m", "booklook", "serve", "--port", "0", "--rate", "0"]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=stdout, stderr=errors, text=True) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


def test_training_an_outage_and_the_log(own, tmp_path, booklook):
    with serve(tmp_path / "log") as process:
        eventually(lambda: "`booklook invite --operator`" in (tmp_path / "log").read_text())
        url, token = last_url(own.home), booklook.json("invite", "--operator")["token"]
        listening = [
            c.laddr.ip for c in psutil.Process(process.pid).net_connections() if c.status == psutil.CONN_LISTEN
        ]
        assert listening == ["127.0.0.1"]
        invitation = booklook.json("invite", "ann", "--yes")
        assert invitation["link"].startswith(f"{url}/")

        with Client(url, token) as operator, Client(url, invitation["token"]) as ann:
            a_new_model_needs_no_restart(own, ann)
            an_outage_gives_503_and_then_passes(own, ann, operator)
            ann.post("/invitation", data={"link": invitation["link"]})
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE_SECONDS), process.stdout.read()) == (0, "")

    log = (tmp_path / "log").read_text()
    assert "The library is back." in log
    assert not [secret for secret in (token, invitation["token"], "/invitation#", "Traceback") if secret in log]
    (own.home / "invitations/party.txt").touch()
    upkeep.erase(own)
    assert [file.name for file in (own.home / "invitations").iterdir()] == ["party.txt"]


def a_new_model_needs_no_restart(library, ann):
    assert ann.get("/api/recommendations").status_code == 409
    assert "still learning" in ann.get("/").text
    assert 'class="square"' in ann.get("/why?book=mill").text
    for model in ("popular", "bias"):
        train(library, model, {})
        eventually(lambda model=model: ann.read("/health")["model"] == model)
        assert ann.read("/api/explanation", book="mill")["model"] == model


def an_outage_gives_503_and_then_passes(library, ann, operator):
    server, before = library.server, ann.read("/api/recommendations")
    server.stop()
    for answer in (
        ann.get("/api/recommendations"),
        ann.get("/"),
        ann.post("/mark", data={"book": "kim", "state": "loves"}),
    ):
        assert (answer.status_code, "bolt:" in answer.text) == (503, False)
    eventually(lambda: ann.get("/health").status_code == 503)
    assert "booklook_graph_up 0.0" in operator.get("/metrics").text
    assert not server.process()  # it was stopped on purpose

    server.start()
    eventually(lambda: ann.get("/health").status_code == 200)
    assert ann.read("/api/recommendations") == before
    assert ann.rate("kim", 5)["state"] == "loves"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_operators_link_is_printed_only_to_a_terminal(library, tmp_path, is_terminal):
    load(library, two_camps(), "the club")
    read_end, write_end = os.openpty() if is_terminal else os.pipe()
    with os.fdopen(read_end) as output, serve(tmp_path / "log", write_end) as process:
        os.close(write_end)
        eventually(lambda: "Serving " in (tmp_path / "log").read_text())
        url = last_url(library.home)
        if is_terminal:
            with Client(url, output.readline().strip().partition("/invitation#")[2]) as operator:
                assert operator.get("/desk").status_code == 200
        else:
            with Client(url) as nobody:
                nobody.read("/health")
            process.terminate()
            assert output.read() == ""


def test_listening_beyond_loopback_needs_a_public_address():
    assert loopback_url("::1", 80) == "http://[::1]:80"
    with pytest.raises(BookLookError, match="also give --url"):
        loopback_url("0.0.0.0", 8000)


def test_a_taken_port_and_an_empty_library_get_one_line(booklook):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in booklook.error("serve", "--port", taken.getsockname()[1])
    assert "library is empty" in booklook.error("serve", "--port", 0)
