from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Query, Response

from booklook import readers
from booklook.club import shelf
from booklook.club.marks import Mark, ShelfChange, mark_book
from booklook.web.notices import Notice
from booklook.web.pages.visit import Visiting, attach_notice
from booklook.web.parameters import OwnPage, Text
from booklook_loaders.shelves import State

router = APIRouter()

PAGE = 50
RESULT_TEXTS = {  # after a change, and when the book has that mark already
    "loves": ("You loved", "That book is already marked as loved."),
    "hates": ("You didn't love", "That book is already marked as not loved."),
    "wants": ("On your pile:", "That book is already on your pile."),
    "dismissed": ("Dismissed:", "That book is already dismissed."),
    "none": ("Off your shelves:", "That book is already off your shelves."),
}


@router.get("/shelves")
def shelves_page(
    visit: Visiting, state: State | None = None, page: Annotated[int, Query(ge=1, le=10**6)] = 1
) -> Response:
    sizes = shelf.sizes(visit.graph, visit.reader)
    entries = shelf.entries(visit.graph, visit.reader, [state] if state else [], (page - 1) * PAGE, PAGE)
    return visit.show(
        "shelves",
        [entry.book for entry in entries],
        entries=entries,
        sizes=sizes,
        chosen=state,
        page=page,
        has_more=page * PAGE < (sizes[state] if state else sum(sizes.values())),
        scale=visit.served.library.header().scale,
    )


@router.post("/mark")
def mark(
    visit: Visiting,
    later: BackgroundTasks,
    book: Annotated[Text, Form()],
    state: Annotated[Mark, Form()],
    back: OwnPage = "/",
    place: Annotated[int, Form(ge=0)] = 0,
) -> Response:
    """Then go back to the same place on the same page."""
    library, service, reader = visit.served.library, visit.served.service, visit.reader
    found = service.describe([book], viewer=reader)
    text, unchanged_text = RESULT_TEXTS[state]
    notice = visit.try_change(
        Notice(text, ("book", book), found[0].name if found else "", place),
        lambda previous: mark_book(library, reader, book, state, previous, is_visible=bool(found)),
        unchanged_text,
    )
    if state == "none" and isinstance(notice.change, ShelfChange) and notice.change.book_rows:
        later.add_task(visit.request.state.turns.run, readers.drop_unshelved, library)
    if back.startswith("/why") and not service.describe([book], viewer=reader):
        back = "/shelves"  # the page of a private book goes with it
    return visit.go(attach_notice(visit.request, back, notice))
