"""Inner loops, which numba compiles once and then loads from its cache."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


class _QuickCache(FunctionCache):
    """numba's own cache first sets up the whole compiler, which is a third of our launch.

    Code that is already compiled needs only the runtime. A kernel that calls one of numpy's
    mathematical functions, even `sum`, loses the gain: numba then imports them all, and SciPy.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    compiled = njit(nogil=True)(function)
    compiled._cache = _QuickCache(function)
    return compiled
