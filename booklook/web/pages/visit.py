"""What the pages of one reader share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import Depends, HTTPException, Request, Response

from booklook import readers
from booklook.books import Book
from booklook.club import shelf
from booklook.club.undo import Change, StaleError, ensure_undo_keys
from booklook.graph.runner import Graph
from booklook.web.backend import Backend
from booklook.web.gate import SAFE_METHODS
from booklook.web.notices import Notice, get_owner
from booklook.web.parameters import Served, Viewer
from booklook.web.rendering import render, see_other


@dataclass(frozen=True)
class Visit:
    request: Request
    served: Backend
    reader: str

    @property
    def graph(self) -> Graph:
        return self.served.library.graph

    def show(self, template: str, books: Iterable[Book] = (), **values: Any) -> Response:
        """`books` are those that the page gives buttons, which show where each stands on the reader's shelves."""
        ids = [book.book for book in books]
        states = shelf.states_of(self.graph, self.reader, ids) if ids else {}
        return render(self.request, template, states=states, **values)

    def try_change(
        self,
        notice: Notice,
        apply_change: Callable[[Any], Change | None],
        unchanged_text: str = "Nothing changed.",
        other_reader: str | None = None,
    ) -> Notice:
        """Return `notice` with the change attached, or else a notice that says why there was none.

        `apply_change` gets the last change on `notice.topic`, or None. It returns None if there is nothing to do.
        """
        undo_keys = ensure_undo_keys(self.graph, [self.reader, other_reader or self.reader])
        if self.reader not in undo_keys:
            readers.require(self.graph, self.reader)
        try:
            previous = self._find_previous(notice, undo_keys)
            if change := apply_change(previous.change if previous else None):
                return replace(notice, change=change, undo_keys=undo_keys)
        except StaleError as error:
            unchanged_text = str(error)
        # After a double click the browser shows only the second response, which must carry the first one's Undo.
        previous = self._find_previous(notice, undo_keys)
        repeated = previous if previous and previous.text == notice.text else notice
        return replace(repeated, text=unchanged_text, title="", is_refusal=True)

    def _find_previous(self, notice: Notice, undo_keys: dict[str, str]) -> Notice | None:
        for other in reversed(self.request.app.state.notices.get_all(get_owner(self.request)).values()):
            if (other.topic, other.undo_keys) == (notice.topic, undo_keys) and not other.is_refusal:
                return other
        return None

    def go(self, location: str) -> Response:
        """On to another page of this reader's, whomever the operator has opened in another tab."""
        return open_as(self.request, self.reader, location)


def attach_notice(request: Request, location: str, notice: Notice) -> str:
    """Store `notice`, and return the URL that shows it at `location`."""
    notice_id = request.app.state.notices.add(get_owner(request), notice)
    fragment = f"#book-{notice.row_number}" if notice.row_number else ""
    return f"{location}{'&' if '?' in location else '?'}notice={notice_id}{fragment}"


def open_as(request: Request, reader: str, location: str) -> Response:
    response = see_other(location)
    if request.state.caller.is_operator:
        request.app.state.doorkeeper.set_cookie(response, "as", quote(reader, safe=""))
    return response


async def _visit(request: Request, served: Served, viewer: Viewer) -> Visit:
    """The operator sees the pages of the reader whom they chose at their desk. All tabs share that choice."""
    if viewer is None and request.method not in SAFE_METHODS:
        raise HTTPException(422, "This form does not say which reader it is for. Load its page again.")
    if not (reader := viewer or unquote(request.app.state.doorkeeper.cookie(request, "as"))):
        raise HTTPException(303, headers={"Location": "/desk"})
    request.state.reader = reader
    return Visit(request, served, reader)


Visiting = Annotated[Visit, Depends(_visit)]
