"""What every request must pass before any route sees it. A new route is private unless it is listed here."""

import math

from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from booklook.club.invitations import Caller
from booklook.club.uploads import LARGEST_UPLOAD, UPLOAD_MEGABYTES
from booklook.web.backend import Backend
from booklook.web.doorkeeper import Doorkeeper
from booklook.web.limits import COSTLY_PATHS, COSTLY_REQUEST, LARGEST_BODY, UPLOAD_PATHS
from booklook.web.problems import away, refusal
from booklook.web.site import Site
from booklook.web.throttle import Throttle
from booklook.web.turns import Turns

PUBLIC_PATHS = frozenset({"/health", "/openapi.json", "/invitation"})
PUBLIC_FOLDER = "/static/"
NEED_NO_GRAPH = frozenset({"/metrics", "/sign-out"})
SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
BOOK_NAMES = ("love", "hate", "among")  # parameters that repeat, where each value may take a search


class Gate:
    def __init__(self, app: ASGIApp, backend: Backend, site: Site, doorkeeper: Doorkeeper) -> None:
        self._app, self._backend, self._site, self._doorkeeper = app, backend, site, doorkeeper
        self._readers, self._operator = Throttle(site.reader_rate), Throttle(site.operator_rate)
        self._turns = Turns()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path = Request(scope), scope["path"]
        try:
            self._check_origin(request)
            if path not in PUBLIC_PATHS and not path.startswith(PUBLIC_FOLDER):
                request.state.caller = caller = self._identify(request)
                self._check_rate(caller, _cost(request, path))
                request.state.turns = self._turns
                if not self._backend.is_up and path not in NEED_NO_GRAPH:
                    raise away()
            # The limiter also counts a body that does not declare its length.
            answer: ASGIApp = RequestBodyLimitMiddleware(self._app, _body_limit(request, path))
        except HTTPException as error:
            answer = await refusal(request, error)
        await answer(scope, receive, send)

    def _check_origin(self, request: Request) -> None:
        """A browser says where a write comes from. Another program does not, and has no cookie to abuse."""
        if request.method in SAFE_METHODS:
            return
        headers = request.headers
        own = (None, self._site.url, f"http://{headers.get('host')}")
        if headers.get("origin") not in own or headers.get("sec-fetch-site") not in (None, "same-origin", "none"):
            raise HTTPException(403, "Another site sent this request, so nothing changed.")

    def _identify(self, request: Request) -> Caller:
        if caller := self._doorkeeper.caller(request):
            return caller
        advice = "Send a valid token, as `Authorization: Bearer TOKEN`."
        raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})

    def _check_rate(self, caller: Caller, cost: int) -> None:
        throttle = self._operator if caller.is_operator else self._readers
        if seconds := math.ceil(throttle.wait(caller, cost)):
            advice = f"That is more than {throttle.rate:g} requests a second. Try again in {seconds} s."
            raise HTTPException(429, advice, {"Retry-After": str(seconds)})


def _cost(request: Request, path: str) -> int:
    names = sum(len(request.query_params.getlist(name)) for name in BOOK_NAMES)
    return max(names, COSTLY_REQUEST if path in COSTLY_PATHS else 1)


def _body_limit(request: Request, path: str) -> int:
    is_upload = path in UPLOAD_PATHS
    limit = LARGEST_BODY + LARGEST_UPLOAD * is_upload
    if int(request.headers.get("content-length", 0)) <= limit:  # the HTTP parser has checked that it is a number
        return limit
    if is_upload:
        raise HTTPException(413, f"An upload can have {UPLOAD_MEGABYTES} MB. Split the file.")
    raise HTTPException(413, f"A request can have {LARGEST_BODY // 2**10} kB.")
