"""No answer over HTTP depends on a group of fewer than five strangers, and a small club is still served."""

import re
from dataclasses import replace

import pytest
from fastapi.routing import iter_route_contexts

from booklook.loading import load
from booklook.training import train
from booklook.web.backend import Backend
from booklook_loaders.series import series_in
from tests.catalogues import catalogue
from tests.web.club import serving, two_camps

# By book, how many of the parlour readers love it. ann and her friend bob bring `mixed` up to six raters.
LOVER_COUNTS = {"single": 1, "quartet": 4, "mixed": 4, "unrated": 0}
# These end a session, or answer with a token, a time or the operator's totals.
SKIPPED_PATHS = re.compile(r"/(sign-out|forget|api/reader|metrics|desk.*|api/invitations|(api/)?export)")
REVERSE_VERDICTS = """
MATCH (reader:Reader)-[love:LOVES]->(book:Book) WHERE book.id IN $books AND NOT reader.id IN ['ann', 'bob']
MATCH (other:Reader {id: replace(reader.id, 'parlour', 'space')})
DELETE love CREATE (other)-[:HATES {rating: 1.0}]->(book)
"""


@pytest.fixture(params=[0, 10**6], ids=["shared model", "own models"])
def max_size(request, monkeypatch):
    monkeypatch.setattr("booklook.model_views.MAX_SIZE_FOR_OWN_MODELS", request.param)


def request_every_route(club, client):
    """The status and body of each route's answer, about each rare book and about one that many have rated."""
    routes = [route for route in iter_route_contexts(club.app.routes) if not SKIPPED_PATHS.fullmatch(route.path)]
    answers = {}
    for method, path in sorted((method, route.path) for route in routes for method in route.methods or ()):
        for book in [*LOVER_COUNTS, "emma"] if method == "GET" else ["single"]:
            query = {"book": book, "love": book, "text": "rare", "member": ["ann", "bob"], "top": 100}
            values = {"book": book} | ({"rating": 5} if path == "/api/ratings" else {"state": "wants"})
            body = {} if method == "GET" else {"json" if path.startswith("/api/") else "data": values}
            answer = client.request(method, path, params=query, **body)
            answers[method, path, book] = answer.status_code, answer.text
    return answers


@pytest.mark.usefixtures("max_size")
def test_every_route_ignores_small_groups_of_strangers(library):
    """ann listens to cy, who is not her friend."""
    load(library, two_camps(), "the club")
    ratings = [(f"parlour{index}", book, 5) for book, count in LOVER_COUNTS.items() for index in range(count)]
    ratings += [("ann", "mixed", 5), ("bob", "mixed", 5), ("ann", "single", 5), ("cy", "single", 5)]
    books = [(book, f"Rare {book}", f"Author {book}") for book in LOVER_COUNTS]
    load(library, catalogue(ratings, books=books), "rare books")
    train(library, "hybrid", {})
    with Backend(library) as backend, serving(backend) as club:
        ann = club.reader("ann")

        def reverse_verdicts(*books):
            """The model file keeps what it learned from the earlier verdicts."""
            library.graph.driver.execute_query(REVERSE_VERDICTS, books=books)
            library.fresh_snapshot()
            backend.service.refresh()

        def get_guest_list(book):
            rows = club.operator.read("/api/guest-recommendations", love=book, among=["emma", "dune", "kim"])
            return [(row["book"], row["love"], row["score"]) for row in rows]

        assert get_guest_list("single") == get_guest_list("quartet") == get_guest_list("unrated")
        assert get_guest_list("mill") != get_guest_list("unrated")

        before = [request_every_route(club, client) for client in (ann, club.operator)]
        answered = {path for (method, path, _), (status, _) in before[0].items() if (method, status) == ("GET", 200)}
        assert answered > {"/", "/why", "/pick", "/start", "/search", "/api/similar", "/api/explanation", "/api/picks"}
        reverse_verdicts("single", "quartet")
        assert request_every_route(club, club.operator) == before[1]
        reverse_verdicts("mixed")
        assert request_every_route(club, ann) == before[0]
        assert request_every_route(club, club.operator) != before[1]  # to whom all six are strangers


@pytest.mark.usefixtures("max_size")
def test_small_club_gets_lists_from_friends_authors_and_series(library):
    """No book has five raters."""
    books = [("emma", "Emma", "Jane Austen"), ("pers", "Persuasion", "Jane Austen"), ("kim", "Kim", "Rudyard Kipling")]
    books += [(f"disc{number}", f"Disc {number} (Discworld, #{number})", "Terry Pratchett") for number in (1, 2, 3)]
    books += [(f"aa{index}", f"Filler {index}", f"Author {index}") for index in range(8)]
    ratings = [("ann", "emma", 5), ("ann", "disc1", 5), ("bob", "emma", 5), ("bob", "kim", 5), ("bob", "aa0", 1)]
    ratings += [("cy", "emma", 5), ("cy", "aa1", 5), ("cy", "kim", 1)]
    small = catalogue(ratings, books=books, friends=[("ann", "bob"), ("bob", "ann"), ("ann", "cy")])
    load(library, replace(small, books=small.books.assign(**series_in(small.books["title"]))), "a club")
    train(library, "hybrid", {})
    with Backend(library) as backend, serving(backend) as club:
        ann = club.reader("ann")
        assert {row["book"]: row["reason"] for row in ann.read("/api/recommendations", top=3)} == {
            "kim": "1 friend who, like you, loved Emma loved this. Your friend bob loved it.",
            "pers": "You loved Emma, also by Jane Austen. Too few readers have rated this to say more.",
            "disc2": "You loved Disc 1, earlier in this series. Too few readers have rated this to say more.",
        }
        assert [(row["loves"], row["hates"]) for row in ann.read("/api/search", text="kim")] == [(1, 0)]
        assert "Loved by 1 of 1 among you and your friends" in ann.get("/why", params={"book": "kim"}).text
        assert "Too few readers have rated this" in ann.get("/search", params={"text": "persuasion"}).text
