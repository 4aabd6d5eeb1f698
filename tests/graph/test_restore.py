"""Friend requests in exports, and what a restore reports and leaves out."""

import io
import shutil
import zipfile

import pandas as pd
import pytest

from booklook import readers
from booklook.club import friendships
from booklook.club.friendships import Circle, circle_of
from booklook.club.own_data import export_zip
from booklook.graph.runner import Graph
from booklook.loading import load
from booklook.progress import collected_notes
from booklook.reading.books.standing import read_logs
from booklook.reading.feeds import subscriptions, visits
from booklook.reading.feeds.ranking import rank
from booklook.reading.kept import delete_kept
from tests.catalogues import catalogue
from tests.cli.conftest import booklook  # noqa: F401 (a fixture)
from tests.graph.contents import ask, contents
from tests.reading.publisher import entry, rss
from tests.reading.test_feeds import BOOK_LOG

FORMULA = '=HYPERLINK("x")'  # nobody has this id
REQUESTS = [("ann", FORMULA), ("ann", "bob"), ("cy", "ann"), ("cy", "bob")]


def add_request(library, sender, recipient):
    library.graph.write("club/ask", reader=sender, friend=recipient)


def get_requests(library):
    return sorted(ask(library, "MATCH (request:FriendRequest) RETURN request.reader, request.friend"))


def count_friendships(library):
    return ask(library, "RETURN COUNT { ()-[:FRIEND_OF]->() }")[0][0]


def erase_graph(library):
    ask(library, "MATCH (node) DETACH DELETE node")


@pytest.fixture
def backup(library, booklook, tmp_path):  # noqa: F811
    """The directory of an export with REQUESTS, one feed, and ann's feedback on its item."""
    load(library, catalogue([(reader, "emma", 5) for reader in ("ann", "bob", "cy")]), "three readers")
    for request in REQUESTS:
        add_request(library, *request)
    (tmp_path / "feed.xml").write_bytes(rss(entry("Comets", "telescope orbit", day=1)))
    subscriptions.add(library.graph, str(tmp_path / "feed.xml"))
    ask(library, "MATCH (feed:Feed) SET feed.address = 'https://gazette.example/feed?key=secret'")
    visits.give_feedback(library.graph, "ann", rank(library.graph, "ann", 1).headlines[0].id, True)
    booklook("export", tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restore_gives_the_same_graph_but_for_the_times_of_fetches(library, backup, booklook):  # noqa: F811
    ask(library, "MATCH (feed:Feed) REMOVE feed.checked")
    expected = contents(library)
    erase_graph(library)
    report = booklook.json("load", backup)
    assert contents(library) == expected
    assert (report["loaded"]["friend requests"], report["unused"]) == (4, [])
    assert not booklook.json("load", backup)["changed"]
    assert contents(library) == expected
    assert f"'{FORMULA}" in pd.read_csv(backup / "requests.csv")["recipient"].tolist()

    booklook("load", backup, "--prefix", "x-")
    assert get_requests(library) == REQUESTS + [(f"x-{sender}", f"x-{recipient}") for sender, recipient in REQUESTS]
    assert count_friendships(library) == 0


def test_a_restore_revives_no_answered_request(library, backup, booklook):  # noqa: F811
    for reader, friend in (("bob", "ann"), ("ann", "cy")):
        library.graph.write("club/accept", reader=reader, friend=friend)
    for reader, friend in (("ann", "cy"), ("bob", "cy")):  # ends an accepted friendship; declines a request
        friendships.part(library.graph, reader, friend)
    with collected_notes() as notes:
        assert not booklook.json("load", backup)["changed"]
    assert (get_requests(library), count_friendships(library)) == ([("ann", FORMULA)], 2)
    assert "Left out 3 friend requests" in notes[0]


def test_a_readers_download_has_only_the_requests_on_their_page(library, backup, booklook, tmp_path):  # noqa: F811
    add_request(library, "dee", "ann")  # there is no such reader, and the next line makes one
    readers.befriend(library, "dee", "ann")
    readers.befriend(library, "ann", "dee")
    circle, directory = circle_of(library.graph, "ann"), tmp_path / "ann"
    assert circle == Circle(friends=["dee"], listens_to=[], sent=[FORMULA, "bob"], received=["cy"])
    zipfile.ZipFile(io.BytesIO(export_zip(library, "ann"))).extractall(directory)
    expected = [["ann", f"'{FORMULA}"], ["ann", "bob"], ["cy", "ann"]]
    assert pd.read_csv(directory / "requests.csv").to_numpy().tolist() == expected
    assert pd.read_csv(directory / "readers.csv")["reader"].tolist() == ["ann", "dee"]

    erase_graph(library)
    booklook("load", directory)
    assert get_requests(library) == REQUESTS[:2]  # cy, the sender of the third, is not in this library


def test_requests_never_load_as_friendships(library, backup, booklook, tmp_path):  # noqa: F811
    (tmp_path / "alone").mkdir()
    shutil.copy(backup / "requests.csv", tmp_path / "alone" / "friends.csv")
    booklook.error("load", tmp_path / "alone")
    (backup / "requests.csv").write_text("reader,friend\nann,bob\n")
    assert "requests.csv has no sender column" in booklook.error("load", backup, "--prefix", "x-")
    assert count_friendships(library) == 0


@pytest.mark.parametrize(
    ("is_first_load", "query_name"),
    [(True, "store/put_shelves"), (True, "reading/restore_kept"), (False, "reading/restore_kept")],
)
def test_an_interrupted_restore_is_partial_until_repeated(library, backup, booklook, is_first_load, query_name):  # noqa: F811
    erase_graph(library)
    if not is_first_load:
        load(library, catalogue([("dee", "emma", 1)]), "another reader")
    write = Graph.write

    def interrupt_write(graph, name, /, **parameters):
        if name == query_name:
            raise InterruptedError
        return write(graph, name, **parameters)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Graph, "write", interrupt_write)
        booklook.error("load", backup)
    assert "has not finished" in booklook.error("export", backup.with_name("partial"))
    booklook("load", backup)
    assert (get_requests(library), len(visits.read_log(library.graph))) == (REQUESTS, 1)


def test_a_restore_reports_what_it_brings_back_and_which_hosts_will_be_fetched(library, backup, booklook):  # noqa: F811
    readers.forget(library, "cy")
    readers.unrate(library, "bob", "emma")
    delete_kept(library.graph, "ann")
    ask(library, "MATCH (node:Feed|Item) DETACH DELETE node")
    with collected_notes() as notes:
        booklook("load", backup)
    output = "\n".join(notes)
    for expected in ("1 reader, such as 'cy'", "1 shelf record of", "2 reading records of 'ann'", "gazette.example"):
        assert expected in output
    assert "secret" not in output
    assert get_requests(library) == REQUESTS


def test_a_book_log_follows_its_book_to_the_stored_work(library, booklook, tmp_path):  # noqa: F811
    add_editions = "MATCH (book:Book) UNWIND ['emma', 'penguin'] AS id CREATE (:Edition {id: id})-[:EDITION_OF]->(book)"
    load(library, catalogue([("bob", "emma", 5)]), "one id")
    ask(library, add_editions)
    library.graph.write("reading/put_book_logs", reader="ann", source="generic", logs=[BOOK_LOG])
    booklook("export", tmp_path / "backup")
    erase_graph(library)
    load(library, catalogue([("bob", "penguin", 5)]), "another id")
    booklook("load", tmp_path / "backup")
    assert read_logs(library.graph, ["ann"]) == {"ann": {"penguin": "held"}}
    assert not booklook.json("load", tmp_path / "backup")["changed"]
