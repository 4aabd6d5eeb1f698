"""What the feed reader stores. Each is a node's properties, and a line of an export. Times are Unix times."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from booklook.reading.events import Event

Tokens = Annotated[str, Field(pattern=r"^([A-Za-z\d+/]{8})*([A-Za-z\d+/]{3}=|[A-Za-z\d+/]{6}==)?$")]  # pairs of bytes
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, lt=2**63)]  # which is where Neo4j's integers end
TIME = Field(ge=0, lt=2**37)  # before the year 9999, where `datetime` ends
Time = Annotated[float, TIME]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, use_enum_values=True)


class Feed(Record):
    address: str  # on the web, or an absolute path
    title: str
    items: int = 0
    checked: Time | None = None
    fault: str | None = None  # of the last check
    etag: str | None = None
    modified: str | None = None


class Item(Record):
    id: Annotated[str, Field(max_length=100)]  # it is indexed, which limits its length
    title: str
    link: str | None = None
    html: str
    opening: str
    tokens: Tokens
    words: Count
    published: Time
    place: Count  # in its feed, which settles the order of items with one date


class Visit(Record):
    """One reader's longest sitting with an item, their feedback on it, and what the two taught.

    It has its own copy of the item's title and tokens, since a feed may reword or drop the item.
    """

    reader: str
    item: str
    title: str
    tokens: Tokens
    words: Count
    at: Time
    seconds: float = 0.0
    events: list[Event] = []
    feedback: bool | None = None
    interest: Share = 0.0
    interest_before: Share = 0.0
    shift: float = 0.0


class ReadingState(Record):
    recording: bool = False
    learner: str | None = None
