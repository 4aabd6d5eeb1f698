from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from booklook.club import friendships
from booklook.club.friend_actions import apply_action
from booklook.club.undo import StaleError
from booklook.web.api.friends import expire_friends_undo
from booklook.web.notices import Notice
from booklook.web.pages.visit import Visit, Visiting, attach_notice
from booklook.web.parameters import Text
from booklook.web.problems import MISTAKES, mistake_in

router = APIRouter()

Friend = Annotated[Text, Form()]
RESULT_TEXTS = {
    "ask": "You asked {}.",
    "accept": "You and {} are now friends.",
    "decline": "You declined the request from {}.",
    "withdraw": "You withdrew your request to {}.",
    "stop": "You stopped listening to {}.",
}


@router.get("/friends")
def friends_page(visit: Visiting) -> Response:
    return _show_circle(visit)


@router.post("/friends")
def change_relation(
    visit: Visiting,
    friend: Friend,
    action: Annotated[Literal["ask", "accept", "decline", "withdraw", "stop"], Form()] = "ask",
) -> Response:
    if action == "withdraw":
        expire_friends_undo(visit.request, visit.reader, friend)
    try:
        notice = visit.try_change(
            Notice(RESULT_TEXTS[action].format(friend), ("friend", friend)),
            lambda _: apply_action(visit.graph, visit.reader, friend, action),
            other_reader=friend,
        )
    except MISTAKES as error:
        return _show_circle(visit, mistake_in(error))
    return visit.go(attach_notice(visit.request, "/friends", notice))


@router.post("/unfriend")
def end_friendship(visit: Visiting, friend: Friend, sure: Annotated[bool, Form()] = False) -> Response:
    """It has no Undo, since a friendship needs the other reader's consent."""
    if not sure:
        return visit.show("confirm_unfriend", friend=friend)
    try:
        apply_action(visit.graph, visit.reader, friend, "unfriend")
        notice = Notice(f"You and {friend} are no longer friends.")
    except StaleError as error:
        notice = Notice(str(error), is_refusal=True)
    return visit.go(attach_notice(visit.request, "/friends", notice))


def _show_circle(visit: Visit, mistake: str | None = None) -> Response:
    circle = friendships.circle_of(visit.graph, visit.reader)
    return visit.show("friends", circle=circle, mistake=mistake, status=422 if mistake else 200)
