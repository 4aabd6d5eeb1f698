from typing import Annotated, Any

from fastapi import APIRouter, Query

from booklook.web.api.bodies import Explained, Found, Similar
from booklook.web.parameters import BookName, Served, Subject, Text, Top, Viewer

router = APIRouter(prefix="/api", tags=["books"])


@router.get("/search", response_model=list[Found])
def search(served: Served, viewer: Viewer, text: Annotated[Text, Query()], top: Top = 10) -> Any:
    """Find books by title, author, id or ISBN."""
    return [book.as_dict() for book in served.service.search(text, top, viewer=viewer)]


@router.get("/similar", response_model=list[Similar])
def similar(served: Served, viewer: Viewer, book: BookName, top: Top = 10) -> Any:
    """What the readers who loved a book also loved, and didn't."""
    return served.service.similar(book, top, viewer=viewer)[1]


@router.get("/explanation", response_model=Explained)
def explain(served: Served, reader: Subject, book: BookName) -> Any:
    """The case for and against one book."""
    return served.service.explain(reader, book, viewer=reader).as_dict()


@router.get("/starters", response_model=list[Found])
def list_starters(served: Served, viewer: Viewer) -> Any:
    """Well-known, divisive books, to ask a newcomer about."""
    return [book.as_dict() for book in served.service.get_starters(viewer=viewer)]
