"""Fill the templates. Whatever a reader or a catalogue wrote is escaped."""

import textwrap
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse

from booklook.books import Book
from booklook.web import wording
from booklook.web.notices import get_owner

COVER_COLOURS = 8  # as in the stylesheet


def address(path: str, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "")}, doseq=True)
    return f"{path}?{query}" if query else path


def percent(chance: float) -> int:
    """Never 0 or 100: no model is that sure."""
    return min(max(round(100 * chance), 1), 99)


def colour(book: Book) -> int:
    """An author's books match."""
    return zlib.crc32((book.byline or book.book).encode()) % COVER_COLOURS


def short_lines(title: str, width: int, most: int) -> list[str]:
    """The main title, for a drawing or a cover, where text cannot wrap itself."""
    main = title.partition(" (")[0].partition(": ")[0] or title
    return textwrap.wrap(main, width, max_lines=most, placeholder="…")


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("booklook.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals["address"] = address
_templates.filters |= {"percent": percent, "colour": colour, "short_lines": short_lines, "number": "{:,}".format}
_templates.filters |= wording.FILTERS


def render(
    request: Request, template: str, *, status: int = 200, headers: Mapping[str, str] | None = None, **values: Any
) -> HTMLResponse:
    (caller, reader), path = get_owner(request), request.scope["path"]
    kept = urlencode([(name, value) for name, value in request.query_params.multi_items() if name != "notice"])
    notice_id = values.pop("notice_id", request.query_params.get("notice"))
    notice = request.app.state.notices.get_all((caller, reader)).get(notice_id)
    defaults = {
        "visitor": caller,
        "reader": reader,
        "path": path,
        "here": path + (f"?{kept}" if kept else ""),
        "status": status,
        "unshown_notices": {notice_id: notice} if notice else {},  # parts/toast.html pops it
    }
    return HTMLResponse(_templates.get_template(f"{template}.html").render(defaults | values), status, headers)


def see_other(location: str) -> RedirectResponse:
    return RedirectResponse(location, 303)
