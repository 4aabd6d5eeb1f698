"""Each button of the Friends page does what its label says, or says why not."""

from uuid import uuid4

import pytest

from booklook import readers
from booklook.club import friendships
from tests.web.forms import open_page

SHARING = "They never see your stars, your reviews, or a book that only you have imported."


class Pair:
    """Two new readers. The methods set up their relation without the pages."""

    def __init__(self, club, suffix):
        self.club, self.name, self.friend_name = club, f"me {suffix}", f"you {suffix}"
        self.client, self.friend = club.reader(self.name), club.reader(self.friend_name)

    def send(self):
        self.client.befriend(self.friend_name)

    def receive(self):
        self.friend.befriend(self.name)

    def listen(self):
        readers.befriend(self.club.library, self.name, self.friend_name)

    def end(self):
        self.client.delete("/api/friends", params={"friend": self.friend_name})

    def cancel(self):
        self.friend.delete("/api/friends", params={"friend": self.name})

    def run_steps(self, steps):
        for step in steps.split():
            getattr(self, step)()

    def read_state(self):
        """The non-empty lists of each side."""
        circles = (client.read("/api/friends") for client in (self.client, self.friend))
        return tuple(" ".join(key for key, names in circle.items() if names) for circle in circles)

    def open_page(self):
        return open_page(self.client, "/friends")


@pytest.fixture
def pair(club):
    return Pair(club, uuid4().hex)


@pytest.mark.parametrize(
    ("steps", "label", "expected"),
    [
        ("", "Ask", ("sent", "received")),
        ("listen receive", "Accept", ("friends", "friends")),
        ("listen receive", "Decline", ("listens_to", "")),
        ("listen send", "Withdraw", ("listens_to", "")),
        ("listen send", "Stop", ("sent", "received")),
    ],
)
def test_a_button_changes_only_what_it_names_and_is_undone(pair, steps, label, expected):
    pair.run_steps(steps)
    before = pair.read_state()
    page = pair.open_page().click(label, friend=pair.friend_name)
    assert pair.read_state() == expected
    page.click("Undo")
    assert pair.read_state() == before


@pytest.mark.parametrize(
    ("steps", "later_steps", "label", "reason"),
    [
        ("send", "receive", "Withdraw", "are already friends"),
        ("send", "cancel receive", "Withdraw", "is no longer waiting"),
        ("receive", "cancel", "Accept", "no longer a request"),
        ("receive", "send", "Decline", "are already friends"),
        ("receive", "cancel send", "Decline", "no longer a request"),
        ("listen", "send receive", "Stop", "are already friends"),
        ("listen", "end send", "Stop", "no longer listen"),
        ("", "receive", "Ask", "has already asked you"),
        ("", "send", "Ask", "You have already asked"),
    ],
)
def test_a_stale_button_changes_nothing_and_says_why(pair, steps, later_steps, label, reason):
    pair.run_steps(steps)
    page = pair.open_page()
    pair.run_steps(later_steps)
    expected = pair.read_state()
    page = page.click(label, friend=pair.friend_name)
    assert (pair.read_state(), reason in page.text) == (expected, True)


def test_unfriend_asks_first_and_spares_a_later_request(pair):
    pair.run_steps("send receive")
    confirmation = pair.open_page().click("Unfriend")
    assert pair.read_state() == ("friends", "friends")
    confirmation.click("Unfriend")
    assert pair.read_state() == ("", "")
    pair.receive()
    assert "no longer friends, so nothing changed" in confirmation.click("Unfriend").text
    assert pair.read_state() == ("received", "sent")


def test_undoing_a_request_does_not_end_the_friendship_that_followed(pair):
    page = pair.open_page().click("Ask", friend=pair.friend_name)
    pair.receive()
    assert "has changed since" in page.click("Undo").text
    assert pair.read_state() == ("friends", "friends")


@pytest.mark.parametrize("event", ["page", "api", "forget"])
def test_undoing_decline_does_not_restore_a_request_that_its_sender_gave_up(club, pair, event):
    pair.receive()
    senders_page, page = open_page(pair.friend, "/friends"), pair.open_page().click("Decline")
    if event == "page":
        senders_page.click("Withdraw")
    elif event == "api":
        pair.cancel()
    else:
        readers.delete(club.library, pair.friend_name)
        club.reader(pair.friend_name)
    assert "refusal" in page.click("Undo").text
    assert pair.client.read("/api/friends")["received"] == []


def test_undo_respects_the_request_limit(pair, monkeypatch):
    monkeypatch.setattr(friendships, "MOST_UNANSWERED", 1)
    pair.send()
    page = pair.open_page().click("Withdraw")
    pair.client.befriend("another")
    assert "1 unanswered requests" in page.click("Undo").text
    assert pair.client.read("/api/friends")["sent"] == ["another"]


def test_ask_accept_and_shelves_say_what_a_friendship_shares(pair):
    assert pair.open_page().text.count(SHARING) == 1
    pair.receive()
    assert pair.open_page().text.count(SHARING) == 2
    assert SHARING in open_page(pair.client, "/shelves").text
