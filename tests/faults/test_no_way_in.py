"""A wrong password, and a server that cannot be reached."""

import socket

import pytest


def complaint(booklook, **environment):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        return booklook.error("rate", "cy", "sol", 5)


def test_a_wrong_password_is_named_but_not_shown_and_locks_nobody_out(village, booklook):
    """Another library's `serve` goes on trying the port that its own server had."""
    for password in ["", *["not-the-password"] * 5]:
        message = complaint(booklook, NEO4J_PASSWORD=password)
        assert "Check NEO4J_USERNAME and NEO4J_PASSWORD" in message
        assert "not-the-password" not in message
    village.assert_intact()


def test_an_unreachable_server(village, booklook):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for scheme in ("bolt", "neo4j"):
            uri = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
            assert f"Cannot reach Neo4j at {uri}. If you set NEO4J_URI, check it" in complaint(booklook, NEO4J_URI=uri)
    village.assert_intact()
