"""The pages. A module here has a router; its templates extend `layout.html`, whose first lines list the tabs."""

from fastapi import APIRouter

from booklook.web.pages import books, data, desk, desk_feeds, door, feeds, friends, lists, shelves, undo

router = APIRouter()
for routes in (door, lists, books, shelves, feeds, friends, data, desk, desk_feeds, undo):
    router.include_router(routes.router)
