"""A user's whole visit, in one window, because Browser is slow to load."""

import pytest
from playwright.sync_api import expect

from booklook.browser.opening import prepare
from booklook.exploring.analysis import analyse
from booklook.exploring.named_queries import find_query, named_queries
from booklook.graph.runner import cypher
from booklook.loading import load
from scripts.headless import CHROMIUM, PATIENCE_MS, window_on
from tests.catalogues import catalogue

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=PATIENCE_MS)

# It would end a string, a statement, a `:param` or a link, if anything took it for more than text.
ANN = "ann\" AS x} => '`; \\u0022 \\\n// & #%26+ $book é 📚"
ONE_SQUARE = catalogue(
    [(ANN, "emma", 5), ("bob", "emma", 5), ("bob", "dune", 1), ("bob", "kim", 5)],
    books=[("emma", "Emma", "Jane Austen"), ("dune", "Dune", "Frank Herbert"), ("kim", "Kim", "Rudyard Kipling")],
    friends=[(ANN, "bob")],
)
GREEN, RED = "#1e9e55", "#d93636"
# Each page's query, and something that its answer shows.
TOUR = [
    ("tour/schema", "FRIEND_OF"),
    ("explore/shelf", "Emma"),
    ("tour/square", "Dune"),
    ("explore/squares-for-and-against", "Dune"),
    ("squares/count", "everyone"),
    ("explore/recommend", "Rudyard Kipling"),
    ("explore/friends", "Kim"),
]
DROP = """async ([target, address]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await (await fetch(address)).blob()], "favourites.zip", {type: "application/zip"}));
  target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_visit(own):
    load(own, ONE_SQUARE, "ratings.csv")
    address = prepare(own, find_query("squares-for-and-against"), {"reader": ANN, "book": "dune", "books": ["dune"]})
    with window_on(own.server, height=1600) as window:
        window.page.goto(address)
        window.log_in()
        the_prefilled_query_draws_the_square(window)
        analyse(own)
        every_page_of_the_tour_gives_its_answer(window)
        the_favourites_can_be_dropped_in(window)
        assert window.strays == []
        a_stray_request_would_have_been_seen(window)


def fills(shapes):
    return sorted(shape.get_attribute("fill") for shape in shapes.all())


def the_prefilled_query_draws_the_square(window):
    window.wait_until_ready()
    window.run_editor()
    square = window.frame(find_query("squares-for-and-against").title)
    expect(square.locator("g.node")).to_have_count(4)
    assert {"Emma", "Dune", "bob"} < {caption.strip() for caption in square.locator("g.node").all_text_contents()}
    assert fills(square.locator("g.relationship path.b-outline")) == [GREEN, GREEN, RED]


def every_page_of_the_tour_gives_its_answer(window):
    tour = window.frame(":play")
    for file, shown in TOUR:
        tour.get_by_test_id("nextSlide").first.click()
        query = tour.locator("pre.runnable")
        expect(query).to_have_text(cypher(file))
        query.locator("i").click()
        answer = window.frame(cypher(file).splitlines()[0]).get_by_test_id("frameContents")
        expect(answer).to_contain_text(shown)
        expect(answer).not_to_contain_text("ERROR")
        if file == "tour/schema":
            expect(answer).not_to_contain_text("Community")
        if file == "tour/square":
            expect(answer.locator("g.node circle.b-outline[fill='#8ec5f5']").first).to_be_visible()  # a community's


def the_favourites_can_be_dropped_in(window):
    page, tour = window.page, window.frame(":play")
    tour.get_by_test_id("nextSlide").first.click()
    link = tour.get_by_role("link", name="the favourites").get_attribute("href")
    page.evaluate(DROP, [page.get_by_test_id("main").element_handle(), link])
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("BookLook explore").click()
    expect(page.get_by_text(named_queries()["recommend"].title, exact=True).first).to_be_visible()


def a_stray_request_would_have_been_seen(window):
    """The same server under another name, so that nothing could leave even if the request were sent."""
    other_name = f"http://localhost:{window.server.ports()['http']}/"
    with window.page.expect_event("requestfailed", lambda request: request.url == other_name):
        window.page.evaluate("address => { location.href = address }", other_name)
    assert window.strays == [other_name]
