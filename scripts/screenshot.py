"""Make the README's picture from the demo library: python scripts/screenshot.py"""

from pathlib import Path

from headless import window_on
from playwright.sync_api import Locator

from booklook.browser.opening import prepare
from booklook.demo import demo_library
from booklook.exploring.named_queries import example_values, find_query
from booklook.invented import DEMO_READER, invent_library
from booklook.loading import load

PICTURE = Path(__file__).parents[1] / "docs/browser.png"
QUERY = find_query("squares-for-and-against")
WIDTH, HEIGHT = 1100, 616
LEFT, COLUMN, MIDDLE, ROW = 190, 180, 372, 108  # where the nodes go, in pixels
SETTLING_MS = 2000  # nodes push each other about before they rest


def main() -> None:
    with demo_library(keep=False) as library:
        load(library, invent_library(), "the demo")
        values = example_values(library.graph, QUERY, {"reader": DEMO_READER, "top": 2})
        paths = [[node["id"] for node in row["path"].nodes] for row in library.graph.read(QUERY.file, **values)]
        address = prepare(library, QUERY, values)
        with window_on(library.own_server(), WIDTH, HEIGHT, scale=1.5) as window:
            window.page.goto(address)
            window.log_in()
            window.wait_until_ready()
            window.run_editor()
            arrange(window.frame(QUERY.title).locator("g.node"), paths)
            window.page.screenshot(path=PICTURE)


def arrange(nodes: Locator, paths: list[list[str]]) -> None:
    """Drag the nodes into columns, so that each square reads from the reader on the left to the book on the right."""
    page = nodes.page
    nodes.first.wait_for()
    drawn = nodes.evaluate_all("nodes => nodes.map(node => node.__data__.propertyMap.id)")
    for column, ids in enumerate(zip(*paths, strict=True)):
        distinct = list(dict.fromkeys(ids))
        for row, id in enumerate(distinct):
            page.wait_for_timeout(SETTLING_MS)
            nodes.nth(drawn.index(id)).hover()
            page.mouse.down()
            page.mouse.move(LEFT + column * COLUMN, MIDDLE + (row - (len(distinct) - 1) / 2) * ROW, steps=5)
            page.mouse.up()
    page.mouse.move(0, 0)
    page.wait_for_timeout(SETTLING_MS)


if __name__ == "__main__":
    main()
