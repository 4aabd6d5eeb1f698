"""Numbers and times, as the pages say them."""

from datetime import UTC, datetime

from booklook.reading.events import Event
from booklook_loaders.report import counted


def day(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%d %b %Y}".lstrip("0")


def moment(time: float) -> str:
    return f"{day(time)}, {datetime.fromtimestamp(time, UTC):%H:%M} UTC"


def duration(seconds: float) -> str:
    return counted(round(seconds), "second") if seconds < 120 else counted(round(seconds / 60), "minute")


def event(number: int) -> str:
    return Event(number).name.lower().replace("_", " ")


FILTERS = {function.__name__: function for function in (counted, day, moment, duration, event)}
