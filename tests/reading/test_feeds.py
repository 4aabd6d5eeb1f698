"""Subscriptions, visits and their place in exports, in a real library."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np
import pytest

from booklook.errors import ForbiddenError, NotFoundError
from booklook.loading import load
from booklook.progress import collected_notes
from booklook.reading import backup
from booklook.reading.books.standing import Standing
from booklook.reading.books.verdicts import BookLog
from booklook.reading.events import Event
from booklook.reading.feeds import refreshing, subscriptions, visits
from booklook.reading.feeds.ranking import rank
from booklook.reading.feeds.visits import Sitting
from booklook.reading.kept import delete_kept, read_kept
from booklook.reading.learner import Learner
from tests.catalogues import catalogue
from tests.cli.conftest import booklook  # noqa: F401 (a fixture)
from tests.reading.publisher import answer, entry, opml, publishing, rss

FEEDS = "reading", "feeds"
CLOSELY, BARELY = Sitting(seconds=60, selections=[5]), Sitting(seconds=0.2)
NEWS = rss(
    entry("Comets", "telescope orbit comet", day=4),
    entry("Scones", "flour butter oven", day=3),
    entry("Bread", "flour yeast oven", day=2),
    entry("Moons", "telescope orbit moon", day=1),
)
BOOK_LOG = asdict(BookLog("emma", Standing.HELD, 2, 9.5, 1.0, 0.9, 5)) | {"title": "Emma", "verdict": "held"}


@pytest.fixture
def graph(library):
    load(library, catalogue([("ann", "emma", 5), ("bob", "emma", 1)]), "two readers")
    return library.graph


@pytest.fixture
def site():
    with publishing() as site:
        yield site


@pytest.fixture
def ids(graph, tmp_path):
    """Of the items of NEWS, by title. Recording is on for ann."""
    (tmp_path / "news.xml").write_bytes(NEWS)
    subscriptions.add(graph, str(tmp_path / "news.xml"))
    visits.set_recording(graph, "ann", True)
    return {headline.title: headline.id for headline in rank(graph, "ann", 9).headlines}


def titles(graph, reader="ann"):
    return [headline.title for headline in rank(graph, reader, 99).headlines]


def learner(graph, reader="ann"):
    [state] = [row for row in read_kept(graph, reader) if row["kind"] == "ReadingState"]
    return Learner.loads(state.get("learner"))


def run(graph, query, **parameters):
    return graph.driver.execute_query(query, parameters).records


def test_a_refresh_asks_only_for_changes_and_repeats_no_item(graph, site, booklook):  # noqa: F811
    date = "Mon, 01 Jan 2024 00:00:00 GMT"
    site.pages["feed"] = answer(body=rss(entry("One", day=1)), ETag='"v1"', Last_Modified=date)
    booklook(*FEEDS, "add", site.url + "feed")
    site.pages["feed"] = answer(304)
    for _ in range(2):
        assert [(row["items"], row["fault"]) for row in booklook.json(*FEEDS, "refresh")] == [(1, None)]
        assert (site.requests[-1]["If-None-Match"], site.requests[-1]["If-Modified-Since"]) == ('"v1"', date)

    site.pages["feed"] = rss(entry("One, mended", guid="One", day=3), entry("Two", day=2))
    booklook(*FEEDS, "refresh")
    assert booklook.json(*FEEDS, "add", site.url + "feed#top") == []
    assert titles(graph) == ["Two", "One, mended"]

    booklook(*FEEDS, "remove", site.url + "feed")
    assert (booklook.json(*FEEDS, "list"), run(graph, "MATCH (item:Item) RETURN item")) == ([], [])
    assert "no feed" in booklook.error(*FEEDS, "remove", site.url + "feed")


def test_a_broken_feed_stops_no_other_and_a_list_cannot_name_a_file(graph, site, booklook, tmp_path):  # noqa: F811
    (private := tmp_path / "private.xml").write_bytes(rss(entry("Private")))
    site.pages |= {"a": b"<html>", "c": rss(entry("Fine"))}
    (tmp_path / "list.opml").write_bytes(opml(*(site.url + name for name in "abc"), str(private), private.as_uri()))
    rows = booklook.json(*FEEDS, "add", tmp_path / "list.opml")
    assert [(row["address"][-1], row["items"]) for row in rows] == [("a", 0), ("b", 0), ("c", 1)]
    assert all(fault in booklook(*FEEDS, "list") for fault in ("not a readable RSS", "404 Not Found"))

    site.pages |= {"a": rss(entry("Mended", day=1)), "c": answer(500)}
    faults = {row["address"][-1]: bool(row["fault"]) for row in booklook.json(*FEEDS, "refresh")}
    assert (faults, titles(graph)) == ({"a": False, "b": True, "c": True}, ["Fine", "Mended"])


@pytest.mark.parametrize("step", ["confined", "store"])
def test_even_an_unforeseen_failure_is_one_feeds_fault(graph, ids, monkeypatch, step):
    monkeypatch.setattr(refreshing, step, lambda *_: 1 / 0)
    list(refreshing.refresh(graph, subscriptions.all_feeds(graph)))
    [feed] = subscriptions.all_feeds(graph)
    assert (feed.items, "ZeroDivisionError" in feed.fault) == (4, True)


def test_a_mistaken_source_adds_nothing(graph, site, booklook, monkeypatch):  # noqa: F811
    monkeypatch.setattr(subscriptions, "MOST_FEEDS", 1)
    site.pages["list"] = opml(site.url + "a", site.url + "b")
    mistakes = {site.url: "404", "gazette": "no file", "file:///feed": "not a web", site.url + "list": "can have 1"}
    for source, cause in mistakes.items():
        assert cause in booklook.error(*FEEDS, "add", source)
    assert booklook.json(*FEEDS, "list") == []


def test_old_items_go_and_what_they_taught_can_still_be_deleted(graph, ids, tmp_path, monkeypatch):
    visits.record(graph, "ann", ids["Moons"], CLOSELY)
    monkeypatch.setattr(refreshing, "ITEMS_KEPT", 2)
    (tmp_path / "news.xml").write_bytes(rss(entry("Stars", day=5)))
    list(refreshing.refresh(graph, subscriptions.all_feeds(graph)))
    assert titles(graph, "bob") == ["Stars", "Comets"]
    visits.delete_visit(graph, "ann", ids["Moons"])
    assert learner(graph).dumps() == Learner().dumps()


def test_a_library_without_the_constraints_gains_them(graph, site):
    for name in ("feed_address", "item_id"):
        run(graph, f"DROP CONSTRAINT {name}")
    assert titles(graph) == []
    site.pages["feed"] = NEWS
    subscriptions.add(graph, site.url + "feed")
    assert {"feed_address", "item_id"} < {row["name"] for row in run(graph, "SHOW CONSTRAINTS")}


def test_visits_move_one_readers_ranking(graph, ids):
    visits.record(graph, "ann", ids["Comets"], CLOSELY)
    visits.record(graph, "ann", ids["Scones"], BARELY)
    assert (titles(graph), titles(graph, "bob")) == (["Moons", "Bread"], ["Comets", "Scones", "Bread", "Moons"])
    assert [(visit.reader, visit.title, visit.seconds) for visit in visits.read_log(graph)] == [
        ("ann", "Comets", 60),
        ("ann", "Scones", 0.2),
    ]


def test_an_item_is_learnt_once_and_feedback_overrides_how_it_was_read(graph, ids):
    for sitting in (BARELY, CLOSELY, CLOSELY, BARELY):
        visits.record(graph, "ann", ids["Comets"], sitting)
    assert learner(graph).filter.items.tolist() == [0, 1]
    for _ in range(2):
        visits.give_feedback(graph, "ann", ids["Comets"], False)
    visits.record(graph, "ann", ids["Comets"], Sitting(seconds=90))

    [visit], once = visits.read_log(graph), Learner()
    once.learn(visit.tokens, [Event.LINGERED, Event.REACHED_THE_END], False)
    assert learner(graph).filter.to_data() == once.filter.to_data()
    np.testing.assert_allclose(learner(graph).behaviour.own.emissions, once.behaviour.own.emissions, atol=1e-12)
    visits.give_feedback(graph, "ann", ids["Comets"], None)
    assert learner(graph).filter.items.tolist() == [0, 1]


def test_nothing_is_recorded_unasked_or_after_deleting(graph, ids):
    visits.record(graph, "ann", ids["Comets"], CLOSELY)
    delete_kept(graph, "ann")
    for reader in ("ann", "bob"):
        with pytest.raises(ForbiddenError):
            visits.record(graph, reader, ids["Comets"], CLOSELY)
        assert read_kept(graph, reader) == []
    visits.give_feedback(graph, "bob", ids["Bread"], True)
    assert (titles(graph, "bob")[0], visits.is_recording(graph, "bob")) == ("Scones", False)
    with pytest.raises(NotFoundError):
        visits.give_feedback(graph, "bob", "no such item", True)


def test_visits_at_one_moment_lose_no_update(graph, ids):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda item: visits.record(graph, "ann", item, CLOSELY), [*ids.values()] * 2))
    assert (learner(graph).filter.items.tolist(), len(visits.read_log(graph))) == ([0, 4], 4)


@pytest.fixture
def kept(graph, ids):
    """All that ann keeps, which is something of each kind. bob keeps something too."""
    visits.record(graph, "ann", ids["Comets"], CLOSELY)
    visits.give_feedback(graph, "bob", ids["Bread"], True)
    run(graph, "MATCH (ann:Reader {id: 'ann'}) CREATE (ann)-[:KEEPS]->(log:BookLog) SET log = $log", log=BOOK_LOG)
    return read_kept(graph, "ann")


def files_of(folder):
    return {file.name: sorted(file.read_text().splitlines()) for file in folder.iterdir()}


def test_an_export_restores_feeds_and_all_that_readers_keep(graph, kept, booklook, tmp_path):  # noqa: F811
    run(graph, "MATCH (feed:Feed) SET feed.address = 'https://gazette.example/feed'")
    ranking = rank(graph, "ann", 9)
    booklook("export", tmp_path / "first")
    run(graph, "MATCH (node) DETACH DELETE node")
    report = booklook.json("load", tmp_path / "first")
    assert (report["loaded"]["feeds"], report["unused"]) == (1, [])
    assert (read_kept(graph, "ann"), rank(graph, "ann", 9)) == (kept, ranking)
    booklook("export", tmp_path / "second")
    assert files_of(tmp_path / "first") == files_of(tmp_path / "second")

    visits.set_recording(graph, "ann", False)
    assert not booklook.json("load", tmp_path / "first")["changed"]
    assert not visits.is_recording(graph, "ann")


def test_an_old_export_does_not_undo_a_readers_refusal_to_be_recorded(graph, kept, booklook, tmp_path):  # noqa: F811
    booklook("export", tmp_path / "old")
    delete_kept(graph, "ann")
    booklook("load", tmp_path / "old")
    assert not visits.is_recording(graph, "ann")


def test_a_restore_takes_no_file_and_no_feed_past_the_limit(graph, ids, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "MOST_FEEDS", 2)
    addresses = [str(tmp_path / "private.xml"), "https://a.example/", "https://b.example/"]
    (tmp_path / "library.json").touch()
    lines = [json.dumps({"address": address, "title": "", "items": []}) for address in addresses]
    (tmp_path / "feeds.jsonl").write_text("\n".join(lines))
    with collected_notes() as notes:
        assert backup.restore(graph, backup.read_backup(tmp_path), set())
    assert {feed.address for feed in subscriptions.all_feeds(graph)} == {str(tmp_path / "news.xml"), addresses[1]}
    assert ("private.xml" in notes[0], "Left out 1 feed," in notes[1]) == (True, True)


def test_one_readers_export_is_theirs_alone_and_forgetting_leaves_nothing(graph, kept, booklook, tmp_path):  # noqa: F811
    booklook("export", tmp_path / "ann", "--reader", "ann")
    files = files_of(tmp_path / "ann")
    assert ("feeds.jsonl" in files, {json.loads(line)["reader"] for line in files["reading.jsonl"]}) == (False, {"ann"})

    booklook("forget", "ann")
    left = run(graph, "MATCH (kept:Visit|ReadingState|BookLog) RETURN kept")
    assert len(left) == len(read_kept(graph, "bob")) == 2

    booklook("load", tmp_path / "ann", "--prefix", "x-")
    prefixed = [row | {key: f"x-{row[key]}" for key in ("reader", "book") if key in row} for row in kept]
    assert read_kept(graph, "x-ann") == prefixed


def test_a_damaged_record_stops_a_load_before_it_writes(graph, kept, booklook, tmp_path):  # noqa: F811
    booklook("export", tmp_path / "out")
    file = tmp_path / "out" / "reading.jsonl"
    file.write_text(file.read_text().replace("filter", "fitler"))
    assert "reading.jsonl line 3" in booklook.error("load", tmp_path / "out", "--prefix", "x-")
    assert len(run(graph, "MATCH (reader:Reader) RETURN reader")) == 2


def test_without_reading_data_an_export_has_only_its_tables(graph, booklook, tmp_path):  # noqa: F811
    booklook("export", tmp_path / "out")
    assert not list((tmp_path / "out").glob("*.jsonl"))
