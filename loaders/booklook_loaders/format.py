"""What a format module provides, and what it hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from booklook_loaders.layout import Layout
from booklook_loaders.scale import Scale
from booklook_loaders.sheet import Sheet


@dataclass
class Draft:
    """A Catalogue's tables as a format found them: any may be absent, lack columns or repeat a pair."""

    scale: Scale | None = None
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)


@dataclass(frozen=True)
class Format:
    name: str
    layouts: tuple[Layout, ...]
    read: Callable[[Mapping[str, Sheet], Scale | None], Draft]  # takes the sheets by role, and the user's scale
