from dataclasses import dataclass

from booklook.errors import BookLookError
from booklook.models.settings import Settings

GROUPS = ("squares", "hates", "friends", "authors", "tags")


@dataclass(frozen=True)
class HybridSettings(Settings):
    candidates: int = 120  # for each reader
    folds: int = 7  # the most to learn from; a large library needs fewer
    hits: int = 60_000  # hidden loves among the candidates that are enough for the ranker
    trees: int = 300  # the most in each of the three models
    without: str = ""  # feature groups to switch off, separated by commas

    def __post_init__(self) -> None:
        super().__post_init__()
        if unknown := sorted(self.groups_off - set(GROUPS)):
            raise BookLookError(f"There is no feature group {unknown[0]!r}. Choose from: {', '.join(GROUPS)}.")

    @property
    def groups_off(self) -> set[str]:
        return set(self.without.replace(",", " ").split())

    def uses(self, feature: str) -> bool:
        return self.groups_off.isdisjoint(feature.split("."))
