"""Open Browser on a library, with a query ready to run."""

import json
import os
import sys
import webbrowser
from typing import Any
from urllib.parse import quote

from booklook.browser.guide import FAVOURITES, STYLE, write_guide, write_importables
from booklook.equipment import equip
from booklook.exploring.named_queries import NamedQuery, example_values, find_query, named_queries
from booklook.graph.add_ons import BROWSER, WEB_FOLDER
from booklook.graph.configuration import LOOPBACK, http_address
from booklook.graph.runner import Graph
from booklook.home import private_folder
from booklook.library import Library
from booklook.progress import note, progress

FIRST_QUERY = "squares-for-and-against"
GUIDE_PATH = "browser/booklook"


def open_browser(library: Library, name: str | None) -> str | None:
    """Tell the user how to get in, and give the address. Another server's is not BookLook's to know."""
    query = find_query(name or FIRST_QUERY)
    if not (server := library.server):
        _point_to_other_browser(library)
        return None
    address = prepare(library, query)
    note(f"Log in as {library.graph.address.username}, with the password in {server.password_file}")
    if not (_has_desktop() and webbrowser.open(address)):
        tunnels = " ".join(f"-L {port}:{LOOPBACK}:{port}" for port in server.ports().values())
        note(f"Open this address in a web browser. From another machine, first run `ssh {tunnels} THIS_MACHINE`.")
    return address


def prepare(library: Library, query: NamedQuery, given: dict[str, Any] | None = None) -> str:
    """Serve Browser and the guide, and give the address that opens them on `query`."""
    equip(library, BROWSER)
    library.header()
    server, graph = library.own_server(), library.graph
    write_guide(server.folder / WEB_FOLDER / GUIDE_PATH)
    login = graph.address.uri.replace("://", f"://{graph.address.username}@")
    wanted = json.dumps({"query": query.name, "values": _every_value(graph, query, given)}, separators=(",", ":"))
    return f"{http_address(server.ports())}/{GUIDE_PATH}/open.html?dbms={login}#{quote(wanted, safe=':,')}"


def _every_value(graph: Graph, first: NamedQuery, given: dict[str, Any] | None) -> dict[str, Any]:
    """Browser has one set of parameters. It suits the first query best, and lets the tour and the favourites run."""
    values = given or {}
    with progress("Choosing a reader and a book"):
        for query in [first, find_query(FIRST_QUERY), *named_queries().values()]:
            values = example_values(graph, query, values)
    return values


def _point_to_other_browser(library: Library) -> None:
    folder = private_folder(library.home) / "browser"
    write_importables(folder)
    note("NEO4J_URI selects another server, so use its own Browser, usually at port 7474, with your login there.")
    note(f"For BookLook's queries and colours, drop {folder / FAVOURITES} and {folder / STYLE} on its window.")
    note('Set parameters as in `:param reader => "ann"`. The tour needs BookLook\'s own server: unset NEO4J_URI.')


def _has_desktop() -> bool:
    """Without one, `webbrowser` would fill the terminal with a text browser, which cannot run Neo4j's."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
