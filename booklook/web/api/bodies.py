"""What the API takes and gives. The keys are those of the commands' `--json`."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from booklook.lists.reasons import Anchor
from booklook.web.parameters import Text
from booklook_loaders.shelves import State


class Problem(BaseModel):
    detail: str


class Named(BaseModel):
    book: str
    title: str | None
    author: str | None


class Found(Named):
    year: int | None
    loves: int
    hates: int


class Recommended(Named):
    rank: int
    score: float
    love: float = Field(description="The chance that the reader loves it.")
    reason: str | None
    warning: str | None


class Similar(Named):
    side: Literal["also loved", "didn't love"]
    loved: int
    hated: int


class Explained(Found):
    model: str | None
    love: float | None
    rating: float | None
    reason: str
    warning: str | None
    anchors_for: list[Anchor] = Field(alias="for")
    against: list[Anchor]
    friends_who_loved: list[str]
    friends_who_did_not: list[str]
    squares: dict[str, dict[str, int]]


class Picked(Named):
    rank: int
    score: float = Field(description="Four members in five have at least this chance of love.")
    expected_loves: float
    likely_dislikes: int
    read: int
    members: int


class Shelved(Named):
    state: State
    rating: float | None = None


class ShelfEntry(Shelved):
    review: str | None


class Rating(BaseModel, extra="forbid"):
    book: Text
    rating: Annotated[float, Field(strict=True, allow_inf_nan=False, description="On the library's scale.")]


class Shelving(BaseModel, extra="forbid"):
    book: Text
    state: Literal["wants", "dismissed"]


class Imported(BaseModel):
    """It leaves out which books came from other readers' imports."""

    service: str
    shelves: dict[str, int]
    in_catalogue: int
    added: int
    changed: int
    outranked: int
    gone: list[str]
    pruned: bool
    notes: list[str]


class Invitation(BaseModel):
    reader: str
    token: str
    link: str


class Health(BaseModel):
    status: Literal["ok"]
    model: str | None
