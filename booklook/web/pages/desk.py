from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response

from booklook import readers, upkeep
from booklook.club.enrolment import InvitationChange, ReaderExistsError, enrol_invitee
from booklook.club.undo import ensure_undo_keys
from booklook.web.backend import Backend
from booklook.web.notices import Notice, get_owner
from booklook.web.pages.visit import attach_notice, open_as
from booklook.web.parameters import Served, Text, operator_only
from booklook.web.rendering import render, see_other

router = APIRouter(dependencies=[Depends(operator_only)])

Reader = Annotated[Text, Form()]
Confirmed = Annotated[bool, Form()]


@router.get("/desk")
def desk_page(request: Request, served: Served) -> Response:
    return _show(request, served)


@router.post("/desk/invite")
def invite_reader(request: Request, served: Served, reader: Reader, sure: Confirmed = False) -> Response:
    try:
        is_new_reader = enrol_invitee(served.library, reader, allow_existing=sure)
    except ReaderExistsError as error:
        return render(request, "confirm_invite", invitee=reader, book_count=error.book_count)
    token = served.invitations.issue(reader)
    notice = Notice(
        f"You invited {reader}.",
        change=InvitationChange(served.invitations, reader, token, is_new_reader),
        undo_keys=ensure_undo_keys(served.library.graph, [reader]),
    )
    invitation = {"reader": reader, "link": request.app.state.site.link(token), "is_new_reader": is_new_reader}
    notice_id = request.app.state.notices.add(get_owner(request), notice)
    return _show(request, served, invitation=invitation, notice_id=notice_id)


@router.post("/desk/revoke")
def revoke_links(request: Request, served: Served, reader: Reader, sure: Confirmed = False) -> Response:
    link_count = served.invitations.revoke(reader) if sure else dict(served.invitations.holders()).get(reader)
    if not link_count:
        notice = Notice(f"{reader} no longer has a link, so nothing changed.", is_refusal=True)
    elif sure:
        notice = Notice(f"Links revoked for {reader}: {link_count}.")
    else:
        return render(request, "confirm_revoke", invitee=reader, link_count=link_count)
    return see_other(attach_notice(request, "/desk", notice))


@router.post("/desk/open")
def open_as_reader(request: Request, served: Served, reader: Reader) -> Response:
    readers.require(served.library.graph, reader)
    return open_as(request, reader, "/")


def _show(request: Request, served: Backend, **values: Any) -> Response:
    invited = [(reader, links) for reader, links in served.invitations.holders() if reader]
    facts = upkeep.status(served.library) | {"model": served.service.model_name}
    return render(request, "desk", facts=facts, invited=invited, here="/desk", **values)
