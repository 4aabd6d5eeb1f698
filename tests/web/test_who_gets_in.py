"""Tokens, cookies, origins, hosts and limits."""

import gzip
import re
from http.client import HTTPConnection

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

from booklook.club import uploads
from booklook.club.invitations import Invitations, hash_of
from booklook.club.uploads import LARGEST_UPLOAD
from booklook.web.limits import LARGEST_BODY
from tests.web.club import export, serving

PUBLIC = {"/health", "/openapi.json", "/invitation"}


def private_routes(club):
    """Straight from the app, so that a new route is tried too."""
    routes = list(iter_route_contexts(club.app.routes))
    assert [route.path for route in routes if isinstance(route.original_route, Mount)] == ["/static"]
    found = [(method, route.path) for route in routes if route.path not in PUBLIC for method in route.methods or ()]
    assert {("GET", "/"), ("DELETE", "/api/reader")} < set(found)
    return found


def revision(club):
    return club.library.graph.read("store/get_library")[0]["library"]["revision"]


def test_every_private_route_needs_a_valid_token(club):
    hashed = club.client(hash_of(club.reader("ann").token))
    for method, path in [*private_routes(club), ("GET", "/docs"), ("GET", "/health/"), ("GET", "/static")]:
        for client in (club.nobody, hashed):
            assert client.request(method, path, params={"reader": "ann"}).status_code == 401, (method, path)


def test_health_the_description_static_files_and_the_invitation_are_public(club):
    for path in [*PUBLIC, "/static/style.css"]:
        assert club.nobody.get(path).status_code == 200
    assert club.nobody.get("/static/%2e%2e/app.py").status_code == 404


def test_every_private_route_refuses_another_readers_token(club):
    eve = club.reader("eve")
    before = revision(club)
    for method, path in private_routes(club):
        response = eve.request(method, path, params={"reader": "ann"})
        expected = {"GET": 200, "POST": 303}[method] if path == "/sign-out" else 403
        assert response.status_code == expected, (method, path)
    assert revision(club) == before


def test_a_reader_cannot_do_the_operators_work_even_on_themselves(club):
    eve = club.reader("eve")
    for method, path in private_routes(club):
        if re.search("desk|invitations|metrics", path):
            assert eve.request(method, path, data={"reader": "eve"}).status_code == 403


def test_only_the_operator_can_open_another_readers_pages(club):
    assert club.operator.get("/").headers["location"] == "/desk"
    operator = club.client(club.operator.token)
    operator.post("/desk/open", data={"reader": "ann"})
    assert "Emma" in operator.get("/shelves").text
    assert "Emma" not in club.reader("eve").get("/shelves", headers={"Cookie": "booklook-as=ann"}).text


def test_a_link_from_the_command_line_works_until_it_is_revoked(club, booklook):
    made = booklook.json("invite", "Zoë / & #1", "--url", "https://Books.Example.org:443/")
    assert made["link"] == f"https://books.example.org/invitation#{made['token']}"
    zoe, other = club.client(made["token"]), club.reader("eve")
    assert zoe.rate("emma", 5)["state"] == "loves"
    assert club.operator.books("/api/shelf", reader="Zoë / & #1") == ["emma"]
    assert {"reader": "Zoë / & #1", "links": 1} in booklook.json("invitations")

    booklook("invite", "Zoë / & #1", "--revoke")
    assert (zoe.get("/api/shelf").status_code, other.get("/api/shelf").status_code) == (401, 200)
    assert "no link" in booklook.error("invite", "Zoë / & #1", "--revoke")


def test_a_lasting_token_for_the_operator(club, booklook):
    site = club.client(booklook.json("invite", "--operator")["token"])
    invited = club.client(site.post("/api/invitations", params={"reader": "ida"}).json()["token"])
    assert invited.read("/api/shelf") == []
    site.delete("/api/invitations", params={"reader": "ida"})
    booklook("invite", "--operator", "--revoke")
    assert [client.get("/api/search?text=emma").status_code for client in (invited, site)] == [401, 401]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["invite"], "either a READER or --operator"),
        (["invite", " "], "needs 1 to 1,000 characters"),
        (["invite", "ann", "--url", "https://books.example.org/club"], "with no path"),
    ],
)
def test_a_mistaken_invitation_gets_one_line(club, booklook, arguments, cause):
    assert cause in booklook.error(*arguments)


def test_only_a_hash_is_stored_and_it_fits_no_other_library(club):
    token = club.reader("ann").token
    files = [file for file in club.library.home.rglob("*") if file.is_file()]
    assert not [file for file in files if token in str(file) or token.encode() in file.read_bytes()]
    assert [file.stat().st_mode & 0o077 for file in files if hash_of(token) in file.name] == [0]
    assert Invitations(club.library.home, "another library").holder(token) is None


def test_fetching_a_link_does_nothing_and_posting_it_sets_a_guarded_cookie(club):
    browser, link = club.client(), club.app.state.site.link(club.reader("ann").token)
    assert "set-cookie" not in browser.get(link).headers
    assert browser.post("/invitation", data={"link": link + "x"}).status_code == 401

    answer = browser.post("/invitation", data={"link": link})
    assert answer.headers["location"] == "/"
    assert all("HttpOnly" in cookie and "SameSite=lax" in cookie for cookie in answer.headers.get_list("set-cookie"))
    assert browser.get("/shelves").status_code == 200
    browser.post("/sign-out")
    assert browser.get("/shelves").status_code == 401


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
    ids=["another origin", "a hidden origin", "another port"],
)
def test_every_cross_site_write_is_refused(club, headers):
    ann = club.reader("ann")
    before = revision(club)
    for method, path in [*private_routes(club), ("POST", "/invitation")]:
        if method != "GET":
            answer = ann.request(method, path, headers=headers)
            assert (answer.status_code, "Another site" in answer.text) == (403, True), (method, path)
    assert revision(club) == before


def test_behind_a_proxy_only_the_public_name_is_added_and_cookies_need_https(club):
    public = {"Host": "books.example.org", "Origin": "https://books.example.org"}
    assert club.nobody.get("/health", headers=public).status_code == 400
    with serving(club.backend, "https://books.example.org") as proxied:
        answer = proxied.nobody.post("/invitation", data={"link": proxied.operator.token}, headers=public)
        assert re.match(r"__Host-booklook-token=.*; Secure", answer.headers.get_list("set-cookie")[0])
        assert proxied.operator.get("/metrics", headers={"Host": "books.example.org.other.example"}).status_code == 400


def test_answers_are_not_stored_and_may_load_nothing_foreign_or_inline(club):
    for answer in (club.nobody.get("/"), club.reader("ann").get("/")):
        policy = answer.headers["content-security-policy"]
        assert {source for rule in policy.split("; ") for source in rule.split()[1:]} == {"'none'", "'self'"}
        assert (answer.headers["cache-control"], answer.headers["referrer-policy"]) == ("no-store", "same-origin")


@pytest.mark.parametrize(("path", "size"), [("/api/import", 2 * LARGEST_UPLOAD), ("/mark", LARGEST_BODY + 1)])
def test_a_large_body_is_refused_before_it_is_sent(club, path, size):
    connection = HTTPConnection(club.url.removeprefix("http://"), timeout=60)
    connection.request("POST", path, headers=dict(club.reader("ann").headers) | {"content-length": size})
    answer = connection.getresponse()
    assert (answer.status, b" can have " in answer.read()) == (413, True)
    connection.close()


def test_a_body_that_hides_its_size_is_refused(club, monkeypatch):
    eve = club.reader("eve")
    before = revision(club)
    chunks = iter([b" " * LARGEST_BODY, b"{}"])
    assert eve.put("/api/ratings", content=chunks, headers={"Content-Type": "application/json"}).status_code == 413
    assert eve.upload(gzip.compress(b"a" * (LARGEST_UPLOAD + 1))).status_code == 413
    assert "Parquet" in eve.upload(gzip.compress(b"PAR1")).json()["detail"]
    monkeypatch.setattr(uploads, "MOST_ROWS", 1)
    assert eve.upload(export(("Emma", "Jane Austen", 5), ("Dune", "Frank Herbert", 1))).status_code == 413
    assert revision(club) == before


def test_a_long_list_is_refused_and_the_limit_named(club):
    ann = club.reader("ann")
    for parameters in ({"top": 101}, {"among": ["emma"] * 101}):
        answer = ann.get("/api/recommendations", params=parameters)
        assert (answer.status_code, "100" in answer.json()["detail"]) == (422, True)


def test_each_reader_has_a_rate_of_their_own_and_the_operator_none(club):
    with serving(club.backend, reader_rate=0.001) as slow:
        ann, ann_elsewhere, bob = slow.reader("ann"), slow.reader("ann"), slow.reader("bob")
        answers = [client.get("/api/friends") for client in (ann, ann_elsewhere, bob)]
        assert [answer.status_code for answer in answers] == [200, 429, 200]
        assert int(answers[1].headers["retry-after"]) > 0
        assert {slow.operator.get("/metrics").status_code for _ in range(3)} == {200}
    with serving(club.backend, operator_rate=0.001) as slow:
        assert [slow.operator.get("/metrics").status_code for _ in range(2)] == [200, 429]
