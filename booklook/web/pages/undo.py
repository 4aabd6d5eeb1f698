from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Form, Request, Response

from booklook import readers
from booklook.club.marks import ShelfChange
from booklook.club.undo import UndoConflictError, ensure_undo_keys
from booklook.graph.runner import Graph, Writer
from booklook.web.notices import Notice, get_owner
from booklook.web.pages.visit import Visiting, attach_notice
from booklook.web.parameters import OwnPage, Served, Text, operator_only
from booklook.web.problems import MISTAKES, mistake_in
from booklook.web.rendering import see_other

router = APIRouter()

NoticeId = Annotated[Text, Form()]


@router.post("/undo")
def undo_change(visit: Visiting, later: BackgroundTasks, notice: NoticeId, back: OwnPage = "/") -> Response:
    result = _revert_change(visit.request, later, visit.graph, notice)
    return visit.go(attach_notice(visit.request, back, result))


@router.post("/desk/undo", dependencies=[Depends(operator_only)])
def undo_desk_change(
    request: Request, served: Served, later: BackgroundTasks, notice: NoticeId, back: OwnPage = "/desk"
) -> Response:
    return see_other(attach_notice(request, back, _revert_change(request, later, served.library.graph, notice)))


def _revert_change(request: Request, later: BackgroundTasks, graph: Graph, notice_id: str) -> Notice:
    store, (caller, reader) = request.app.state.notices, get_owner(request)
    notice = store.get_all((caller, reader)).get(notice_id)
    if not (notice and (change := notice.change)):
        return Notice("That was already undone, or can no longer be undone. Nothing changed.", is_refusal=True)

    def write(writer: Writer) -> None:
        if ensure_undo_keys(writer, list(notice.undo_keys)) != notice.undo_keys:
            raise UndoConflictError
        change.revert(writer)

    try:
        graph.transact(write)
    except MISTAKES as error:
        return Notice(mistake_in(error), row_number=notice.row_number, is_refusal=True)
    store.discard(reader, lambda other: other.change is change)
    if isinstance(change, ShelfChange) and change.book_rows and not change.before:
        later.add_task(request.state.turns.run, readers.drop_unshelved, request.app.state.backend.library)
    return Notice("Undone.", row_number=notice.row_number)
