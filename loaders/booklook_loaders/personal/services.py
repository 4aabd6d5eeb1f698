"""Which service a file comes from."""

from booklook_loaders.errors import InputError
from booklook_loaders.layout import header_key
from booklook_loaders.personal import bookwyrm, goodreads, librarything, storygraph
from booklook_loaders.personal.service import Service
from booklook_loaders.preview import Match, Preview, words_in

SERVICES = (goodreads.SERVICE, storygraph.SERVICE, librarything.SERVICE, bookwyrm.SERVICE)


def service_of(preview: Preview) -> Service | None:
    """The service whose export this plainly is, so that no other table is mistaken for one."""
    return next((service for service in _signed(preview) if preview.match([service.layout])), None)


def recognise(preview: Preview) -> tuple[Service, Match]:
    for service in SERVICES:
        if match := preview.match([service.layout]):
            return service, match
    for service in _signed(preview):
        lacking = min((service.layout.lacks(words_in(line)) for line in preview.lines), key=len)
        raise InputError(
            f"{preview.path.name} looks like a {service.name} export, but has no {lacking[0].split('|')[0]} column; "
            "put it back, or export again"
        )
    for service in SERVICES:
        if match := preview.match(service.headerless):
            return service, match
    *others, last = (service.name for service in SERVICES)
    raise InputError(
        f"{preview.path.name} is not a {', '.join(others)} or {last} export, or has lost its header; "
        "export again, or use `booklook load` for a table of ratings or books"
    )


def _signed(preview: Preview) -> list[Service]:
    keys = {header_key(word) for line in preview.lines for word in words_in(line)}
    return [service for service in SERVICES if not keys.isdisjoint(service.signs.split())]
