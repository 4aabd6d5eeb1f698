from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from booklook.errors import NotFoundError
from booklook.reading.feeds import limits, refreshing, subscriptions
from booklook.reading.feeds.download import Document, within_limit
from booklook.reading.feeds.records import Feed
from booklook.web.backend import Backend
from booklook.web.notices import Notice, get_owner
from booklook.web.pages.visit import attach_notice
from booklook.web.parameters import Served, operator_only
from booklook.web.problems import MISTAKES, mistake_in
from booklook.web.rendering import render, see_other
from booklook_loaders.report import counted

router = APIRouter(prefix="/desk/feeds", dependencies=[Depends(operator_only)])

Address = Annotated[str, Form()]
FEED_GONE = Notice("That feed is no longer in the library, so nothing changed.", is_refusal=True)


@router.get("")
def desk_feeds_page(request: Request, served: Served) -> Response:
    return _show(request, served)


@router.post("/add")
def add_feed(request: Request, served: Served, address: Address) -> Response:
    return _adding(request, served, lambda: subscriptions.add_from_web(served.library.graph, address))


@router.post("/upload")
def upload_opml(request: Request, served: Served, file: UploadFile) -> Response:
    graph = served.library.graph
    return _adding(request, served, lambda: subscriptions.add_opml(graph, Document(within_limit(file.file.read()))))


@router.post("/refresh")
def refresh_feed(request: Request, served: Served, address: Address) -> Response:
    if not (feed := _find_feed(served, address)):
        return _redirect_with(request, FEED_GONE)
    list(refreshing.refresh(served.library.graph, [feed]))
    return see_other("/desk/feeds")


@router.post("/confirm-removal")
def confirm_removal(request: Request, served: Served, address: Address) -> Response:
    """It changes nothing, and is a POST because `address` can hold a key, which must stay out of URLs."""
    if not (feed := _find_feed(served, address)):
        return _redirect_with(request, FEED_GONE)
    return render(request, "confirm_remove_feed", feed=feed)


@router.post("/remove")
def remove_feed(request: Request, served: Served, address: Address) -> Response:
    try:
        subscriptions.remove(served.library.graph, address)
    except NotFoundError:
        return _redirect_with(request, FEED_GONE)
    return _redirect_with(request, Notice("The feed is removed."))


def _find_feed(served: Backend, address: str) -> Feed | None:
    return next((feed for feed in subscriptions.all_feeds(served.library.graph) if feed.address == address), None)


def _redirect_with(request: Request, notice: Notice) -> Response:
    return see_other(attach_notice(request, "/desk/feeds", notice))


def _adding(request: Request, served: Backend, add: Callable[[], subscriptions.Added]) -> Response:
    try:
        added = add()
    except MISTAKES as error:
        return _show(request, served, mistake=mistake_in(error), status=422)
    notice = Notice(f"{counted(len(added.new), 'feed')} added.", change=added if added.new else None)
    return _show(request, served, added=added, notice_id=request.app.state.notices.add(get_owner(request), notice))


def _show(request: Request, served: Backend, **values: Any) -> Response:
    feeds = subscriptions.all_feeds(served.library.graph)
    return render(request, "desk_feeds", feeds=feeds, minutes=limits.REFRESH_MINUTES, here="/desk/feeds", **values)
