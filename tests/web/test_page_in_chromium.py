"""A reader's visit, in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.headless import CHROMIUM, FLAGS, PATIENCE_MS
from tests.web.club import PARLOUR, export

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=PATIENCE_MS)

MARKUP = '"><img src=x onerror=alert(1)>{{7*7}}'
SHELVES = export(("Emma", "Jane Austen", 5), ("Dune", "Frank Herbert", 1), (MARKUP, "<i>Nemo", 4, "1 < 2 && {{7*7}}"))


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser:
        yield browser


def new_page(chromium, **options):
    page = chromium.new_page(**options)
    page.set_default_timeout(PATIENCE_MS)
    return page


def titles(page):
    return page.locator(".book h2").all_inner_texts()


def press(page, control):
    with page.expect_navigation():
        control.press("Enter")


def test_from_an_invitation_to_the_drawn_reason(club, chromium, booklook):
    link = booklook("invite", MARKUP, "--url", club.url).strip()
    page, requests, complaints = new_page(chromium, viewport={"width": 360, "height": 740}), [], []
    page.on("request", lambda request: requests.append((request.url, request.headers.get("referer", ""))))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    page.goto(link)
    expect(page).to_have_url(f"{club.url}/invitation")
    page.get_by_role("button", name="Come in").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Where do you stand?")
    assert page.evaluate("document.cookie") == ""

    page.get_by_role("link", name="upload your").click()
    page.get_by_label("Your export").set_input_files({"name": "export.csv", "mimeType": "text/csv", "buffer": SHELVES})
    page.get_by_label("can replace").check()
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("3 books from Goodreads. The catalogue knows 2 of them.")).to_be_visible()

    press(page, page.get_by_role("link", name="See my list"))
    before = titles(page)
    assert set(before[:5]) == {title for title, _ in PARLOUR.values()} - {"Emma"} | {"Kim"}
    expect(page.locator(".book").first).to_contain_text(
        re.compile(r"\d+%\s+chance of love\s+\d+ readers who, like you")
    )

    press(page, page.get_by_role("form", name="Mark Cranford").get_by_role("button", name="Love", exact=True))
    expect(page.get_by_role("status")).to_contain_text("You loved Cranford")
    assert set(titles(page)) == set(before) - {"Cranford"}

    # Of the twelve in the parlour, six have read both Emma and Middlemarch, and six both Emma and Solaris.
    for title, side, verdict in (("Middlemarch", "For", "loved"), ("Solaris", "Against", "didn't love")):
        page.goto(club.url)
        press(page, page.get_by_role("link", name=f"Why? {title}"))
        square = page.get_by_role("region", name=side).locator("figure svg", has_text="Emma")
        expect(square).to_be_visible()
        words = ["loved", "loved too", verdict, "and you?", "You", "Emma", "6 of 6", "readers", title]
        assert square.locator("text").all_text_contents() == words

    for path in ("/", "/start", "/pile", "/friends", "/pick", "/data", "/search?text=onerror", "/shelves"):
        page.goto(club.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    assert MARKUP in titles(page)
    expect(page.locator("blockquote")).to_have_text("1 < 2 && {{7*7}}")
    expect(page.locator("footer b")).to_have_text(MARKUP)

    assert not complaints
    assert all(
        url.startswith(f"{club.url}/") and link.partition("#")[2] not in url + sender for url, sender in requests
    )


def test_by_keyboard_and_without_javascript(club, chromium):
    page = new_page(chromium, java_script_enabled=False)
    link = club.app.state.site.link(club.reader("typist").token)

    def tab_to(control):
        for _ in range(40):
            if control.and_(page.locator(":focus")).count():
                return
            page.keyboard.press("Tab")
        pytest.fail(f"The keyboard does not reach {control}.")

    def enter(control, typed=""):
        tab_to(control)
        page.keyboard.insert_text(typed)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    page.goto(link)
    enter(page.get_by_label("Paste your invitation link"), link)
    assert page.url == f"{club.url}/start"
    enter(page.get_by_role("searchbox"), "ubik")
    enter(page.get_by_role("button", name="Want"))
    enter(page.get_by_role("link", name="Shelves"))
    enter(page.get_by_role("button", name="Remove"))
    expect(page.get_by_role("status")).to_be_focused()
    enter(page.get_by_role("button", name="Undo"))
    enter(page.get_by_role("button", name="Love", exact=True))
    page.keyboard.press("Tab")  # to the title of the row
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    enter(page.get_by_role("button", name="Undo"))
    enter(page.get_by_role("link", name="To read"))
    assert titles(page) == ["Ubik"]

    club.reader("space0").befriend("typist")
    enter(page.get_by_role("link", name="Friends"))
    enter(page.get_by_role("button", name="Accept"))
    enter(page.get_by_role("link", name="Pick a book"))
    tab_to(page.get_by_label("space0"))
    page.keyboard.press("Space")
    enter(page.get_by_role("button", name="Pick"))
    assert "Hyperion" in titles(page)

    enter(page.get_by_role("link", name="Your data"))
    tab_to(page.get_by_label("cannot be undone"))
    page.keyboard.press("Space")
    enter(page.get_by_role("button", name="Delete my data"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Your data is deleted")
    assert club.count("(:Reader {id: 'typist'})") == 0
