"""The feed reader's pages, over HTTP and in headless Chromium."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from booklook.reading.events import Event
from booklook.reading.feeds import refreshing, subscriptions, visits
from booklook.reading.feeds.limits import MOST_SCROLLS
from booklook.reading.feeds.ranking import rank
from booklook.reading.kept import read_kept
from booklook.web import refresher
from scripts.headless import CHROMIUM
from tests.reading.publisher import entry, opml, publishing, rss
from tests.reading.test_feeds import BOOK_LOG
from tests.web.club import eventually
from tests.web.forms import open_page
from tests.web.test_page_in_chromium import chromium, new_page, press  # noqa: F401 (a fixture)
from tests.web.test_who_gets_in import private_routes
from tests.web.test_who_sees_what import unzipped

in_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

SKY = "<p>The telescope follows an orbit across the night sky, past planets and faint stars.</p>" * 30
OVEN = "<p>Rub butter into flour, add sugar with milk, then bake in a hot oven until golden.</p>" * 30
TRICKS = """<script>document.title = "ran"</script><img src="{0}pixel" onerror="document.title = 'ran'">
<link rel="stylesheet" href="{0}style"><a href="javascript:document.title = 'ran'">A link</a><pre>{1}</pre>"""
# Headless Chromium never hides a tab.
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def site(served):
    with publishing() as site:
        site.pages["news"] = rss(
            entry("Comets", SKY + TRICKS.format(site.url, "wide " * 99), day=4),
            entry("Scones", OVEN, day=3),
            entry("Bread", OVEN, day=2),
            entry("Moons", SKY, day=1),
            title="The &amp;lt;b&amp;gt; Gazette",
        )
        served.operator.post("/desk/feeds/add", data={"address": site.url + "news"}).raise_for_status()
        yield site


@pytest.fixture
def comets(club, site):
    return {"item": rank(club.library.graph, "ann", 1).headlines[0].id}


def visits_of(club, reader):
    return {visit.title: visit for visit in visits.read_log(club.library.graph) if visit.reader == reader}


def signed_in(browser, club, reader, **options):
    page = new_page(browser, viewport={"width": 360, "height": 740}, **options)
    page.context.add_cookies([{"name": "booklook-token", "value": club.reader(reader).token, "url": club.url}])
    return page


def titles(page):
    return page.locator(".item h2").all_inner_texts()


@in_chromium
def test_reading_one_item_closely_and_skipping_another_moves_the_ranking(club, site, chromium):  # noqa: F811
    page, requests, complaints = signed_in(chromium, club, "stargazer"), [], []
    page.on("request", lambda request: requests.append(request))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(f"{club.url}/feeds")
    press(page, page.get_by_role("button", name="Turn recording on"))
    assert titles(page) == ["Comets", "Scones", "Bread", "Moons"]

    press(page, page.get_by_role("link", name="Comets"))
    page.get_by_text("telescope").first.select_text()
    for paragraph in range(5, 30, 6):
        page.clock.fast_forward(25_000)
        scrolled = "at => new Promise(done => { onscroll = () => done(); at.scrollIntoView(); })"
        page.locator(".prose p").nth(paragraph - 4).evaluate(scrolled)
    page.get_by_text("A link").click()
    assert (page.title(), page.evaluate("document.documentElement.scrollWidth")) == ("Comets · BookLook", 360)
    press(page, page.get_by_role("link", name="Back to the list"))

    press(page, page.get_by_role("link", name="Scones"))
    page.clock.fast_forward(1000)
    with page.expect_response(re.compile("/feeds/visit")):
        page.evaluate(SET_HIDDEN, True)
    page.clock.fast_forward(600_000)
    page.evaluate(SET_HIDDEN, False)
    page.clock.fast_forward(1000)
    press(page, page.get_by_role("link", name="Feeds"))
    assert titles(page) == ["Moons", "Bread"]

    read = visits_of(club, "stargazer")
    assert (read["Comets"].seconds, read["Scones"].seconds) == (125, 2)
    assert {Event.SELECTED, Event.SCROLLED_SLOWLY, Event.REACHED_THE_END} < set(read["Comets"].events)
    assert read["Scones"].events == [Event.GLANCED, Event.LEFT_EARLY]
    assert all(each.url.startswith(f"{club.url}/") and "telescope" not in (each.post_data or "") for each in requests)
    assert not complaints

    press(page, page.get_by_role("link", name="Moons"))
    page.clock.fast_forward(3000)
    page.go_back()
    assert eventually(lambda: visits_of(club, "stargazer").get("Moons")).seconds == 3


@in_chromium
def test_feedback_and_deleting_by_keyboard_without_javascript(club, site, chromium):  # noqa: F811
    page = signed_in(chromium, club, "baker", java_script_enabled=False)
    page.goto(f"{club.url}/feeds")
    expect(page.locator(".source b").first).to_have_text("The <b> Gazette")
    press(page, page.get_by_role("link", name="Bread"))
    press(page, page.get_by_role("button", name="More like this"))
    assert titles(page)[0] == "Scones"
    press(page, page.get_by_role("link", name="See your record"))
    expect(page.locator(".item")).to_contain_text("Interested, as you said")
    press(page, page.get_by_role("button", name="Delete Bread"))
    press(page, page.get_by_role("link", name="Feeds"))
    assert titles(page) == ["Comets", "Scones", "Bread", "Moons"]


def test_only_the_reader_can_start_recording_or_be_recorded(club, comets):
    shy, for_shy = club.reader("shy"), comets | {"reader": "shy"}
    assert club.operator.post("/feeds/recording", params=for_shy, data={"recording": "on"}).status_code == 403
    assert "<script" not in shy.get("/feeds/item", params=comets).text
    assert shy.post("/feeds/visit", params=comets, json={"seconds": 9}).status_code == 403
    shy.post("/feeds/recording", data={"recording": "on"})
    assert club.operator.post("/feeds/visit", params=for_shy, json={"seconds": 9}).status_code == 403
    shy.post("/feeds/recording", data={"recording": "off"})
    assert shy.post("/feeds/visit", params=comets, json={"seconds": 9}).status_code == 403
    assert visits_of(club, "shy") == {}


def test_a_report_is_checked(club, comets):
    sloppy = club.reader("sloppy")
    sloppy.post("/feeds/recording", data={"recording": "on"})
    scrolls = ", ".join(["[1, 1]"] * (MOST_SCROLLS + 1))
    extras = ['"text": "x"', '"selections": ["x"]', '"scrolls": [[1, 2]]', f'"scrolls": [{scrolls}]']
    for rest in ["-1", "NaN", "1e9", *(f"1, {extra}" for extra in extras)]:
        body, headers = f'{{"seconds": {rest}}}', {"Content-Type": "application/json"}
        assert sloppy.post("/feeds/visit", params=comets, content=body, headers=headers).status_code == 422, rest
    assert sloppy.post("/feeds/visit", params={"item": "none"}, json={"seconds": 1}).status_code == 404
    assert visits_of(club, "sloppy") == {}


def test_a_reader_sees_downloads_and_deletes_all_that_they_keep(club, comets):
    keeper, graph = club.reader("keeper"), club.library.graph
    keeper.post("/feeds/recording", data={"recording": "on"})
    keeper.post("/feeds/visit", params=comets, json={"seconds": 300, "selections": [2]})
    keep = "MATCH (reader:Reader {id: 'keeper'}) CREATE (reader)-[:KEEPS]->(log:BookLog) SET log = $log"
    graph.driver.execute_query(keep, log=BOOK_LOG)

    shown = keeper.get("/feeds/record").text
    assert all(words in shown for words in ("Comets", "5 minutes: selected, lingered", "Emma", "Held"))
    assert "Comets" not in club.reader("nosy").get("/feeds/record").text
    assert len(unzipped(keeper)["reading.jsonl"].splitlines()) == 3
    for page in ("/feeds", "/feeds/item", "/feeds/record"):
        actions = re.findall(r'(?:action|data-report)="(/feeds[^"]*)', keeper.get(page, params=comets).text)
        assert {"?reader=keeper" in action for action in actions} == {True}
    keeper.post("/feeds/record/delete-all", data={"sure": "on"})
    assert read_kept(graph, "keeper") == []


def test_the_desk_takes_no_path_and_an_uploaded_list_is_fetched_in_the_background(club, site, tmp_path, monkeypatch):
    (file := tmp_path / "feed.xml").write_bytes(rss(entry("Private")))
    for address in (str(file), file.as_uri()):
        answer = club.operator.post("/desk/feeds/add", data={"address": address})
        assert (answer.status_code, "not a web address" in answer.text) == (422, True)
    site.pages["more"] = rss(entry("Old", day=0), title="More")
    listed = opml(site.url + "more", site.url + "gone", str(file)) + b" " * 100_000
    assert "2 feeds added" in club.operator.upload(listed, "/desk/feeds/upload").text

    def checks():
        return [feed.checked for feed in subscriptions.all_feeds(club.library.graph)]

    monkeypatch.setattr(refresher, "LOOK_SECONDS", 0.02)
    site.requests.clear()
    with refresher.refreshing_feeds(club.backend):
        eventually(lambda: all(checks()))
        assert len(site.requests) == 2  # the first feed is not due
        assert "404 Not Found" in club.operator.get("/desk/feeds").text
        first = checks()
        monkeypatch.setattr(refreshing, "REFRESH_MINUTES", 0)
        eventually(lambda: min(checks()) > max(first))
    for name in ("more", "gone"):
        club.operator.post("/desk/feeds/refresh", data={"address": site.url + name})
        club.operator.post("/desk/feeds/remove", data={"address": site.url + name})
    assert len(checks()) == 1


def create_recorded_reader(club, name, item):
    client = club.reader(name)
    client.post("/feeds/recording", data={"recording": "on"})
    client.post("/feeds/visit", params=item, json={"seconds": 300}).raise_for_status()
    return client


def test_the_operator_cannot_open_a_reading_record(club, comets):
    create_recorded_reader(club, "private", comets)
    routes = [(method, path) for method, path in private_routes(club) if path.startswith("/feeds")]
    assert ("GET", "/feeds/record") in routes
    for method, path in routes:
        assert club.operator.request(method, path, params=comets | {"reader": "private"}).status_code == 403, path


@pytest.mark.parametrize("path", ["/export", "/api/export"])
def test_the_operators_download_omits_the_reading_record(club, comets, path):
    client = create_recorded_reader(club, f"exports {path}", comets)
    for caller, expected in ((client, True), (club.operator, False)):
        with ZipFile(BytesIO(caller.get(path, params={"reader": f"exports {path}"}).content)) as archive:
            assert any(b"Comets" in archive.read(name) for name in archive.namelist()) == expected


def test_the_pages_say_that_the_operator_can_read_the_database(club, comets):
    client = club.reader("informed")
    for url in ("/feeds", "/feeds/record", f"/feeds/item?item={comets['item']}"):
        assert re.search("operator.* holds the .*database and can read", open_page(client, url).text), url
    assert "the library's operator can" in open_page(client, "/shelves").text


@pytest.mark.parametrize(
    ("is_recorded", "path", "label"),
    [
        (False, "/feeds", "More like this"),
        (False, "/feeds", "Turn recording on"),
        (True, "/feeds", "Turn recording off"),
        (True, "/feeds/item", "Less"),
        (True, "/feeds/record", "Delete"),
    ],
)
def test_undo_after_a_double_click_restores_the_reading_record(club, comets, is_recorded, path, label):
    client = create_recorded_reader(club, label, comets) if is_recorded else club.reader(label)
    expected, page = read_kept(club.library.graph, label), open_page(client, f"{path}?item={comets['item']}")
    page.click(label)
    assert read_kept(club.library.graph, label) != expected
    page = page.click(label)
    assert "already" in page.text
    page.click("Undo")
    assert read_kept(club.library.graph, label) == expected


def test_undoing_feedback_keeps_what_was_recorded_since(club, comets):
    client, url = create_recorded_reader(club, "busy", comets), f"/feeds/item?item={comets['item']}"
    page = open_page(client, url).click("Less")
    client.post("/feeds/visit", params=comets, json={"seconds": 400})
    page.click("More like this", "Bread")
    page.click("Undo")
    stored = {title: (visit.seconds, visit.feedback) for title, visit in visits_of(club, "busy").items()}
    assert stored == {"Comets": (400, None), "Bread": (0, True)}

    page = open_page(client, url).click("Less")
    open_page(client, url).click("More like this")
    assert "has changed since" in page.click("Undo").text
    assert visits_of(club, "busy")["Comets"].feedback is True


def test_undoing_a_deletion_neither_overwrites_a_visit_nor_outlasts_the_record(club, comets):
    client = create_recorded_reader(club, "eraser", comets)
    page = open_page(client, "/feeds/record").click("Delete")
    client.post("/feeds/visit", params=comets, json={"seconds": 7})
    assert "has changed since" in page.click("Undo").text
    assert visits_of(club, "eraser")["Comets"].seconds == 7

    page = open_page(client, "/feeds/record").click("Delete")
    page.click("Delete my record", sure="on")
    assert "can no longer be undone" in page.click("Undo").text
    assert read_kept(club.library.graph, "eraser") == []


def test_adding_a_feed_is_undone_and_removing_one_asks_first(club, site):
    def has_feed():
        return "Extra" in [feed.title for feed in subscriptions.all_feeds(club.library.graph)]

    site.pages["extra"] = rss(entry("Old", day=0), title="Extra")
    desk = open_page(club.operator, "/desk/feeds")
    page = desk.click("Add", address=site.url + "extra")
    confirmation = page.click("Remove", "Extra")
    assert has_feed()
    confirmation.click("Remove the feed")
    assert not has_feed()
    for label in ("Fetch now", "Remove"):
        assert "no longer in the library" in page.click(label, "Extra").text
    assert "has changed since" in page.click("Undo").text
    assert "Undone." in desk.click("Add", address=site.url + "extra").click("Undo").text
    assert not has_feed()
