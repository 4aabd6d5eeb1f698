"""A link to an existing reader's account needs confirmation. So do revoking links and signing out."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from booklook import readers
from booklook.cli import run
from booklook.club.enrolment import enrol_invitee
from tests.web.forms import open_page


def count_links(club, reader):
    return dict(club.backend.invitations.holders()).get(reader, 0)


def test_the_api_invites_a_name_once_unless_confirmed(club):
    def invite(_):
        return club.operator.post("/api/invitations", params={"reader": "twin"})

    with ThreadPoolExecutor(6) as pool:
        responses = sorted(pool.map(invite, range(6)), key=lambda response: response.status_code)
    assert [response.status_code for response in responses] == [201] + [409] * 5
    assert "confirm=true" in responses[-1].json()["detail"]
    assert count_links(club, "twin") == 1
    response = club.operator.post("/api/invitations", params={"reader": "ann", "confirm": True})
    assert set(club.client(response.json()["token"]).books("/api/shelf")) == {"emma", "dune"}


def test_the_command_without_a_terminal_needs_yes(club, booklook):
    enrol_invitee(club.library, "empty", allow_existing=True)
    assert "--yes" in booklook.error("invite", "empty")
    assert count_links(club, "empty") == 0
    booklook("invite", "empty", "--yes")
    assert count_links(club, "empty") == 1


@pytest.mark.parametrize(("answer", "reader", "link_count"), [("n", "space0", 0), ("y", "space1", 1)])
def test_the_command_asks_on_a_terminal(club, monkeypatch, capfd, answer, reader, link_count):
    controller, terminal = os.openpty()
    with os.fdopen(controller, "w") as keyboard, os.fdopen(terminal) as stdin:
        print(answer, file=keyboard, flush=True)
        monkeypatch.setattr("sys.stdin", stdin)
        assert run(["invite", reader]) == 1 - link_count
    assert "Make the link?" in capfd.readouterr().err
    assert count_links(club, reader) == link_count


def test_the_desk_asks_first_and_undo_revokes_only_that_link(club):
    client = club.reader("bob")
    page = open_page(club.operator, "/desk").click("Make a link", reader="bob")
    assert ("bob is already in the library" in page.text, count_links(club, "bob")) == (True, 1)
    page = page.click("Make a link to this account")
    assert ("/invitation#" in page.text, count_links(club, "bob")) == (True, 2)
    page.click("Undo")
    assert (client.get("/api/shelf").status_code, count_links(club, "bob")) == (200, 1)


def test_undoing_an_invitation_deletes_only_an_unused_reader(club):
    desk = open_page(club.operator, "/desk")
    desk.click("Make a link", reader="typo").click("Undo")
    assert (readers.exists(club.library.graph, "typo"), count_links(club, "typo")) == (False, 0)

    page = desk.click("Make a link", reader="keen")
    readers.rate(club.library, "keen", "emma", 5)
    assert "has changed since" in page.click("Undo").text
    assert (readers.exists(club.library.graph, "keen"), count_links(club, "keen")) == (True, 1)


def test_revoke_asks_first_and_says_when_there_is_no_link(club):
    client = club.reader("revoked")
    desk = open_page(club.operator, "/desk")
    confirmation = desk.click("Revoke", "revoked")
    assert client.get("/api/shelf").status_code == 200
    confirmation.click("Revoke every link")
    assert client.get("/api/shelf").status_code == 401
    assert "no longer has a link" in desk.click("Revoke", "revoked").text


def test_sign_out_asks_first(club):
    browser = club.client()
    browser.post("/invitation", data={"link": club.reader("leaving").token})
    assert "Sign out" not in [label for label, *_ in open_page(browser, "/shelves").buttons]
    open_page(browser, "/sign-out").click("Sign out")
    assert browser.get("/shelves").status_code == 401
