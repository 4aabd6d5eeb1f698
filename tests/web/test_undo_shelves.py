"""Undo restores a shelf record exactly, and never overwrites a later one."""

import time
from types import SimpleNamespace

import pytest

from booklook import readers
from tests.importing.exports import goodreads, goodreads_row
from tests.web.club import eventually
from tests.web.forms import open_page

REVIEWED = {"type": "LOVES", "rating": 4.0, "review": "Sly.", "via": "goodreads"}
ABANDONED = {"type": "HATES", "rating": 1.0, "abandoned": True, "via": "storygraph"}
WANTED = {"type": "WANTS", "review": "A gift.", "via": "goodreads"}


def create_reader(club, name, record):
    """A reader whose only book is Emma, with `record`."""
    client = club.reader(name)
    row = record | {"reader": name, "book": "emma", "at": "2020-01-31T01:02:03.000004Z"}
    club.library.graph.write("store/put_shelves", rows=[row], spare_since=None)
    return client


def read_records(club, name):
    query = "MATCH (:Reader {id: $name})-[shelved]->(book:Book) RETURN shelved {.*, type: type(shelved), book: book.id}"
    return club.library.graph.driver.execute_query(query, name=name, result_transformer_=lambda result: result.value())


def import_private_book(club, name, title):
    client = club.reader(name)
    row = goodreads_row(f"{title} ({title} Saga, #2)", f"{title} Author", 4, My_Review="Secret.", Book_Id=len(title))
    client.upload(goodreads(row).encode()).raise_for_status()
    return client


@pytest.mark.parametrize(
    ("record", "label"),
    [(REVIEWED, "Didn't love"), (REVIEWED, "Remove"), (ABANDONED, "Love"), (WANTED, "Dismiss"), (None, "Want")],
)
def test_undo_restores_the_previous_record(club, record, label):
    name = f"undoes {label}"
    client = create_reader(club, name, record) if record else club.reader(name)
    expected = read_records(club, name)
    page = open_page(client, "/search?text=emma").click(label)
    assert read_records(club, name) != expected
    assert "Undone." in page.click("Undo").text
    assert read_records(club, name) == expected


@pytest.mark.parametrize(
    ("record", "labels"),
    [
        (REVIEWED, ["Didn't love", "Love"]),
        (REVIEWED, ["Didn't love", "Remove", "Want", "Love"]),
        (ABANDONED, ["Didn't love"]),
        (ABANDONED, ["Love", "Didn't love"]),
        (WANTED, ["Dismiss", "Want"]),
    ],
)
def test_returning_to_a_mark_restores_its_record(club, record, labels):
    name = " ".join(labels)
    page = open_page(create_reader(club, name, record), "/search?text=emma")
    expected = read_records(club, name)
    for label in labels:
        page = page.click(label)
    assert read_records(club, name) == expected


def test_dismiss_and_want_keep_the_review(club):
    client = create_reader(club, "gifted", WANTED)
    for state in ("dismissed", "wants"):
        client.put("/api/shelf", json={"book": "emma", "state": state})
        assert [(row["state"], row["review"]) for row in client.read("/api/shelf")] == [(state, "A gift.")]


def test_a_stale_undo_changes_nothing(club):
    client = create_reader(club, "two tabs", REVIEWED)
    page = open_page(client, "/shelves").click("Didn't love")
    client.rate("emma", 3)
    assert "has changed since" in page.click("Undo").text
    assert client.read("/api/shelf")[0]["rating"] == 3
    open_page(client, "/shelves").click("Love")
    assert client.read("/api/shelf")[0]["rating"] == 5

    page = open_page(client, "/shelves").click("Remove")
    page.click("Undo").click("Remove")
    assert "already undone" in page.click("Undo").text
    assert client.read("/api/shelf") == []


def test_a_stale_want_says_why_not(club):
    client = club.reader("fast reader")
    page = open_page(client, "/search?text=emma")
    client.rate("emma", 4)
    assert "You have read or begun that book" in page.click("Want").text
    assert client.read("/api/shelf")[0]["rating"] == 4


def test_undo_after_a_double_click_recreates_a_deleted_private_book(club):
    def read_book():
        query = """MATCH (book:Book) WHERE book.title STARTS WITH 'Quokka'
                   MATCH (book)-[link]-(other) WHERE NOT other:Reader
                   RETURN properties(book), type(link), properties(link), properties(other) ORDER BY type(link)"""
        return [record.values() for record in club.library.graph.driver.execute_query(query).records]

    client = import_private_book(club, "diarist", "Quokka")
    expected = read_book(), read_records(club, "diarist")
    assert [row[1] for row in expected[0]] == ["EDITION_OF", "IN_SERIES", "WROTE"]
    shelves = open_page(client, "/shelves")
    shelves.click("Remove")
    eventually(lambda: not club.count("(:Author {name: 'Quokka Author'})"))
    page = shelves.click("Remove")
    assert "already off your shelves" in page.text
    assert not [word for word in ("Quokka", "Secret") if word in page.url + str(page.buttons)]
    page.click("Undo")
    assert (read_book(), read_records(club, "diarist")) == expected
    assert club.reader("ann").books("/api/search", text="quokka") == []


def test_undo_is_unaffected_by_a_strangers_import(club):
    client = import_private_book(club, "early", "Numbats")
    expected = read_records(club, "early")
    page = open_page(client, "/shelves").click("Remove")
    import_private_book(club, "late", "Numbats")
    page.click("Undo")
    assert read_records(club, "early") == expected


def test_only_its_owner_can_see_or_use_an_undo(club):
    page = open_page(create_reader(club, "owner", REVIEWED), "/shelves").click("Remove")
    [fields] = [fields for label, _, _, fields in page.buttons if label == "Undo"]
    for client, reader in ((club.reader("other"), "other"), (club.client(club.operator.token), "owner")):
        assert "Emma" not in open_page(client, f"/shelves?reader={reader}&notice={fields['notice']}").text
        response = client.post("/undo", params={"reader": reader}, data=fields, follow_redirects=True)
        assert "can no longer be undone" in response.text
        assert read_records(club, reader) == []


def test_undo_restores_nothing_of_a_forgotten_reader(club):
    create_reader(club, "forgotten", REVIEWED)
    page = open_page(club.client(club.operator.token), "/search?text=emma&reader=forgotten").click("Remove")
    readers.delete(club.library, "forgotten")
    assert "not undone" in page.click("Undo").text
    assert not readers.exists(club.library.graph, "forgotten")

    namesake = club.reader("forgotten")
    assert "not undone" in page.click("Undo").text
    page.click("Love")
    assert [(row["rating"], row["review"]) for row in namesake.read("/api/shelf")] == [(5, None)]


@pytest.mark.parametrize(
    ("name", "value"), [("time", SimpleNamespace(monotonic=lambda: time.monotonic() + 3600)), ("MAX_NOTICES", 1)]
)
def test_an_undo_expires(club, monkeypatch, name, value):
    client = create_reader(club, name, REVIEWED)
    page = open_page(client, "/shelves").click("Remove")
    monkeypatch.setattr(f"booklook.web.notices.{name}", value)
    client.post("/mark", data={"book": "kim", "state": "wants"})
    assert "can no longer be undone" in page.click("Undo").text
    assert client.books("/api/shelf") == ["kim"]
