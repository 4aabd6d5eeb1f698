"""A small club behind a real HTTP server on loopback."""

import threading
import time
from contextlib import ExitStack, contextmanager

import httpx

from booklook.club.enrolment import enrol_invitee
from booklook.club.invitations import new_token
from booklook.web.app import create_app
from booklook.web.server import http_server, listen
from booklook.web.site import Site
from tests.catalogues import catalogue
from tests.importing.exports import goodreads, goodreads_row

PARLOUR = {
    "emma": ("Emma", "Jane Austen"),
    "mill": ("Middlemarch", "George Eliot"),
    "eyre": ("Jane Eyre", "Charlotte Brontë"),
    "cran": ("Cranford", "Elizabeth Gaskell"),
    "fair": ("Vanity Fair", "William Thackeray"),
}
SPACE = {
    "dune": ("Dune", "Frank Herbert"),
    "sol": ("Solaris", "Stanisław Lem"),
    "ubik": ("Ubik", "Philip Dick"),
    "hype": ("Hyperion", "Dan Simmons"),
    "neur": ("Neuromancer", "William Gibson"),
}
PATIENCE_SECONDS = 120


def two_camps():
    """Everyone agrees about Kim. ann sides with the parlour; she and bob are friends, and she listens to cy."""
    ratings = [
        (f"{camp}{number}", book, 5 if book in loved else 1)
        for camp, loved in (("parlour", PARLOUR), ("space", SPACE))
        for number in range(12)
        for place, book in enumerate(PARLOUR | SPACE)
        if (place + number) % 4  # so that each has something left to read
    ]
    ratings += [(f"parlour{number}", "kim", 5) for number in range(12)]
    ratings += [("ann", "emma", 5), ("ann", "dune", 1), ("bob", "mill", 5), ("bob", "cran", "read"), ("cy", "mill", 4)]
    books = [(book, *about) for book, about in (PARLOUR | SPACE | {"kim": ("Kim", "Rudyard Kipling")}).items()]
    return catalogue(ratings, books=books, friends=[("ann", "bob"), ("bob", "ann"), ("ann", "cy")])


def export(*rows):
    """Each row is a title, an author, stars and perhaps a review."""
    return goodreads(*(goodreads_row(*row[:3], My_Review="".join(row[3:])) for row in rows)).encode()


def eventually(check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


class Client(httpx.Client):
    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=url, headers=headers, timeout=PATIENCE_SECONDS, trust_env=False)
        self.token = token

    def read(self, path, **parameters):
        return self.get(path, params=parameters).raise_for_status().json()

    def books(self, path, **parameters):
        return [row["book"] for row in self.read(path, **parameters)]

    def rate(self, book, rating):
        return self.put("/api/ratings", json={"book": book, "rating": rating}).raise_for_status().json()

    def befriend(self, friend):
        return self.put("/api/friends", params={"friend": friend}).raise_for_status().json()

    def upload(self, data, path="/api/import", **parameters):
        return self.post(path, params=parameters, files={"file": ("export.csv", data)})


class Club:
    def __init__(self, backend, app, url, token, clients):
        self.backend, self.library, self.app, self.url, self._clients = backend, backend.library, app, url, clients
        self.operator, self.nobody = self.client(token), self.client()

    def client(self, token=None):
        return self._clients.enter_context(Client(self.url, token))

    def reader(self, name):
        enrol_invitee(self.library, name, allow_existing=True)
        return self.client(self.backend.invitations.issue(name))

    def count(self, pattern):
        return self.library.graph.driver.execute_query(f"RETURN COUNT {{ {pattern} }}").records[0][0]


@contextmanager
def serving(backend, public_url=None, reader_rate=0, **rates):
    with listen("127.0.0.1", 0) as socket, ExitStack() as clients:
        url, token = f"http://127.0.0.1:{socket.getsockname()[1]}", new_token()
        app = create_app(backend, Site(public_url or url, reader_rate, **rates), token)
        server = http_server(app)
        thread = threading.Thread(target=server.run, args=[[socket]])
        thread.start()
        try:
            yield Club(backend, app, url, token, clients)
        finally:
            server.should_exit = True
            thread.join()
