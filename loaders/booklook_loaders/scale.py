"""Rating scales, and where love begins on them."""

import math
import re
from dataclasses import dataclass

from booklook_loaders.errors import InputError

LOVE_ABOVE_SHARE = 0.7


@dataclass(frozen=True)
class Scale:
    low: float
    top: float

    @classmethod
    def parse(cls, text: str) -> Scale:
        """The scale written as its lowest and highest ratings, such as `1-10` or `0.5-4`."""
        ends = re.fullmatch(r"(\d+|\d*\.\d+) *[-\N{EN DASH}] *(\d+|\d*\.\d+)", text.strip().replace(",", "."))
        if not (ends and (scale := cls(float(ends[1]), float(ends[2]))).is_sound):
            raise InputError(f"{text!r} is not a scale; give the lowest and the highest rating, as in 1-10 or 0.5-4")
        return scale

    @property
    def is_sound(self) -> bool:
        return 0 <= self.low < self.top < math.inf

    @property
    def love_above(self) -> float:
        # Rounded, so that a rating of exactly 70% is not loved through a floating-point error.
        return round(LOVE_ABOVE_SHARE * self.top, 9)

    def __str__(self) -> str:
        return f"{self.low:g}-{self.top:g}"
