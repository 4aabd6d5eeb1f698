from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response, UploadFile

from booklook.club.uploads import MOST_ROWS, UPLOAD_MEGABYTES, import_upload
from booklook.web.api import data as api
from booklook.web.pages.visit import Visit, Visiting
from booklook.web.problems import MISTAKES, as_http, mistake_in
from booklook.web.rendering import render, see_other
from booklook.web.turns import IN_TURN

router = APIRouter()


@router.get("/data")
def data_page(visit: Visiting) -> Response:
    return _show(visit)


@router.post("/import", dependencies=IN_TURN)
def upload(visit: Visiting, file: UploadFile) -> Response:
    try:
        summary = import_upload(visit.served.library, visit.reader, file.file.read(), may_be_new=False, same_ids=True)
    except MISTAKES as error:
        return _show(visit, mistake=mistake_in(error), status=as_http(error).status_code)
    return visit.show("imported", summary=summary)


@router.get("/export")
def download(visit: Visiting) -> Response:
    return api.export(visit.request, visit.served, visit.reader)


@router.post("/forget", dependencies=IN_TURN)
def delete_account(visit: Visiting, sure: Annotated[Literal["on"], Form()]) -> Response:
    api.forget(visit.served, visit.reader)
    request = visit.request
    response: Response
    if request.state.caller.is_operator:
        response, cookie = see_other("/desk"), "as"
    else:
        request.state.caller = request.state.reader = None
        response, cookie = render(request, "forgotten", has_own_server=visit.served.has_own_server), "token"
    request.app.state.doorkeeper.set_cookie(response, cookie, "")
    return response


def _show(visit: Visit, mistake: str | None = None, **values: Any) -> Response:
    values["has_own_server"] = visit.served.has_own_server
    return visit.show("data", megabytes=UPLOAD_MEGABYTES, most_rows=MOST_ROWS, mistake=mistake, **values)
