"""What one reader can learn of another."""

import io
import re
import threading
import zipfile
from itertools import product

import pandas as pd
import pytest

from booklook.club import friendships
from booklook.explanation import squares_between
from booklook.graph.read import read_catalogue
from booklook.loading import load
from tests.catalogues import catalogue
from tests.importing.exports import goodreads, goodreads_row
from tests.web.club import PATIENCE_SECONDS, SPACE, eventually, export

NOBODY = {"friends": [], "listens_to": [], "sent": [], "received": []}


def unzipped(client):
    with zipfile.ZipFile(io.BytesIO(client.get("/api/export").content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def private_book(reader, title):
    reader.upload(export((title, "Nemo Nobody", 5, "For my eyes only."), ("Emma", "Jane Austen", 5))).raise_for_status()
    [book] = reader.books("/api/search", text=title)
    return book


def test_a_request_affects_nothing_until_it_is_accepted(club):
    asker, asked = club.reader("asker"), club.reader("asked")
    asker.rate("emma", 5), asked.rate("emma", 5), asked.rate("eyre", 5)

    def everything():
        lists = [(each.read("/api/recommendations"), unzipped(each)["friends.csv"]) for each in (asker, asked)]
        whole = read_catalogue(club.library.graph, None)
        return lists, squares_between(club.library, "asker", "eyre"), len(whole.friends), club.count("()-->()")

    before = everything()
    assert asker.befriend("asked") == asker.befriend("asked") == NOBODY | {"sent": ["asked"]}
    assert asked.read("/api/friends") == NOBODY | {"received": ["asker"]}
    assert everything() == before
    assert asker.get("/api/picks", params={"member": "asked"}).status_code == 403
    assert asked.get("/api/picks", params={"member": "asker"}).status_code == 403


def test_accepting_makes_it_mutual(club):
    one, two = club.reader("one"), club.reader("two")
    two.rate("eyre", 5)
    one.befriend("two")
    assert two.befriend("one") == NOBODY | {"friends": ["one"]}
    assert one.read("/api/friends") == NOBODY | {"friends": ["two"]}
    assert club.count("(:FriendRequest {reader: 'one'})") == 0
    assert "Your friend two loved it" in one.read("/api/explanation", book="eyre")["reason"]
    assert one.read("/api/picks", member="two")[0]["members"] == 2

    two.delete("/api/friends", params={"friend": "one"})
    assert one.read("/api/friends") == two.read("/api/friends") == NOBODY


def test_asking_someone_who_listens_to_you_still_needs_their_answer(club):
    cy = club.reader("cy")
    assert cy.befriend("ann") == NOBODY | {"sent": ["ann"]}
    cy.delete("/api/friends", params={"friend": "ann"})
    assert club.operator.read("/api/friends", reader="ann") == NOBODY | {"friends": ["bob"], "listens_to": ["cy"]}


def test_requests_do_not_say_who_is_in_the_library_and_are_limited(club, monkeypatch):
    monkeypatch.setattr(friendships, "MOST_UNANSWERED", 2)
    nosy = club.reader("nosy")
    nosy.befriend("space1")
    assert nosy.befriend("unborn")["sent"] == ["space1", "unborn"]
    assert "2 unanswered" in nosy.put("/api/friends", params={"friend": "space2"}).json()["detail"]
    real, unreal = (nosy.get("/api/picks", params={"member": member}) for member in ("space1", "unborn"))
    assert (real.status_code, real.text) == (403, unreal.text)


def test_only_a_mutual_friend_is_named(club):
    """bob, cy and nine strangers loved Middlemarch."""
    ann = club.reader("ann")
    case = ann.read("/api/explanation", book="mill")
    assert (case["friends_who_loved"], case["loves"]) == (["bob"], 11)
    for path in ("/api/explanation", "/api/recommendations", "/api/similar", "/", "/why"):
        text = ann.get(path, params={"book": "mill"}).raise_for_status().text
        assert not re.search(r"\bcy\b(?!=)|parlour|space\d", text), path
    assert ann.get("/api/picks", params={"member": "cy"}).status_code == 403


def test_pick_is_the_same_whoever_asks(club, booklook):
    """Between them, the four have loved, read, begun and dismissed one each of five books."""
    members = {name: club.reader(name) for name in ("kay", "lee", "max", "ned")}
    for (name, client), friend in product(members.items(), members):
        if name != friend:
            client.befriend(friend)
    members["lee"].befriend("outsider"), club.reader("outsider").befriend("lee")
    shelved = [("kay", "emma", 5), ("lee", "mill", 4), ("max", "cran", "read"), ("ned", "eyre", "reading")]
    load(club.library, catalogue([*shelved, ("ned", "kim", "dismissed"), ("outsider", "sol", 5)]), "4", same_ids=True)
    club.backend.service.refresh()

    expected = booklook.json("pick", *members)
    for client in [*members.values(), club.operator]:
        assert client.read("/api/picks", member=list(members)) == expected

    def read_page(**options):
        page = members["kay"].get("/pick", params={"member": list(members), **options}).text
        cards = page.split('<li class="book"')[1:]
        return {re.search(r"book=(\w+)", card)[1]: "1 of you has read or begun it." in card for card in cards}

    unread = dict.fromkeys(["fair", *SPACE], False)
    assert read_page() == unread
    assert read_page(include_read="on").items() >= {"emma": True, "mill": True, "cran": True, "fair": False}.items()


@pytest.fixture(scope="module")
def hidden(served):
    owner = served.reader("owner")
    owner.befriend("neighbour"), served.reader("neighbour").befriend("owner")
    return private_book(owner, "Zebra Diary")


def test_a_hidden_book_answers_just_as_a_missing_one_does(club, hidden):
    neighbour = club.reader("neighbour")

    def answers(name):
        asked = {"book": name, "text": name, "love": name, "among": name, "member": "owner", "marked": name}
        reads = ["search", "similar", "explanation", "recommendations", "guest-recommendations", "picks"]
        tried = [neighbour.get(path, params=asked) for path in [*(f"/api/{read}" for read in reads), "/why", "/search"]]
        tried += [
            neighbour.put("/api/ratings", json={"book": name, "rating": 5}),
            neighbour.put("/api/shelf", json={"book": name, "state": "wants"}),
            neighbour.delete("/api/shelf", params={"book": name}),
            neighbour.post("/mark", data={"book": name, "state": "loves"}),
        ]
        return [(answer.status_code, answer.text.replace(name, "NAME")) for answer in tried]

    assert answers(hidden) == answers("import:000000000000")
    assert answers("Zebra Diary") == answers("Zebra Dairy")


def test_a_hidden_book_is_in_nobody_elses_list(club, hidden):
    neighbour = club.reader("neighbour")
    neighbour.rate("emma", 5)
    asked = {"book": "emma", "love": "emma", "member": "owner", "top": 100}
    for path in ("recommendations", "guest-recommendations", "picks", "similar", "starters"):
        assert hidden not in neighbour.books(f"/api/{path}", **asked), path
    assert club.operator.books("/api/search", text="zebra") == [hidden]
    assert club.operator.books("/api/search", text="zebra", reader="neighbour") == []


def test_imported_book_shows_after_five_strangers_or_two_friends(club):
    ann, befriended = club.reader("ann"), club.reader("befriended")
    for index in range(5):
        assert ann.books("/api/search", text="yak") == []
        assert len(befriended.books("/api/search", text="yak")) == (index >= 2)
        owner = club.reader(f"owner{index}")
        owner.befriend("befriended"), befriended.befriend(f"owner{index}")
        book = private_book(owner, "Yak Almanac")
    assert ann.books("/api/search", text="yak") == [book]


def test_upload_does_not_reach_a_hidden_book_by_its_id(club):
    def upload(reader, title):
        client = club.reader(reader)
        client.upload(goodreads(goodreads_row(title, "Nemo Nobody", 5, Book_Id=424242)).encode()).raise_for_status()
        return [row["title"] for row in client.read("/api/shelf")]

    for index in range(4):
        upload(f"patient{index}", "Surviving My Illness")
    assert upload("prober", "Placeholder") == ["Placeholder"]


def test_deleting_a_reader_takes_their_book_requests_and_links_before_the_cache_is_rebuilt(club, monkeypatch):
    leaver, stayer = club.reader("leaver"), club.reader("stayer")
    private_book(leaver, "Xylophone Years")
    leaver.befriend("stayer"), club.reader("admirer").befriend("leaver")
    club.library.graph.driver.execute_query("MATCH (reader:Reader {id: 'leaver'}) CREATE (reader)-[:KEEPS]->(:Visit)")
    answered, fresh_snapshot = threading.Event(), club.library.fresh_snapshot
    monkeypatch.setattr(club.library, "fresh_snapshot", lambda: answered.wait(PATIENCE_SECONDS) and fresh_snapshot())

    assert leaver.delete("/api/reader").status_code == 204
    assert leaver.get("/api/shelf").status_code == 401
    assert club.count("(:Visit)") == 0
    assert club.operator.books("/api/search", text="xylophone") == []
    assert stayer.read("/api/friends") == club.operator.read("/api/friends", reader="admirer") == NOBODY
    assert not club.library.snapshot_file.exists()
    answered.set()
    eventually(club.library.snapshot_file.exists)
    stored = b"".join(file.read_bytes() for file in club.library.home.rglob("*") if file.is_file())
    assert b"stayer" in stored
    assert b"leaver" not in stored


def test_forgetting_on_the_command_line_ends_a_link(club, booklook):
    gone = club.reader("gone")
    booklook("forget", "gone")
    assert gone.put("/api/ratings", json={"book": "emma", "rating": 5}).status_code == 401


def test_a_download_holds_one_readers_data(club, hidden):
    files = unzipped(club.reader("neighbour"))
    assert set(pd.read_csv(io.StringIO(files["ratings.csv"]))["reader"]) <= {"neighbour"}
    assert files["friends.csv"].split() == ["reader,friend", "neighbour,owner"]
    assert not [name for name, text in files.items() if "Zebra" in text or "my eyes" in text]
    assert "For my eyes only." in unzipped(club.reader("owner"))["ratings.csv"]
