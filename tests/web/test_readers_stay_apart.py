"""What one reader does neither reveals, changes nor holds up another."""

import html
import re
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from booklook import readers
from booklook.club import uploads
from booklook.web import turns
from booklook.web.backend import Backend
from tests.importing.exports import goodreads, goodreads_row, storygraph
from tests.web.club import eventually, export, serving
from tests.web.test_who_gets_in import private_routes
from tests.web.test_who_sees_what import private_book, unzipped

EMMA = export(("Emma", "Jane Austen", 5))


def bring(reader, *rows, **parameters):
    reader.upload(goodreads(*rows).encode(), **parameters).raise_for_status()
    return {(row["title"], row["author"]) for row in reader.read("/api/shelf")}


def actions(page):
    return [html.unescape(action) for action in re.findall(r'(?:method="post" |form)action="([^"]*)"', page.text)]


def test_an_upload_neither_finds_a_hidden_book_by_its_id_nor_borrows_its_spelling(club):
    patient, prier = club.reader("patient"), club.reader("prier")
    own = bring(patient, goodreads_row("My Illness", "Ida Quill Privé", Book_Id=7, ISBN="0306406152"))
    guesses = {
        ("Война", "Лев Толстой"): {"Book_Id": 7},
        ("Anything", "Ida Privé"): {"ISBN": "0306406152"},
        ("Something", "Ida Priv?"): {},
    }
    assert bring(prier, *(goodreads_row(*guess, **ids) for guess, ids in guesses.items())) == set(guesses)
    assert prier.books("/api/search", text="illness") == []
    assert bring(patient, goodreads_row("Retitled", "Ida Quill Privé", Book_Id=7)) == own


def test_a_form_acts_on_the_reader_whose_page_it_was_on(club):
    operator, first = club.client(club.operator.token), club.reader("first")
    first.rate("emma", 5), club.reader("second").befriend("first")
    operator.post("/desk/open", data={"reader": "first"})
    with_undo = operator.post("/mark?reader=first", data={"book": "emma", "state": "hates", "back": "/shelves"})
    pages = ["/data", "/friends", with_undo.headers["location"]]
    forms = {action for page in pages for action in actions(operator.get(page))}
    assert "/undo?reader=first" in forms
    assert {form.partition("?")[2] for form in forms} == {"reader=first"}

    operator.post("/desk/open", data={"reader": "second"})
    for method, path in private_routes(club):
        if method == "POST" and not path.startswith(("/api", "/desk", "/sign-out")):
            assert "which reader" in operator.post(path).text, path
    marked = operator.post("/mark?reader=first", data={"book": "kim", "state": "wants"}, follow_redirects=True)
    assert "acting as <b>first</b>" in marked.text
    assert set(first.books("/api/shelf")) == {"emma", "kim"}


def test_uploads_wait_in_a_short_queue_with_one_thread(club, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_QUEUE", 2)
    eager, at_work = club.reader("eager"), []
    read = uploads.read_members
    monkeypatch.setattr(uploads, "read_members", lambda *arguments: at_work.append(1) or read(*arguments))
    with ThreadPoolExecutor(3) as pool, club.library.rebuild_lock():
        sent = [pool.submit(eager.upload, EMMA, path) for path in ("/api/import", "/import", "/api/import")]
        assert next(as_completed(sent)).result().headers["retry-after"] == "60"
        assert eager.delete("/api/reader").status_code == eager.post("/forget", data={"sure": "on"}).status_code == 503
        assert eager.books("/api/search", text="emma") == ["emma"]
        assert eventually(lambda: at_work) == [1]
    assert sorted(upload.result().status_code for upload in sent) == [200, 200, 503]


def test_a_pick_does_not_betray_a_friends_stars(club):
    host, guest = club.reader("host"), club.reader("guest")
    host.befriend("guest"), guest.befriend("host"), host.rate("emma", 5)

    def pick(*stars):
        for book, rating in zip(("emma", "eyre", "dune"), stars, strict=True):
            guest.rate(book, rating)
        return host.read("/api/picks", member="guest")

    assert pick(5, 5, 1) == pick(4, 4, 3) != pick(1, 1, 5)


def test_a_token_that_got_in_before_its_reader_was_deleted_creates_nobody(club):
    ghost = club.client(club.backend.invitations.issue("ghost"))
    tried = [
        ghost.upload(EMMA),
        ghost.upload(EMMA, "/import"),
        ghost.put("/api/ratings", json={"book": "emma", "rating": 5}),
        ghost.post("/mark", data={"book": "emma", "state": "loves"}),
    ]
    assert [answer.status_code for answer in tried] == [404] * 4
    assert not readers.exists(club.library.graph, "ghost")


def test_a_quarter_star_does_not_change_what_didnt_love_stores(club):
    club.reader("harsh").upload(storygraph(("Emma", "Jane Austen", "read", 0.25)).encode()).raise_for_status()
    mild = club.reader("mild")
    mild.post("/mark", data={"book": "dune", "state": "hates"})
    assert mild.read("/api/shelf")[0]["rating"] == 2


def test_a_private_book_goes_with_its_last_shelf_and_the_removal_does_not_wait(club):
    tidy = club.reader("tidy")
    book = private_book(tidy, "Quince Diary")
    club.library.fresh_snapshot()
    with club.library.rebuild_lock():
        form = {"book": book, "state": "none", "back": f"/why?book={book}"}
        response = tidy.post("/mark", data=form, headers={"Connection": "close"})
        assert response.headers["location"].startswith("/shelves?")
    eventually(lambda: not club.count("(:Book {title: 'Quince Diary'})"))
    assert club.count("(:Author {name: 'Nemo Nobody'})") == 0
    assert book not in club.library.snapshot().books["book"].tolist()

    readers.unrate(club.library, "tidy", private_book(tidy, "Quince Diary"))
    assert club.count("(:Book {title: 'Quince Diary'})") == 0


def test_uploads_cannot_add_books_without_end(club, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_IMPORTED", 2)
    hoarder = club.reader("hoarder")
    bring(hoarder, goodreads_row("Pruned Away"))
    bring(hoarder, goodreads_row("Attic"), goodreads_row("Cellar"), prune=True)
    assert club.count("(:Book {title: 'Pruned Away'})") == 0
    assert hoarder.upload(export(("Garage", "Ann Lee", 5))).status_code == 413


def test_each_named_book_counts_as_a_request(club):
    with serving(club.backend, reader_rate=1) as slow:
        ann = slow.reader("ann")
        ann.read("/api/guest-recommendations", love="emma", among=["kim"] * 29)
        assert int(ann.get("/api/friends").headers["retry-after"]) > 10


def test_only_the_operator_is_told_of_commands(club):
    ann = club.reader("ann")
    tried = [
        ann.put("/api/shelf", json={"book": "emma", "state": "wants"}),
        ann.post("/mark", data={"book": "emma", "state": "dismissed"}),
        ann.get("/api/similar?book=zzz"),
        ann.get("/api/picks?member=ann"),
        ann.get("/api/recommendations?from=to-read"),
        ann.upload(b"a,b\n1,2\n"),
    ]
    assert not [answer.text for answer in tried if answer.is_success or "`booklook" in answer.text]
    assert tried[0].json()["detail"].endswith("take it off the shelves first.")
    assert "`booklook search`" in club.operator.get("/api/similar?book=zzz").text


def test_the_backend_goes_on_watching_after_a_surprise(club, monkeypatch):
    checks, check = [], Backend._check

    def surprise_once(backend):
        checks.append(backend)
        if len(checks) == 1:
            raise RuntimeError("surprise")
        check(backend)

    monkeypatch.setattr("booklook.watcher.WATCH_SECONDS", 0.05)
    monkeypatch.setattr(Backend, "_check", surprise_once)
    assert eventually(lambda: checks[1:2]) == [club.backend]


@pytest.mark.parametrize("name", ["../a/b.c", "Zoë 李 +%41&#;\"'"])
def test_an_awkward_id_goes_from_invitation_to_download(club, name):
    operator = club.client(club.operator.token)
    reader = club.client(operator.post("/api/invitations", params={"reader": name}).json()["token"])
    operator.post("/desk/open", data={"reader": name})
    for client, book in ((reader, "emma"), (operator, "kim")):
        form = actions(client.get("/search", params={"text": book}))[0]
        assert client.post(form, data={"book": book, "state": "wants", "back": "/shelves"}).status_code == 303
    assert set(reader.books("/api/shelf")) == {"emma", "kim"}
    assert unzipped(reader)["ratings.csv"].count(name.replace('"', '""')) == 2


def test_an_id_that_a_form_would_change_is_not_invited(club, booklook):
    assert "Forms cannot carry" in booklook.error("invite", "a\nb")
