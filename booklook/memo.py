"""Work something out once for an object that never changes."""

from collections.abc import Callable, Hashable
from typing import Any


class Memo:
    def derived[Result](self, function: Callable[..., Result], *arguments: Hashable) -> Result:
        """`function(self, *arguments)`, kept for as long as this object is. Nobody may change the result."""
        results: dict[Hashable, Any] = vars(self).setdefault("_derived", {})
        if (key := (function, *arguments)) not in results:
            results[key] = function(self, *arguments)
        return results[key]
