"""Numba's compiler and cache, for kernels that need Numba at run time."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import config, njit
from numba.core.caching import FunctionCache


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk
            super().save_overload(signature, compiled)


def cached_jit(function: Callable[..., Any]) -> Any:
    """As `njit(cache=True)`, but with nowhere to write, the only loss is that each run compiles."""
    compiled = njit(nogil=True)(function)
    if not config.DISABLE_JIT:
        with suppress(RuntimeError):  # no folder can be written
            compiled._cache = _OptionalCache(function)
    return compiled
