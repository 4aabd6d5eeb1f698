import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from ipaddress import ip_address

import psutil
import pytest

from booklook.errors import BookLookError
from booklook.graph import java
from booklook.graph.configuration import LOOPBACK
from booklook.graph.server import USUAL_PORTS, LocalServer
from booklook.loading import load
from tests.catalogues import catalogue
from tests.graph.contents import ask, shelves

START = """
import pathlib, sys
from booklook.graph.server import LocalServer
server = LocalServer(pathlib.Path(sys.argv[1]))
print(server.start().uri, server.process().pid)
"""
OWN_SETTINGS = "# mine\ndb.transaction.timeout=7m\ndb.tx_log.rotation.size = 32M\n"


@pytest.fixture(scope="module")
def first_starts(own_library):
    """What two commands print that start a new library at once, while the usual ports are taken."""
    own_library.home.mkdir()
    (own_library.home / "neo4j.conf").write_text(OWN_SETTINGS)
    with ExitStack() as held:
        for port in USUAL_PORTS.values():
            with suppress(OSError):  # taken already
                held.enter_context(socket.create_server((LOOPBACK, port)))
        command = [sys.executable, "-c", START, own_library.home]
        commands = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
        return [command.communicate()[0].split() for command in commands]


@pytest.fixture
def running(own_library, first_starts):
    return own_library


def settings(library):
    return dict(ask(library, "SHOW SETTINGS YIELD name, value"))


def test_two_commands_at_once_start_one_server(first_starts):
    first, second = first_starts
    assert len(first) == 2
    assert first == second


def test_other_ports_are_found_when_the_usual_are_taken(first_starts):
    [uri, _], _ = first_starts
    assert int(uri.rpartition(":")[2]) not in USUAL_PORTS.values()


def test_the_password_is_generated_and_private(running, address):
    server, password = running.server, running.graph.address.password
    assert len(password) >= 32
    assert password != address.password
    assert password not in " ".join(server.process().cmdline())
    holders = [file for file in running.home.rglob("*") if file.is_file() and password.encode() in file.read_bytes()]
    assert holders == [server.password_file]
    assert server.password_file.stat().st_mode & 0o777 == 0o600
    assert server.folder.stat().st_mode & 0o777 == 0o700


def test_every_socket_is_on_loopback(running):
    assert ask(running, "RETURN 1") == [(1,)]
    sockets = running.server.process().net_connections("inet")
    assert {s.laddr.port for s in sockets if s.status == psutil.CONN_LISTEN} == set(running.server.ports().values())
    assert all(ip_address(s.laddr.ip.removeprefix("::ffff:")).is_loopback for s in sockets)


def test_telemetry_and_discovery_are_off(running):
    names = ["dbms.usage_report.enabled", "client.allow_telemetry"]
    names += ["dbms.fleet_manager.enabled", "server.fleet_discovery.enabled"]
    values = settings(running)
    assert [values[name] for name in names] == ["false"] * 4


def test_the_users_settings_add_to_ours_and_replace_them(running):
    values = settings(running)
    assert (values["db.transaction.timeout"], values["db.tx_log.rotation.size"]) == ("7m", "32.00MiB")


def test_a_lost_password_is_replaced_and_the_library_kept(running):
    load(running, catalogue([("ann", "emma", 5)]), "ratings.csv")
    lost = running.graph.address.password
    running.disconnect()
    running.server.password_file.unlink()
    assert ("ann", "emma", "LOVES", 5) in shelves(running)
    assert running.graph.address.password != lost


def test_a_port_taken_between_the_check_and_the_start_is_given_up(running, monkeypatch):
    running.disconnect()
    running.server.stop()
    start_server, taken = java.start_server, []

    def take_the_port_first(*arguments):
        if not taken:
            taken.append(running.server.ports()["bolt"])
            held.enter_context(socket.create_server((LOOPBACK, taken[0])))
        return start_server(*arguments)

    monkeypatch.setattr(java, "start_server", take_the_port_first)
    monkeypatch.setitem(USUAL_PORTS, "bolt", 0)  # so that this test takes no port that is anyone's usual one
    with ExitStack() as held:
        assert ask(running, "RETURN 1") == [(1,)]
    assert running.server.ports()["bolt"] != taken[0]


def test_stopping_says_whether_the_server_ran(running):
    running.server.start()
    running.disconnect()
    assert running.server.stop()
    assert running.server.process() is None
    assert not running.server.stop()


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("server.memory.heap.maximum=1g", r"did not start.*server\.memory\.heap\.maximum"),
        ("server.bolt.listen_address=127.0.0.1:0", r"server\.bolt\.listen_address.*neo4j\.conf"),
        ("server.http.enabled=false", r"server\.http\.enabled.*neo4j\.conf"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, setting, message):
    (tmp_path / "neo4j.conf").write_text(setting)
    server = LocalServer(tmp_path)
    try:
        with pytest.raises(BookLookError, match=message):
            server.start()
    finally:
        server.stop()
