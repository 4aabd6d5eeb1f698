from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from booklook.club.enrolment import ReaderExistsError, enrol_invitee
from booklook.web.api.bodies import Health, Invitation
from booklook.web.parameters import Served, Subject, operator_only
from booklook.web.problems import away

router = APIRouter(tags=["operations"])
OPERATOR_ONLY = [Depends(operator_only)]


@router.get("/health")
async def health(served: Served) -> Health:
    """200 while Neo4j answers, and 503 while it does not."""
    if not served.is_up:
        raise away()
    return Health(status="ok", model=served.service.model_name)


@router.get("/metrics", dependencies=OPERATOR_ONLY, response_class=PlainTextResponse)
async def metrics(request: Request) -> PlainTextResponse:
    """For Prometheus."""
    return PlainTextResponse(generate_latest(request.app.state.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.post("/api/invitations", dependencies=OPERATOR_ONLY, status_code=201)
def invite(
    request: Request,
    served: Served,
    reader: Subject,
    confirm: Annotated[bool, Query(description="Required to invite a reader who exists.")] = False,
) -> Invitation:
    """Make a link that acts as one reader, who may be new."""
    try:
        enrol_invitee(served.library, reader, allow_existing=confirm)
    except ReaderExistsError as error:
        raise HTTPException(409, f"{error} To make the link, add confirm=true.") from None
    token = served.invitations.issue(reader)
    return Invitation(reader=reader, token=token, link=request.app.state.site.link(token))


@router.delete("/api/invitations", dependencies=OPERATOR_ONLY, status_code=204)
def revoke(served: Served, reader: Subject) -> None:
    """End all of a reader's links."""
    served.invitations.revoke(reader)
