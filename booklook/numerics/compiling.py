"""Compile loops with numba, once for each installation."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

# Without the flags that assume no NaN or infinity, but with the reordering that lets sums use SIMD.
FAST_MATH = {"reassoc", "contract", "nsz", "arcp"}


class _QuickCache(FunctionCache):
    """numba's own sets up the whole compiler before it loads finished code, which costs every command half a second."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def compiled(function: Callable[..., Any]) -> Any:
    dispatcher: Any = numba.njit(function, nogil=True, error_model="numpy", fastmath=FAST_MATH)
    dispatcher._cache = _QuickCache(function)
    return dispatcher
