"""Calling a kernel: it is compiled at its first use on a machine, and loaded from then on.

A kernel allocates nothing and returns a whole number. It takes whole numbers, contiguous NumPy
arrays and *records*: named tuples whose fields are annotated `int`, `Bytes`, `Ints` or `Longs`.
"""

from __future__ import annotations

import gc
import threading
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from lastmatch.core.budget import CLOCK, Budget
from lastmatch.core.text.messages import say

COMPILING = say("Compiling the fast code for this processor. This is done only once.")
LANES = 64  # numbers in a vector

# Pointers to uint8, int32 and int64. Python fills them in with addresses.
Bytes: TypeAlias = Any
Ints: TypeAlias = Any
Longs: TypeAlias = Any

# An array's element type and dimensions, a record's class, or `int`.
Kind = tuple[Any, int] | type

_LOADING = threading.Lock()


class Kernel:
    """A function of a module that is imported only to compile it, since it needs Numba.

    It compiles sooner if its loops are not `unrolled`, which suits one that has its own vectors.
    """

    def __init__(self, module: str, function: str, unrolled: bool = True) -> None:
        self.module = module
        self.function = function
        self._unrolled = unrolled
        self._loaded: dict[tuple[Kind, ...], Callable[[int], int]] = {}

    @property
    def ready(self) -> bool:
        """Whether this process has loaded it already."""
        return bool(self._loaded)

    def __call__(self, budget: Budget | None, *arguments: Any) -> int:
        """Run it, without the interpreter's lock. The budget only hears if it must be compiled."""
        kinds: list[Kind] = []
        slots = array("q")
        for item in arguments:
            if isinstance(item, tuple):
                kinds.append(type(item))
                slots.extend(item)
            elif getattr(item, "ndim", 0):
                if not item.flags.c_contiguous:
                    raise ValueError("a kernel takes contiguous arrays only")
                kinds.append((item.dtype, item.ndim))
                slots.extend((item.ctypes.data, *item.shape))
            else:
                kinds.append(int)
                slots.append(int(item))
        return self.load(budget, *kinds)(slots.buffer_info()[0])

    def load(self, budget: Budget | None, *kinds: Kind) -> Callable[[int], int]:
        """Have it ready for arguments of these kinds."""
        if (entry := self._loaded.get(kinds)) is None:
            with _LOADING:
                entry = self._loaded[kinds] = self._loaded.get(kinds) or self._link(budget, kinds)
        return entry

    def _link(self, budget: Budget | None, kinds: tuple[Kind, ...]) -> Callable[[int], int]:
        from lastmatch.native import machine_code

        sources = machine_code.sources_of(self.module)
        variant = repr((self.module, kinds, self._unrolled))
        file = machine_code.CodeFile(self.function, sources, variant)
        if (code := file.read()) is None:
            with CLOCK.stopped(COMPILING), _no_collections():
                if budget and budget.progress:
                    budget.progress(COMPILING)
                from lastmatch.native.compiling import compile_kernel

                module = compile_kernel(self.module, self.function, kinds, self._unrolled)
                code = machine_code.target_machine().emit_object(module)
            if not machine_code.foreign_symbols(module):  # else it runs only beside Numba
                file.write(code)
        return machine_code.link(code)


@contextmanager
def _no_collections() -> Iterator[None]:
    """Numba makes millions of objects, and looking through them is a tenth of its time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
