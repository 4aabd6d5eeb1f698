"""Give a library's own server an add-on."""

from booklook.graph.add_ons import AddOn
from booklook.library import Library


def equip(library: Library, add_on: AddOn) -> None:
    """Call this before using the graph, and a stopped server starts only once. An empty library is left as it is."""
    server = library.own_server()
    if not (server.has(add_on) or server.is_new()):
        with library.rebuild_lock():  # a restart would cut a load short
            library.disconnect()
            server.add(add_on)
