"""The JSON API. Ids go in the query and not the path, since an id may hold any character."""

from typing import Any

from fastapi import APIRouter

from booklook.web.api import books, data, friends, lists, operations, shelves
from booklook.web.api.bodies import Problem
from booklook.web.gate import PUBLIC_PATHS

PROBLEMS = {
    400: "The body cannot be parsed.",
    401: "There is no valid token.",
    403: "The token may not do this.",
    404: "There is no such reader or book.",
    409: "No model has been trained, or an invited reader exists already.",
    413: "The body is too large.",
    422: "The request has a mistake.",
    429: "Too many requests. See Retry-After.",
    503: "Neo4j is away, a load is under way, or too many uploads and deletions wait.",
}

router = APIRouter(responses={status: {"model": Problem, "description": text} for status, text in PROBLEMS.items()})
for routes in (lists, books, shelves, friends, data, operations):
    router.include_router(routes.router)


def with_token_scheme(description: dict[str, Any]) -> dict[str, Any]:
    """The gate checks tokens before any route runs, so FastAPI cannot see that it does."""
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, methods in description["paths"].items():
        for operation in methods.values():
            operation["security"] = [] if path in PUBLIC_PATHS else [{"token": []}]
    return description
