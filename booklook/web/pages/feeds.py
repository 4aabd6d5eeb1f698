from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Response

from booklook.errors import ForbiddenError, NotFoundError
from booklook.reading import kept
from booklook.reading.feeds import limits, ranking, visits
from booklook.web.notices import Notice
from booklook.web.pages.visit import Visit, Visiting, attach_notice
from booklook.web.parameters import Text
from booklook.web.rendering import address


async def _require_in_person(visit: Visiting) -> None:
    """Every route here shows the reading record or depends on it. Even the list does, by omitting visited items."""
    if visit.request.state.caller.is_operator:
        raise ForbiddenError("Only the reader can open their feeds and their reading record.")


router = APIRouter(prefix="/feeds", dependencies=[Depends(_require_in_person)])

PAGE = 20
RECORD_PAGE = 50
FEEDBACK = {"more": True, "less": False, "none": None}
FEEDBACK_TEXTS = {  # after a change, and when the item has that feedback already
    "more": ("You will see more like that.", "You have already asked for more like that."),
    "less": ("You will see less like that.", "You have already asked for less like that."),
    "none": ("Your answer is withdrawn.", "Your answer is already withdrawn."),
}

Item = Annotated[Text, Query()]
Page = Annotated[int, Query(ge=1, le=10**6)]


@router.get("")
def feeds_page(visit: Visiting, page: Page = 1) -> Response:
    ranked = ranking.rank(visit.graph, visit.reader, PAGE, (page - 1) * PAGE)
    return visit.show("feeds", ranked=ranked, page=page, has_more=page * PAGE < ranked.total)


@router.get("/item")
def reading_page(visit: Visiting, item: Item) -> Response:
    article = ranking.article(visit.graph, visit.reader, item)
    is_recording = visits.is_recording(visit.graph, visit.reader)
    return visit.show("item", article=article, is_recording=is_recording, limits=limits)


@router.post("/visit", status_code=204)
def record_visit(visit: Visiting, item: Item, sitting: visits.Sitting) -> None:
    visits.record(visit.graph, visit.reader, item, sitting)


@router.post("/feedback")
def give_feedback(
    visit: Visiting,
    item: Item,
    feedback: Annotated[Literal["more", "less", "none"], Form()],
    page: Page = 1,
) -> Response:
    text, unchanged_text = FEEDBACK_TEXTS[feedback]
    notice = visit.try_change(
        Notice(text, ("reading", item)),
        lambda _: visits.give_feedback(visit.graph, visit.reader, item, FEEDBACK[feedback]),
        unchanged_text,
    )
    return _back_to(visit, "/feeds", notice, page)


@router.post("/recording")
def set_recording(visit: Visiting, recording: Annotated[bool, Form()]) -> Response:
    setting = "on" if recording else "off"
    notice = visit.try_change(
        Notice(f"You turned recording {setting}.", ("reading", "")),
        lambda _: visits.set_recording(visit.graph, visit.reader, recording),
        f"Recording is already {setting}.",
    )
    return _back_to(visit, "/feeds", notice)


@router.get("/record")
def record_page(visit: Visiting, page: Page = 1) -> Response:
    everything = kept.read_kept(visit.graph, visit.reader)
    entries = [row for row in everything if row["kind"] != "ReadingState"]
    return visit.show(
        "record",
        entries=entries[(page - 1) * RECORD_PAGE : page * RECORD_PAGE],
        is_empty=not everything,
        is_recording=any(row.get("recording") for row in everything),
        page=page,
        has_more=page * RECORD_PAGE < len(entries),
    )


@router.post("/record/delete")
def delete_visit(visit: Visiting, item: Item, page: Page = 1) -> Response:
    def delete(_: object) -> visits.VisitChange | None:
        with suppress(NotFoundError):  # neither the visit nor its item exists
            return visits.delete_visit(visit.graph, visit.reader, item)
        return None

    notice = visit.try_change(Notice("The visit is deleted.", ("reading", item)), delete, "It is already deleted.")
    return _back_to(visit, "/feeds/record", notice, page)


@router.post("/record/delete-all")
def delete_record(visit: Visiting, sure: Annotated[Literal["on"], Form()]) -> Response:
    visit.request.app.state.notices.discard(visit.reader, lambda notice: notice.topic[0] == "reading")
    kept.delete_kept(visit.graph, visit.reader)
    return _back_to(visit, "/feeds/record", Notice("Your record is deleted."))


def _back_to(visit: Visit, path: str, notice: Notice, page: int = 1) -> Response:
    return visit.go(attach_notice(visit.request, address(path, page=page if page > 1 else None), notice))
