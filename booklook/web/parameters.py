"""What several routes take. Dependencies are async, as FastAPI would give each plain one a thread."""

from typing import Annotated

from fastapi import Depends, Form, HTTPException, Query, Request
from pydantic import StringConstraints

from booklook.club.invitations import Caller
from booklook.web.backend import Backend
from booklook.web.limits import LONGEST_LIST, LONGEST_TEXT, MOST_NAMED

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]
MaybeText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT)]
Texts = Annotated[tuple[Text, ...], Query(max_length=MOST_NAMED)]
Top = Annotated[int, Query(ge=1, le=LONGEST_LIST, description="How many books.")]
BookName = Annotated[Text, Query(description="An id, an ISBN or a title. `id:` in front rules out a title.")]
OwnPage = Annotated[str, Form(pattern=r'^/([a-z-]+(/[a-z-]+)*)?(\?[!"$-~]*)?$')]  # a redirect target on this site


async def _backend(request: Request) -> Backend:
    return request.app.state.backend


async def _viewer(
    request: Request,
    reader: Annotated[Text | None, Query(description="Whom the operator acts for. A reader need not say.")] = None,
) -> str | None:
    caller: Caller = request.state.caller
    if not caller.is_operator and reader not in (None, caller.reader):
        raise HTTPException(403, "A reader's token acts as that reader alone.")
    return caller.reader or reader


async def _subject(viewer: Annotated[str | None, Depends(_viewer)]) -> str:
    if viewer is None:
        raise HTTPException(422, "Say which reader this is for, with ?reader=ID.")
    return viewer


async def operator_only(request: Request) -> None:
    if not request.state.caller.is_operator:
        raise HTTPException(403, "Only the library's operator can do this.")


Served = Annotated[Backend, Depends(_backend)]
Viewer = Annotated[str | None, Depends(_viewer)]  # None is the operator, who sees everything
Subject = Annotated[str, Depends(_subject)]  # the reader whose shelves a request is about
