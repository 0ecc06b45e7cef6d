"""Calling this package's kernels, whose machine code native/machine_code.py keeps.

A kernel here takes whole numbers and contiguous arrays, allocates nothing and returns a number.
"""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import say

COMPILING = say("Compiling the fast code for this processor. This is done only once.")

Array = np.ndarray[Any, Any]
# An array's element type and dimensions, or None for a whole number.
Kind = tuple[str, int] | None

_CALL = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
_HERE = Path(__file__).parent
_LOADING = threading.Lock()


class Kernel:
    """A function of a kernel module in this package. Calls release the interpreter's lock."""

    def __init__(self, module: str, function: str) -> None:
        self.module = module
        self.function = function
        self._loaded: dict[tuple[Kind, ...], Callable[[Any], int]] = {}

    @property
    def ready(self) -> bool:
        """Whether this process has used it already."""
        return bool(self._loaded)

    def __call__(self, budget: Budget, *arguments: Array | int) -> int:
        kinds = tuple(
            (item.dtype.name, item.ndim) if isinstance(item, np.ndarray) else None
            for item in arguments
        )
        with _LOADING:
            if kinds not in self._loaded:
                self._loaded[kinds] = self._load(kinds, budget)
        slots = [slot for item in arguments for slot in _slots(item)]
        return self._loaded[kinds]((ctypes.c_int64 * len(slots))(*slots))

    def _load(self, kinds: tuple[Kind, ...], budget: Budget) -> Callable[[Any], int]:
        from lastmatch.native.machine_code import CodeFile, link

        sources = [
            *sorted(_HERE.glob("*.py")),
            *sorted((_HERE.parent / "heaps/engines").glob("*.py")),
        ]
        file = CodeFile(self.function, sources, repr(kinds))
        if (code := file.read()) is None:
            if budget.progress:
                budget.progress(COMPILING)
            from lastmatch.native.compiling import compile_kernel, standalone_code

            compiled = compile_kernel(self.module, self.function, kinds)
            if (code := standalone_code(compiled)) is None:
                in_memory = _CALL(compiled.address)
                vars(in_memory)["owner"] = compiled  # the code lives as long as its owner
                return in_memory
            file.write(code)
        function: Callable[[Any], int] = link(code, _CALL)
        return function


def _slots(item: Array | int) -> tuple[int, ...]:
    if not isinstance(item, np.ndarray):
        return (int(item),)
    if not item.flags.c_contiguous:
        raise ValueError("a kernel takes contiguous arrays only")
    return (item.ctypes.data, *item.shape)
