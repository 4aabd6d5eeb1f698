"""Whose token is this?"""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from booklook.club.invitations import OPERATOR, Caller, hash_of
from booklook.web.backend import Backend
from booklook.web.site import Site

COOKIE_SECONDS = 365 * 24 * 3600


class Doorkeeper:
    def __init__(self, backend: Backend, site: Site, operator_token: str) -> None:
        """`operator_token` is good for this run only."""
        self._backend, self._site, self._operator_hash = backend, site, hash_of(operator_token)
        # Browsers let no other host, not even a sibling, set a cookie with this prefix.
        self._prefix = "__Host-booklook-" if site.is_secure else "booklook-"

    def holder(self, token: str) -> Caller | None:
        return OPERATOR if hash_of(token) == self._operator_hash else self._backend.invitations.holder(token)

    def caller(self, request: HTTPConnection) -> Caller | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        return self.holder(token.strip() if scheme.lower() == "bearer" else self.cookie(request, "token"))

    def cookie(self, request: HTTPConnection, name: str) -> str:
        return request.cookies.get(self._prefix + name, "")

    def set_cookie(self, response: Response, name: str, value: str) -> None:
        """An empty value deletes it."""
        lifetime = COOKIE_SECONDS if value else 0
        response.set_cookie(
            self._prefix + name, value, lifetime, secure=self._site.is_secure, httponly=True, samesite="lax"
        )
