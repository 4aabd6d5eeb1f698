"""What a model has to say about its own training, for `train` to print and the evaluation report to draw."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Grid:
    """A small table of ratings. Rows or columns of two grids that have the same label belong together."""

    title: str
    ratings: list[list[float]]
    row_labels: list[str]
    column_labels: list[str]


@dataclass(frozen=True)
class Findings:
    figures: dict[str, float] = field(default_factory=dict)
    grids: tuple[Grid, ...] = ()
