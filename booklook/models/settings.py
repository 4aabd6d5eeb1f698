"""Models' settings, checked as they arrive."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

from booklook.errors import BookLookError


@dataclass(frozen=True)
class Settings:
    """Every number must be above 0, unless it is named in `may_be_zero`."""

    may_be_zero: ClassVar[tuple[str, ...]] = ("seed",)
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            may_be_zero = name in self.may_be_zero
            if isinstance(value, int | float) and not (0 < value < math.inf or (value == 0 and may_be_zero)):
                least = "0 or more" if may_be_zero else "above 0"
                raise BookLookError(f"The setting {name} must be {least}, and you gave {value}.")

    @property
    def shun_the_source(self) -> bool:
        """Whether a model that needs a source can do without one at these settings."""
        return False

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """Each value is converted to the type of the setting's default, so it may be text."""
        kinds: dict[str, type] = {field.name: type(field.default) for field in fields(cls)}
        converted = {}
        for name, value in values.items():
            if name not in kinds:
                raise BookLookError(f"This model has no setting {name!r}. It has: {', '.join(kinds)}.")
            try:
                converted[name] = kinds[name](str(value))  # as text, so that 2.5 is no whole number
            except ValueError:
                expected = "a whole number" if kinds[name] is int else "a number"
                raise BookLookError(f"The setting {name} takes {expected}, and you gave {value!r}.") from None
        return cls(**converted)
