"""The settings of the models that fit codebooks."""

from dataclasses import dataclass

from booklook.errors import BookLookError
from booklook.models.bias import BiasSettings
from booklook.models.settings import Settings

MOST_KINDS = 64


@dataclass(frozen=True)
class CbtSettings(Settings):
    rows: int = 8
    columns: int = 8
    passes: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_kinds(max(self.rows, self.columns))


@dataclass(frozen=True)
class KscbtSettings(BiasSettings):
    may_be_zero = ("seed", "weight")
    largest: int = MOST_KINDS  # rows or columns that ACTL may choose
    threshold: float = 0.2  # in standard deviations of a rating
    weight: float = 50.0  # how many ratings the source counts for in a shared cell; at 0 it is not consulted

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_kinds(self.largest)

    @property
    def shun_the_source(self) -> bool:
        return not self.weight


def _check_kinds(kinds: int) -> None:
    if kinds > MOST_KINDS:
        raise BookLookError(f"A codebook has at most {MOST_KINDS} rows and columns, and you asked for {kinds}.")
