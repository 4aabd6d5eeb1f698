"""Time the feed reader in a scratch library: python benchmarks/feeds.py

The items are invented, with words drawn by Zipf's law. The reader first visits HISTORY of them, through the same code
that is timed, which takes a few minutes. Each ranking then scores 1,000 others. The `over HTTP` rows go through the
server on loopback, and the list's includes filling the page.
"""

import argparse
import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
from scratch import temporary_library, timed

from booklook import loading
from booklook.cli.printing import print_table
from booklook.club.enrolment import enrol_invitee
from booklook.club.invitations import new_token
from booklook.library import Library
from booklook.progress import progress
from booklook.reading.feeds import subscriptions, visits
from booklook.reading.feeds.limits import ITEMS_KEPT, ITEMS_RANKED
from booklook.reading.feeds.ranking import rank
from booklook.web.app import create_app
from booklook.web.backend import Backend
from booklook.web.server import http_server, listen
from booklook.web.site import Site
from booklook_loaders.load import load

READER = "reader"
WORDS, VOCABULARY = 600, 50_000
WARM_UP, REPEATS = 20, 100
TARGET_MS = 50
SKIPPED = visits.Sitting(seconds=2, scrolls=((0, 0.2),))
READ = visits.Sitting(seconds=150, scrolls=tuple((3 * step, step / 50) for step in range(50)), selections=(40,))


def write_feed(file: Path, numbers: range, random: np.random.Generator) -> None:
    chances = 1 / np.arange(1, VOCABULARY + 1)
    texts = random.choice(VOCABULARY, (len(numbers), WORDS), p=chances / chances.sum())
    items = "".join(
        f"<item><title>Item {number}</title><description>w{' w'.join(map(str, text))}</description></item>"
        for number, text in zip(numbers, texts.tolist(), strict=True)
    )
    file.write_text(f'<rss version="2.0"><channel>{items}</channel></rss>')


def add_items(library: Library, count: int, folder: Path) -> list[str]:
    random = np.random.default_rng(0)
    for first in range(0, count, ITEMS_KEPT):
        write_feed(file := folder / f"{first}.xml", range(first, min(first + ITEMS_KEPT, count)), random)
        subscriptions.add(library.graph, str(file))
    return random.permutation(library.graph.read("reading/unread_items", reader=READER, limit=count)[0]["ids"]).tolist()


@contextmanager
def readers_browser(library: Library) -> Iterator[httpx.Client]:
    with Backend(library) as backend, listen("127.0.0.1", 0) as socket:
        url = f"http://127.0.0.1:{socket.getsockname()[1]}"
        server = http_server(create_app(backend, Site(url, reader_rate=0), new_token()))
        thread = threading.Thread(target=server.run, args=[[socket]])
        thread.start()
        headers = {"Authorization": f"Bearer {backend.invitations.issue(READER)}"}
        try:
            with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def latencies(task: str, work: Callable[[], object]) -> dict[str, object]:
    times = [1000 * timed(work)[0] for _ in range(WARM_UP + REPEATS)]
    median, slow = np.percentile(times[WARM_UP:], [50, 95])
    return {"task": task, "p50 ms": f"{median:.1f}", "p95 ms": f"{slow:.1f}", "target ms": TARGET_MS}


def measure(library: Library, history: int, folder: Path) -> list[dict[str, object]]:
    (folder / "ratings.csv").write_text("reader,book,rating\nanother,emma,5\n")
    loading.load(library, load(folder / "ratings.csv")[0], "one rating")
    enrol_invitee(library, READER, allow_existing=True)
    graph, sittings = library.graph, itertools.cycle([READ, SKIPPED, SKIPPED])
    with progress("Adding items"):
        unread = add_items(library, history + 2 * (WARM_UP + REPEATS) + ITEMS_RANKED, folder)
    visits.set_recording(graph, READER, True)

    def visit() -> None:
        visits.record(graph, READER, unread.pop(), next(sittings))

    def post_visit() -> None:
        browser.post("/feeds/visit", params={"item": unread.pop()}, json=next(sittings).model_dump()).raise_for_status()

    with progress(f"Visiting {history:,} items", history) as advance:
        for _ in range(history):
            visit()
            advance(1)
    with readers_browser(library) as browser:
        rows = [
            latencies(f"rank {ITEMS_RANKED:,} items", lambda: rank(graph, READER, 20)),
            latencies("the list, over HTTP", lambda: browser.get("/feeds").raise_for_status()),
            latencies("learn from a visit", visit),
            latencies("a visit, over HTTP", post_visit),
        ]
    assert rank(graph, READER, 1).total == ITEMS_RANKED
    return [{"history": history} | row for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--history", type=int, default=3000, help="the reader's earlier visits")
    history = parser.parse_args().history
    with temporary_library() as library:
        print_table(measure(library, history, library.home))


if __name__ == "__main__":
    main()
