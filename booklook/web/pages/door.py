from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from booklook.web.parameters import MaybeText
from booklook.web.rendering import render, see_other

router = APIRouter()


@router.get("/invitation")
async def invitation_page(request: Request) -> Response:
    return render(request, "invitation")


@router.post("/invitation")
async def sign_in(request: Request, link: Annotated[MaybeText, Form()] = "") -> Response:
    token = link.rpartition("#")[2]
    if not request.app.state.doorkeeper.holder(token):
        return render(request, "invitation", status=401, is_wrong=True)
    return _with_token(request, token, "/")


@router.get("/sign-out")
async def confirm_sign_out(request: Request) -> Response:
    return render(request, "confirm_sign_out")


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    return _with_token(request, "", "/invitation")


def _with_token(request: Request, token: str, location: str) -> Response:
    response = see_other(location)
    request.app.state.doorkeeper.set_cookie(response, "token", token)
    request.app.state.doorkeeper.set_cookie(response, "as", "")
    return response
