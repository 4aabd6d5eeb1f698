from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query

from booklook.lists.filters import Filters
from booklook.lists.guests import Guest
from booklook.lists.members import MAX_READ, MOST_MEMBERS
from booklook.service import Service
from booklook.web.api.bodies import Picked, Recommended
from booklook.web.parameters import Served, Subject, Text, Texts, Top, Viewer

router = APIRouter(prefix="/api", tags=["lists"])


@dataclass(frozen=True)
class Steering:
    top: int
    variety: bool
    among: tuple[str, ...]  # as typed
    filters: Filters

    def resolved(self, service: Service, viewer: str | None, **changes: Any) -> Filters:
        among = service.shortlist(self.among, viewer=viewer) if self.among else None
        return replace(self.filters, among=among, **changes)


async def _steering(
    top: Top = 10,
    variety: bool = True,
    tag: Texts = (),
    not_tag: Texts = (),
    since: Annotated[int | None, Query(ge=-9999, le=9999)] = None,
    among: Texts = (),
) -> Steering:
    return Steering(top, variety, among, Filters(tags=tag, not_tags=not_tag, since=since))


Steered = Annotated[Steering, Depends(_steering)]


@dataclass(frozen=True)
class Listing:
    """A list for one person, who is a reader or a guest."""

    steering: Steering
    new_authors: bool
    caution: float | None
    reasons: bool

    def make(self, service: Service, asker: str | Guest, viewer: str | None, *, from_pile: bool = False) -> Any:
        top, variety = self.steering.top, self.steering.variety
        filters = self.steering.resolved(service, viewer, from_pile=from_pile, new_authors=self.new_authors)
        offers = service.recommend(
            asker, top, viewer=viewer, filters=filters, variety=variety, reasons=self.reasons, caution=self.caution
        )
        return [offer.as_dict() for offer in offers]


async def _listing(
    steering: Steered,
    new_authors: bool = False,
    caution: Annotated[
        float | None, Query(allow_inf_nan=False, description="More gives fewer hated books, and fewer hits.")
    ] = None,
    reasons: Annotated[bool, Query(description="A list without them is faster.")] = True,
) -> Listing:
    return Listing(steering, new_authors, caution, reasons)


Listed = Annotated[Listing, Depends(_listing)]


@router.get("/recommendations", response_model=list[Recommended])
def recommend(
    served: Served,
    reader: Subject,
    listing: Listed,
    source: Annotated[Literal["catalogue", "to-read"], Query(alias="from")] = "catalogue",
) -> Any:
    """What a reader should read next, from the catalogue or from their to-read pile."""
    return listing.make(served.service, reader, reader, from_pile=source == "to-read")


@router.get("/guest-recommendations", response_model=list[Recommended])
def recommend_to_guest(served: Served, viewer: Viewer, listing: Listed, love: Texts = (), hate: Texts = ()) -> Any:
    """A list for someone who is known only by some books that they loved and didn't. Nothing is stored."""
    if not love and not hate:
        raise HTTPException(422, "Name at least one book, with love or hate.")
    return listing.make(served.service, served.service.guest(love, hate, viewer=viewer), viewer)


@router.get("/picks", response_model=list[Picked])
def pick(
    served: Served,
    viewer: Viewer,
    steering: Steered,
    member: Annotated[list[Text], Query(min_length=1, max_length=MOST_MEMBERS)],
    max_read: Annotated[float, Query(ge=0, le=1, description="The share who may have read a book.")] = MAX_READ,
) -> Any:
    """A book for a group. A reader is always in their own group, and the others must be their mutual friends."""
    members = member if viewer is None else [viewer, *member]
    filters = steering.resolved(served.service, viewer)
    return served.service.pick(
        members, steering.top, viewer=viewer, max_read=max_read, variety=steering.variety, filters=filters
    )
