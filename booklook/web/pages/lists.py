from typing import Annotated

from fastapi import APIRouter, Query, Response

from booklook.club import friendships, shelf
from booklook.errors import NoModelError
from booklook.lists.filters import Filters
from booklook.lists.members import MOST_MEMBERS
from booklook.web.limits import LONGEST_LIST
from booklook.web.pages.visit import Visiting
from booklook.web.parameters import MaybeText, Text, Top
from booklook.web.problems import MISTAKES, mistake_in
from booklook.web.rendering import see_other
from booklook_loaders.shelves import State

router = APIRouter()

MAX_READ_SHARE = 0.5  # of a group's members, when its pick includes books that some have read


@router.get("/")
def list_page(
    visit: Visiting,
    top: Top = 10,
    tag: Annotated[MaybeText, Query()] = "",
    since: Annotated[str, Query(pattern=r"^[0-9]{0,4}$")] = "",
    new_authors: bool = False,
) -> Response:
    opinions = _opinions(visit)
    if not opinions and not visit.request.query_params:
        return see_other("/start")
    filters = Filters(tags=(tag,) if tag else (), since=int(since) if since else None, new_authors=new_authors)
    offers, mistake, is_untrained = [], None, False
    try:
        offers = visit.served.service.recommend(visit.reader, top, viewer=visit.reader, filters=filters)
    except NoModelError:
        is_untrained = True
    except MISTAKES as error:
        mistake = mistake_in(error)
    return visit.show(
        "list",
        [offer.book for offer in offers],
        offers=offers,
        opinions=opinions,
        steering={"tag": tag, "since": since, "new_authors": "on" if new_authors else ""},
        longer=min(top + 10, LONGEST_LIST) if len(offers) == top < LONGEST_LIST else None,
        mistake=mistake,
        is_untrained=is_untrained,
    )


@router.get("/start")
def start_page(visit: Visiting) -> Response:
    books = visit.served.service.get_starters(viewer=visit.reader)
    return visit.show("start", books, starters=books, opinions=_opinions(visit))


@router.get("/pile")
def pile_page(visit: Visiting, top: Top = 20) -> Response:
    size = shelf.sizes(visit.graph, visit.reader)[State.WANTS]
    offers, is_untrained = [], False
    if size:
        try:
            filters = Filters(from_pile=True)
            offers = visit.served.service.recommend(
                visit.reader, top, viewer=visit.reader, filters=filters, variety=False
            )
        except NoModelError:
            is_untrained = True
    return visit.show(
        "pile",
        [offer.book for offer in offers],
        offers=offers,
        size=size,
        longer=min(top + 20, LONGEST_LIST) if len(offers) == top < min(size, LONGEST_LIST) else None,
        is_untrained=is_untrained,
    )


@router.get("/pick")
def pick_page(
    visit: Visiting,
    member: Annotated[tuple[Text, ...], Query(max_length=MOST_MEMBERS - 1)] = (),
    include_read: bool = False,
) -> Response:
    service, reader = visit.served.service, visit.reader
    picks, is_untrained = {}, False
    if set(member) - {reader}:
        try:
            rows = service.pick([reader, *member], viewer=reader, max_read=MAX_READ_SHARE if include_read else 0)
            picks = {row["book"]: row for row in rows}
        except NoModelError:
            is_untrained = True
    books = service.describe(list(picks), viewer=reader)
    return visit.show(
        "pick",
        books,
        picks=[(book, picks[book.book]) for book in books],
        friends=friendships.circle_of(visit.graph, reader).friends,
        chosen=member,
        include_read=include_read,
        is_untrained=is_untrained,
    )


def _opinions(visit: Visiting) -> int:
    sizes = shelf.sizes(visit.graph, visit.reader)
    return sizes[State.LOVES] + sizes[State.HATES] + sizes[State.ABANDONED]
