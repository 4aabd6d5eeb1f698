"""Turn each kind of failure into a status and one line: JSON for a program, and a page for a person."""

import logging
import re

from fastapi.exceptions import RequestValidationError
from neo4j.exceptions import Neo4jError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from booklook.club.uploads import TooLargeError
from booklook.errors import BookLookError, ForbiddenError, GraphAwayError, NoModelError, NotFoundError
from booklook.web.rendering import render
from booklook_loaders.errors import InputError

MISTAKES = (BookLookError, InputError)
HANDLED = (HTTPException, RequestValidationError, *MISTAKES)
STATUSES = {ForbiddenError: 403, NotFoundError: 404, NoModelError: 409, TooLargeError: 413}
FOR_PROGRAMS = ("/api/", "/metrics", "/health", "/openapi.json")
OPTION = re.compile(r"(?<!\S)--(tag|not-tag|since|among|max-read|prune|same-ids|caution|from)\b")
# A bracket, a clause or a sentence that names a command
COMMAND = re.compile(r" \(`booklook [^`]*`\)|(?:[.;] |, or )(?:(?![.;] |, or ).)*(?<!\()`booklook .*?(?=\.?$|\. )")

log = logging.getLogger(__name__)


def away() -> HTTPException:
    return HTTPException(503, "The library is away. Try again in a moment.", {"Retry-After": "2"})


async def refusal(request: Request, error: Exception) -> Response:
    caller = getattr(request.state, "caller", None)
    problem = as_http(error, has_terminal=bool(caller and caller.is_operator))
    status, headers = problem.status_code, problem.headers
    if request.scope["path"].startswith(FOR_PROGRAMS):
        return JSONResponse({"detail": problem.detail}, status, headers)
    page = "invitation" if status == 401 else "problem"
    return render(request, page, status=status, headers=headers, detail=problem.detail)


def as_http(error: Exception, *, has_terminal: bool = False) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, RequestValidationError):  # whose usual answer would repeat the input
        first = error.errors()[0]
        return HTTPException(422, f"{'.'.join(map(str, first['loc'][1:] or first['loc']))}: {first['msg']}.")
    if isinstance(error, GraphAwayError) or isinstance(error.__cause__, Neo4jError):
        log.warning("%s", error)  # it names the server, which is no reader's business
        return away()
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)
    message = str(error) if has_terminal else COMMAND.sub("", str(error))
    # The messages name the command line's options, which are parameters here.
    return HTTPException(status, OPTION.sub(lambda option: option[1].replace("-", "_"), message))


def mistake_in(error: Exception) -> str:
    """The line to show beside a form. A failure that the form cannot mend is raised again."""
    if (problem := as_http(error)).status_code not in (413, 422):
        raise error
    return problem.detail
