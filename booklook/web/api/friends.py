from typing import Annotated

from fastapi import APIRouter, Query, Request

from booklook import readers
from booklook.club import friendships
from booklook.club.friendships import Circle
from booklook.web.parameters import Served, Subject, Text

router = APIRouter(prefix="/api", tags=["friends"])

Friend = Annotated[Text, Query(description="Another reader's id.")]


@router.get("/friends")
def list_friends(served: Served, reader: Subject) -> Circle:
    """Mutual friends, those whom the reader only listens to, and the unanswered requests."""
    readers.require(served.library.graph, reader)
    return friendships.circle_of(served.library.graph, reader)


@router.put("/friends")
def befriend(served: Served, reader: Subject, friend: Friend) -> Circle:
    """Ask for a friendship, or accept one. The answer is the same for an id that nobody has."""
    friendships.offer(served.library.graph, reader, friend)
    return friendships.circle_of(served.library.graph, reader)


@router.delete("/friends", status_code=204)
def unfriend(request: Request, served: Served, reader: Subject, friend: Friend) -> None:
    """Withdraw a request, decline one, or end a friendship for both sides."""
    expire_friends_undo(request, reader, friend)
    friendships.part(served.library.graph, reader, friend)


def expire_friends_undo(request: Request, reader: str, friend: str) -> None:
    """Once `reader` has withdrawn, `friend` must not restore the request by undoing an earlier Decline."""
    request.app.state.notices.discard(friend, lambda notice: notice.topic == ("friend", reader))
