"""Neo4j Browser in headless Chromium, for the screenshot and the tests."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import Locator, Page, Route, WebSocketRoute, sync_playwright

from booklook.graph.configuration import LOOPBACK
from booklook.graph.server import LocalServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",  # for whatever a page's routes cannot catch
]
PATIENCE_MS = 90_000


@dataclass(frozen=True)
class Window:
    page: Page
    server: LocalServer
    strays: list[str]  # the requests, all aborted, that were not for the server

    def log_in(self) -> None:
        self.page.get_by_test_id("password").fill(self.server.password_file.read_text().strip())
        self.page.get_by_test_id("connect").click()

    def wait_until_ready(self) -> None:
        """Until the commands that run at login have set the parameters and the style, and opened the tour."""
        self.frame(":param").get_by_test_id("rawParamData").wait_for()
        self.frame(":style").wait_for()
        self.frame(":play").wait_for()

    def frame(self, command: str) -> Locator:
        """The newest result whose command holds this text."""
        heading = self.page.get_by_test_id("frameCommand").filter(has_text=command)
        return self.page.get_by_test_id("frame").filter(has=heading).first

    def run_editor(self) -> None:
        self.page.get_by_test_id("editor-Run").click()


@contextmanager
def window_on(server: LocalServer, width: int = 1280, height: int = 800, scale: float = 1) -> Iterator[Window]:
    own = [f"{LOOPBACK}:{port}" for port in server.ports().values()]
    elsewhere = re.compile(rf"^(?!(blob:)?\w+://({'|'.join(map(re.escape, own))})(/|$))")
    strays: list[str] = []

    def abort(route: Route) -> None:
        strays.append(route.request.url)
        route.abort()

    def refuse(socket: WebSocketRoute) -> None:
        strays.append(socket.url)

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as chromium:
        context = chromium.new_context(viewport={"width": width, "height": height}, device_scale_factor=scale)
        context.set_default_timeout(PATIENCE_MS)
        context.route(elsewhere, abort)
        context.route_web_socket(elsewhere, refuse)
        yield Window(context.new_page(), server, strays)
