from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, UploadFile

from booklook import readers
from booklook.club import own_data
from booklook.club.uploads import import_upload
from booklook.web.api.bodies import Imported
from booklook.web.parameters import Served, Subject
from booklook.web.turns import IN_TURN

router = APIRouter(prefix="/api", tags=["data"])


class Download(Response):
    media_type = "application/zip"


@router.post("/import", response_model=Imported, dependencies=IN_TURN)
def import_export(
    request: Request,
    served: Served,
    reader: Subject,
    file: UploadFile,
    prune: Annotated[bool, Query(description="Remove what has gone since the last import.")] = False,
    same_ids: Annotated[bool, Query(description="The operator means the reader whom a `load` brought.")] = False,
) -> Any:
    """Bring in shelves from Goodreads, StoryGraph, LibraryThing or BookWyrm."""
    is_own = not request.state.caller.is_operator  # a reader's token has settled who they are
    data = file.file.read()
    return import_upload(served.library, reader, data, may_be_new=not is_own, same_ids=is_own or same_ids, prune=prune)


@router.get("/export", response_class=Response, responses={200: {"content": {Download.media_type: {}}}})
def export(request: Request, served: Served, reader: Subject) -> Download:
    """A reader's data, as a zip of the CSV files that `booklook load` restores."""
    headers = {"Content-Disposition": 'attachment; filename="booklook.zip"'}
    is_own = not request.state.caller.is_operator
    return Download(own_data.export_zip(served.library, reader, include_reading_data=is_own), headers=headers)


@router.delete("/reader", status_code=204, dependencies=IN_TURN)
def forget(served: Served, reader: Subject) -> None:
    """Delete a reader, with their shelves, friendships, requests, invitations and the books that only they had."""
    readers.delete(served.library, reader)  # the Service then rebuilds the cache, in the background
